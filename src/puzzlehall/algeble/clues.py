"""Marks, and what a player can read from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import CHARACTERS, check_characters, plain
from puzzlehall.i18n import gettext as _

RIGHT, ELSEWHERE, ABSENT, UNTRIED = "O", "#", "X", "?"
UNKNOWN = "_"


class Clue(NamedTuple):
    """One round: its target, the player's entry, and a mark for each character."""

    target: int
    entry: str
    marks: str


@dataclass(frozen=True)
class Analysis:
    known: str  # the secret, with UNKNOWN wherever no O has shown it
    states: dict[str, str]  # each character's best mark so far, or UNTRIED


def marks_for(secret: str, entry: str) -> str:
    """Every O first; then a # from left to right, while the secret has unmatched copies."""
    unmatched = Counter(mine for mine, typed in zip(secret, entry, strict=True) if mine != typed)
    marks = []
    for mine, typed in zip(secret, entry, strict=True):
        if mine == typed:
            marks.append(RIGHT)
        else:
            marks.append(ELSEWHERE if unmatched[typed] > 0 else ABSENT)
            unmatched[typed] -= 1
    return "".join(marks)


def clue(secret: str, entry: str) -> str:
    """The marks for any two texts of the game's characters, as they were typed."""
    secret, entry = (plain(typed).partition("=")[0] for typed in (secret, entry))
    check_characters(secret + entry)
    if not secret or len(secret) != len(entry):
        message = _("The secret and the entry need the same length, and have {one} and {other}.")
        raise AlgebleError("length", message.format(one=len(secret), other=len(entry)))
    return marks_for(secret, entry)


def analysis_of(clues: Sequence[Clue], length: int) -> Analysis:
    known = [UNKNOWN] * length
    states = dict.fromkeys(CHARACTERS, UNTRIED)
    rising = (UNTRIED, ABSENT, ELSEWHERE, RIGHT)
    for _target, entry, marks in clues:
        for place, (char, mark) in enumerate(zip(entry, marks, strict=True)):
            states[char] = max(states[char], mark, key=rising.index)
            if mark == RIGHT:
                known[place] = char
    return Analysis("".join(known), states)
