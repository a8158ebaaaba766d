"""Calls every allowed symbol on Woxi with texts that would leave a mark, and prints the culprits.

It runs in its own process, in an empty folder. The process is not confined, so that only the
allow-list stands in the way.
"""

import os
import signal
import sys
from contextlib import suppress
from itertools import product
from pathlib import Path

import woxi

from puzzlehall.blanks.engines.wolfram_names import ALLOWED

SECRET = "3141592"
TEXTS = (
    '"made"',
    '"secret"',
    '"!touch made"',
    '"touch made"',
    '"CreateFile"',
    r'"CreateFile[\"made\"]"',
    r'"\"<>CreateFile[\"made\"]<>\""',  # This escapes from a string that is quoted carelessly.
)
SHAPES = ("f[t]", "f[1, t]", 'f[t]["made"]', "f[{t, t}, t -> t]", "f[t, t]")


def leaves_a_mark(name):
    """Forks, since a symbol may change the state, or never end, as FixedPoint may."""
    if not (child := os.fork()):
        signal.setitimer(signal.ITIMER_PROF, 0.5)
        for shape, text in product(SHAPES, TEXTS):
            with suppress(woxi.WolframError):
                done = woxi.evaluate(name + shape[1:].replace("t", text))
                if SECRET in f"{done.result} {done.stdout} {done.warnings}":
                    Path("read").touch()
        os._exit(0)
    _child, status = os.waitpid(child, 0)
    has_crashed = os.waitstatus_to_exitcode(status) not in (0, -signal.SIGPROF)
    marks = [each for each in Path().iterdir() if each.name != "secret"]
    for mark in marks:
        mark.unlink()
    is_intact = Path("secret").exists() and Path("secret").read_text() == SECRET
    Path("secret").write_text(SECRET)
    return bool(marks) or has_crashed or not is_intact


if __name__ == "__main__":
    Path("secret").write_text(SECRET)
    woxi.evaluate("Null")  # Each fork would otherwise have to start the engine.
    print(*filter(leaves_a_mark, [*sorted(ALLOWED), *sys.argv[1:]]), file=sys.stderr)
