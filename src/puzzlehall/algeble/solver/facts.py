"""All that marks can say: which characters a place may hold, and how many copies there are."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from puzzlehall.algeble.clues import ABSENT, ELSEWHERE, RIGHT, Clue
from puzzlehall.algeble.expressions import CHARACTERS


@dataclass(frozen=True)
class Facts:
    allowed: list[set[str]]  # in each place
    free: list[bool]  # the places that have had no O
    owed: Mapping[str, int]  # copies that the free places must hold
    capped: set[str]  # characters of which they hold no more than is owed


def facts_of(length: int, clues: Iterable[Clue]) -> Facts | None:
    """A text gets the clues' marks just when it fits these facts. None if no text does."""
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
            if mark == ELSEWHERE and char in spent:  # the #s come first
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
