"""Runs Python that a player or a teacher wrote, in Monty.

Monty is an interpreter of its own, in processes of its own. It is given no files, no network and
no environment, so the worst that code can do is to reach a limit.
"""

import hashlib
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache

from pydantic_monty import (
    CollectString,
    Monty,
    MontyError,
    MontyRuntimeError,
    MontySyntaxError,
    OSPolicy,
    ResourceLimits,
)

from puzzlehall.blanks import sandbox_errors as errors
from puzzlehall.blanks.examples import BlanksError, Result
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt
from puzzlehall.workers import Pool
from puzzlehall.workers.slots import Slots

LONGEST_CODE = 5000

_PROCESSES, _SECONDS, _LONGEST_OUTPUT = 2, 1, 4000
_LIMITS = ResourceLimits(max_feed_duration_secs=_SECONDS, max_memory=32_000_000)
_POLICY = OSPolicy(sleep="zero", random_start={"seed": 2017})
_STRICT_LIMITS: ResourceLimits = {**_LIMITS, "max_feed_duration_secs": _SECONDS / 3}
_STRICT_POLICY: OSPolicy = {**_POLICY, "datetime": datetime(2017, 3, 14, 15, 9, 26, tzinfo=UTC)}
_LACKING = re.compile(
    r"NotImplementedError: The monty|.*Monty does not|ModuleNotFoundError|PermissionError: Perm"
    r"|NameError: name '(input|super)'|.*not supported in this environment"
)
_NO_ATTRIBUTE = re.compile(
    r"AttributeError: (?:type object )?'(\w+)'(?: object)? has no attribute '([a-z]\w*)'"
)
_TYPES = {kind.__name__: kind for kind in (str, list, dict, set, tuple)}
_slots = Slots(range(_PROCESSES), reserved=1, queue=60)


def run(
    code: str, *, before: str = "", after: str = "", echo: bool = False, strict: bool = False
) -> Result:
    """Returns what the code prints. After an error, it adds the error and has no digest.

    `before` and `after` run around it, and do not count in its line numbers. With `echo`, the value
    of a last line that is an expression is shown too. It raises Busy if too many runs are waiting.
    With `strict`, it has a third of the time and another date, to show whether it relies on either.
    """
    if len(code) > LONGEST_CODE:
        message = _("The code is over {limit:,} characters.")
        raise BlanksError("code", message.format(limit=LONGEST_CODE))
    printed = CollectString(10 * _LONGEST_OUTPUT)
    with Pool.while_waiting(), _slots.borrow(10):
        error = _error_from([before, code, after], printed, echo, strict)
    lines = [
        excerpt(line.expandtabs(), _LONGEST_OUTPUT) if line else ""
        for line in map(str.rstrip, printed.output.split("\n"))
    ]
    text = "\n".join(lines).rstrip()
    if error:
        return Result(f"{_cut(text, _LONGEST_OUTPUT // 4)}\n{error}".strip("\n"))
    return Result(
        _cut(text, _LONGEST_OUTPUT), digest=hashlib.sha256(text.encode()).hexdigest()[:24]
    )


def _error_from(parts: Sequence[str], printed: CollectString, echo: bool, strict: bool) -> str:
    """Runs the parts in one session, and returns the error that stopped them, or ""."""
    part = ""
    try:
        with _monty().checkout(
            limits=_STRICT_LIMITS if strict else _LIMITS,
            os_policy=_STRICT_POLICY if strict else _POLICY,
            assert_message_annotations=False,
        ) as session:
            for part in filter(None, parts):
                value = session.feed_run(
                    part.encode(errors="replace").decode(), print_callback=printed
                )
                if echo and value is not None:
                    session.feed_run(
                        "print(repr(it))", inputs={"it": value}, print_callback=printed
                    )
    except (MontyRuntimeError, MontySyntaxError) as error:
        return _described(error, part if part is parts[1] else "")
    except MontyError:
        return errors.STOPPED
    return ""


def _described(error: MontyRuntimeError | MontySyntaxError, code: str) -> str:
    """Words an error as Python does, with its line number if it arose while `code` was running."""
    said = error.display("type-msg")
    if said.startswith("TimeoutError"):
        return errors.TOO_SLOW
    if said.startswith("MemoryError"):
        return errors.TOO_LARGE
    if _LACKING.match(said):
        return errors.LACKING
    if (found := _NO_ATTRIBUTE.match(said)) and hasattr(_TYPES.get(found[1]), found[2]):
        return errors.NOT_A_VALUE.format(name=found[2])
    said = excerpt(said, 300)
    if not code or not (frames := error.traceback()):
        return said
    line = min(frames[-1].line, code.rstrip().count("\n") + 1)
    return errors.AT_A_LINE.format(line=line, cause=said)


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


@cache
def _monty() -> Monty:
    """The pool stays open for good. Its processes end when this one does."""
    return Monty(max_processes=_PROCESSES, request_timeout=_SECONDS + 4).__enter__()
