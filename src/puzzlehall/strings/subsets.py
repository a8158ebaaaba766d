"""Makes the graph deterministic on demand, so that each string has exactly one path."""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import NamedTuple

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, partition
from puzzlehall.strings.graph import END, State
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.steering import distance, is_live


class Subset:
    """All the states that a walk may be in after some text.

    Only END and the states that can write a character are included.
    """

    def __init__(self, states: frozenset[State], known: dict[frozenset[State], "Subset"]) -> None:
        self.states = states
        self.final = END in states
        self._known = known

    @cached_property
    def branches(self) -> list[tuple[Chars, "Subset"]]:
        """Disjoint sets of next characters, each with the subset that it leads to."""
        letters = (each for state in self.states for each in letters_of(state))
        return [(chars, subset_of(targets, self._known)) for chars, targets in partition(letters)]

    @cached_property
    def spans(self) -> list[tuple[int, int, "Subset"]]:
        """The branches as (start, stop, subset) ranges of code points, in order."""
        return sorted((*span, subset) for chars, subset in self.branches for span in chars.spans)

    @cached_property
    def least(self) -> float:
        """The fewest characters that complete a string."""
        return min(map(distance, self.states), default=inf)

    def after(self, char: str) -> "Subset | None":
        return next((subset for chars, subset in self.branches if char in chars), None)


class Position(NamedTuple):
    """A state of the deterministic graph, with the number of characters that may still follow."""

    subset: Subset
    room: float

    @property
    def branches(self) -> list[tuple[Chars, "Position"]]:
        """The subset's branches that can end within the room, in order of code point."""
        room = self.room - 1
        branches = sorted(self.subset.branches, key=lambda branch: branch[0].bounds)
        return [
            (chars, Position(subset, room))
            for chars, subset in branches
            if room == inf or subset.least <= room
        ]

    def after(self, text: str) -> "Position":
        """Returns the position that follows the text, which may be NOWHERE."""
        subset: Subset | None = self.subset
        for char in text:
            subset = subset and subset.after(char)
        room = self.room - len(text)
        return Position(subset, room) if subset and room >= 0 else NOWHERE


NOWHERE = Position(Subset(frozenset(), {}), inf)  # No string can be completed from here.


def subset_of(states: Iterable[State], known: dict[frozenset[State], Subset]) -> Subset:
    settled = settle(states)
    return known.get(settled) or known.setdefault(settled, Subset(settled, known))


def letters_of(state: State) -> list[tuple[Chars, State]]:
    """Returns the characters and target of each arc that writes something and can reach END."""
    return [
        (arc.output, arc.target)
        for arc in state.letters
        if isinstance(arc.output, Chars) and is_live(arc.target)
    ]


def settle(states: Iterable[State]) -> frozenset[State]:
    """Follows empty arcs from these states, and returns those found that write or are END.

    END must be reachable from each of the given states.
    """
    seen = set(states)
    waiting, settled, meter = list(seen), set(), None
    while waiting:
        state = waiting.pop()
        if state is END:
            settled.add(END)
        for arc in state.letters:
            if arc.output:
                settled.add(state)
            elif arc.target not in seen and is_live(arc.target):
                if len(seen) > 64:  # Most searches are too short to be worth a meter.
                    meter = meter or Meter(_("Following empty arcs"))
                    meter.spend()
                seen.add(arc.target)
                waiting.append(arc.target)
    return frozenset(settled)
