"""Turns marks into constraints on each place's character and on the number of its copies."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from puzzlehall.algeble.clues import ABSENT, ELSEWHERE, RIGHT, Clue
from puzzlehall.algeble.expressions import CHARACTERS


@dataclass(frozen=True)
class Facts:
    """Everything that the marks so far say about the secret.

    `allowed` holds the possible characters for each place. A place is `free` until it has had an O.
    `owed` is how many copies of each character the free places must hold at least. For a `capped`
    character, that number is exact.
    """

    allowed: list[set[str]]
    free: list[bool]
    owed: Mapping[str, int]
    capped: set[str]


def facts_of(length: int, clues: Iterable[Clue]) -> Facts | None:
    """Returns the facts that a text must fit to get these marks, or None if the marks conflict."""
    allowed = [set(CHARACTERS) for _place in range(length)]
    known: dict[int, str] = {}
    least: Counter[str] = Counter()
    most: dict[str, int] = {}
    for _target, entry, marks in clues:
        found = Counter(char for char, mark in zip(entry, marks, strict=True) if mark != ABSENT)
        least |= found
        spent = set()
        for place, (char, mark) in enumerate(zip(entry, marks, strict=True)):
            if mark == RIGHT:
                known[place] = char
                allowed[place] &= {char}
                continue
            allowed[place].discard(char)
            # For one character, a # never comes after an X.
            if mark == ELSEWHERE and char in spent:
                return None
            if mark == ABSENT:
                spent.add(char)
                most[char] = min(found[char], most.get(char, length))

    placed = Counter(known.values())
    least |= placed
    owed = least - placed
    if any(least[char] > most[char] for char in most) or owed.total() + len(known) > length:
        return None
    free = [place not in known for place in range(length)]
    for chars, is_free in zip(allowed, free, strict=True):
        if is_free:
            chars -= most.keys() - owed.keys()
    return Facts(allowed, free, owed, set(most))
