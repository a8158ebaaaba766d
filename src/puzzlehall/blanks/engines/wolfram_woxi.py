"""The worker that runs Wolfram Language on Woxi.

Woxi is native code that can read files and run programs, and no audit hook can see it do so. So
code is parsed first, and runs only if every built-in symbol in it is on the allow-list.
"""

import re
from decimal import Context, Decimal
from pathlib import Path

import woxi

from puzzlehall.blanks.engines.tasks import SEED, failure, result_of
from puzzlehall.blanks.examples import BlanksError, Result, impure
from puzzlehall.blanks.jobs import Evaluate, ListNames, Names
from puzzlehall.i18n import gettext as _
from puzzlehall.workers import job_handler

_LISTED = Path(__file__).with_name("wolfram_allowed.txt").read_text(encoding="utf-8")
ALLOWED = frozenset(re.sub("#.*", "", _LISTED).split())
BUILT_IN = frozenset(woxi.interpret('StringRiffle[Names["System`*"], " "]').split())

_LARGEST_PICTURE = 400_000  # A sphere takes 125 KB.
_STRING = r'"(?:\\.|[^"\\])*"'
_NAME = re.compile(rf"{_STRING}|[\d.][\d.`]*|((?:[^\W\d_]|[$`])(?:[^\W_]|[$`])*)")
_REAL = re.compile(rf"{_STRING}|(?<![\w.])(\d+\.\d*)(?:`(\d+)?\.?\d*)?")
_PICTURE = re.compile(r"-Graphics(3D)?-|Graph\[<\d+>, <\d+>\]")


def names_in(code: str) -> set[str]:
    """Returns the symbols in the parsed code, and those that its operators stand for."""
    quoted = code.replace("\\", "\\\\").replace('"', '\\"')
    parse = f'ToString[FullForm[ToExpression["{quoted}", InputForm, HoldComplete]]]'
    try:
        tree = woxi.evaluate(parse).result
    except woxi.WolframError:
        tree = ""
    if not tree.startswith("HoldComplete["):
        raise BlanksError("code", _("That is not well-formed Wolfram Language."))
    # The code's own text is searched too, so that a fault in either reading lets nothing through.
    tree = tree.removeprefix("HoldComplete").replace('\\"', '"')
    return {name for text in (tree, code) for name in _NAME.findall(text) if name}


def require_pure(code: str) -> None:
    for name in sorted(names_in(code) - ALLOWED):
        if name in BUILT_IN or "`" in name or "$" in name:
            raise impure(name)


def evaluate(code: str) -> Result:
    """Returns the result of code that is known to be pure, from a fixed seed and a clean state."""
    woxi.clear_state()
    woxi.set_repl_mode(True)
    woxi.seed_rng(SEED)
    try:
        done = woxi.evaluate(f"Null;\n{code}")  # A lone number or name would not be stored as %.
    except woxi.WolframError as error:
        return failure(str(error))
    if done.warnings:
        return failure(_sentence_in(done.warnings[0]))
    if done.graphics and _PICTURE.fullmatch(done.result):
        return result_of("", done.graphics, done.graphics, largest=_LARGEST_PICTURE)
    # The plain result drops quotes and units, so it would make different values look the same.
    text = "" if done.result == "Null" else woxi.evaluate("ToString[%, InputForm]").result
    return result_of(
        _rounded(text, 6), _rounded(text, 13) + (done.graphics or "") * ("-Graphics" in text)
    )


def _sentence_in(message: str) -> str:
    """Returns a message's words, without its tag or the lines above and below a fraction."""
    found = re.search(r"::\w+: (.*)", message)
    return found[1] if found else message


def _rounded(text: str, digits: int) -> str:
    """Rounds each decimal to this many figures, or to its own precision if it was given one."""

    def shorter(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        number = Context(int(found[2] or digits) or 1).create_decimal(Decimal(found[1]))
        whole, _point, decimals = f"{number:f}".partition(".")
        return f"{whole}.{decimals if found[2] else decimals.rstrip('0')}"

    return _REAL.sub(shorter, text)


@job_handler
def work(job: ListNames | Evaluate) -> Names | Result:
    if isinstance(job, ListNames):
        return Names(ALLOWED, BUILT_IN - ALLOWED)
    require_pure(job.code)
    return evaluate(job.code)
