"""Works out the marks for an entry, and sums up what the marks so far have shown."""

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


class Try(NamedTuple):
    """One try in Equation, which has no target."""

    entry: str
    marks: str


@dataclass(frozen=True)
class Analysis:
    known: str  # This is the secret, with UNKNOWN in each place that has had no O.
    states: dict[str, str]  # This has each character's best mark so far, or UNTRIED.


def marks_for(secret: str, entry: str) -> str:
    """Returns the entry's marks against the secret.

    Every O is given first. Then #s are given from left to right, for as long as the secret has
    unmatched copies of the character.
    """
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
    """Returns the marks for an entry against a secret, both as they were typed.

    They need the same length and the game's characters, but need not be valid expressions.
    """
    secret, entry = (plain(typed).partition("=")[0] for typed in (secret, entry))
    check_characters(secret + entry)
    if not secret or len(secret) != len(entry):
        message = _("The secret and the entry need the same length, and have {one} and {other}.")
        raise AlgebleError("length", message.format(one=len(secret), other=len(entry)))
    return marks_for(secret, entry)


def analysis_of(clues: Sequence[Clue | Try], length: int, chars: str = CHARACTERS) -> Analysis:
    known = [UNKNOWN] * length
    states = dict.fromkeys(chars, UNTRIED)
    rising = (UNTRIED, ABSENT, ELSEWHERE, RIGHT)
    for clue in clues:
        for place, (char, mark) in enumerate(zip(clue.entry, clue.marks, strict=True)):
            states[char] = max(states[char], mark, key=rising.index)
            if mark == RIGHT:
                known[place] = char
    return Analysis("".join(known), states)
