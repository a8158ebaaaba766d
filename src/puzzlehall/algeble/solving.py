"""The solver's entry point for other programs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from puzzlehall.algeble.clues import ABSENT, ELSEWHERE, RIGHT, Clue
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import check, check_target
from puzzlehall.algeble.settings import RANGES, Settings
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt

if TYPE_CHECKING:
    from puzzlehall.algeble.solver.solution import Solution


def solve(
    length: int,
    clues: Iterable[tuple[str, str]] = (),
    *,
    extra_logic: bool = True,
    redundant_secret: bool = False,
    redundant_entries: bool = False,
) -> Solution:
    """Returns the secrets and results that fit the clues, which are (entry, marks) pairs.

    Raises Contradiction if none fits, or AlgebleError if a clue is not valid.
    """
    from puzzlehall.algeble.solver.solution import Solution  # NumPy is slow to load.

    settings = Settings(
        length=length,
        extra_logic=extra_logic,
        redundant_secret=redundant_secret,
        redundant_entries=redundant_entries,
    )
    checked = []
    for number, (entry, marks) in enumerate(clues, start=1):
        try:
            if number not in RANGES["rounds"]:
                raise AlgebleError("setting", _("No game has that many rounds."))
            checked.append(_clue_of(entry, marks, settings))
        except AlgebleError as error:
            message = _("Round {number} ({entry}): {reason}")
            message = message.format(number=number, entry=excerpt(entry), reason=error)
            raise AlgebleError(error.code, message) from None
    return Solution(settings, checked)


def _clue_of(typed: str, typed_marks: str, settings: Settings) -> Clue:
    entry = check(typed, length=settings.length, allow_redundancy=settings.redundant_entries)
    check_target(entry.value)
    marks = "".join(typed_marks.upper().split())
    if len(marks) != settings.length or not set(marks) <= {RIGHT, ELSEWHERE, ABSENT}:
        message = _("It needs {length} marks, each of them O, # or X.")
        raise AlgebleError("marks", message.format(length=settings.length))
    return Clue(int(entry.value), entry.text, marks)
