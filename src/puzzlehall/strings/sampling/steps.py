"""Turns random bytes into walks of a graph. This module defines which strings a seed gives.

A byte has 256 equally likely values, called lots. A state has one ticket for each unit of its total
weight, and divides the lots equally among its tickets. The lots that fall to an arc are divided
again at that arc's target, so one byte makes as many choices as it can. Lots left over by an uneven
division choose nothing and the next byte is read, which keeps the odds exact. A byte's effect
depends only on the step, so it is worked out once and then looked up.

exports/sampler.js does the same in JavaScript, and the two must be changed together.
"""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from puzzlehall.strings.graph import END, State

BLOCK = 512  # A block starts no new string once it has used this many bytes.
BLOCK_WORDS = 2**32  # Blocks start this many words apart in the random stream.

_TEXT = 3  # A byte stops once it has this many characters, which with a separator fit in 32 bits.
# At most this many effects are cached, since wide alphabets have too many to keep.
_REMEMBERED = 200_000
# This many single effects cost about as much as all 256 at once. The second figure is for a graph
# with states that draw their tickets bit by bit.
_WORTH_A_ROW, _WORTH_A_HEAVY_ROW = 24, 128

Taken = tuple[State, int]  # This names an arc by its state and its index in that state.
Place = tuple[State, int, int]  # This is a state, `low` and `bits`, as Step describes.
# A spin is a ticket's text, target and arc index. Then come the ticket's position among the tickets
# with that same outcome, and the number of those tickets.
Spin = tuple[str, State, int, int, int]
# For each lot in order, a row has the text that it writes and its next place, or None at the end.
Row = tuple[list[str], list[Place | None]]


class Step(dict[int, tuple[str, "Step | None"]]):
    """A walk's position between two bytes.

    `step[byte]` gives the text that the byte writes and the next step, which is None at the end.

    A state whose total weight is over 256 draws its ticket bit by bit. The ticket is then known to
    be among the 2**bits that start at `low`. Before any bit is drawn, `bits` is -1.
    """

    __slots__ = ("place", "steps")

    def __init__(self, steps: "Steps", place: Place) -> None:
        self.steps, self.place = steps, place

    def __missing__(self, byte: int) -> tuple[str, "Step | None"]:
        effect = self[byte] = self.steps.effect(self.place, byte)
        worth = _WORTH_A_ROW if self.steps.is_light else _WORTH_A_HEAVY_ROW
        if len(self) == worth and self.steps.all_fit:
            with suppress(RecursionError):  # Single effects can follow any number of empty arcs.
                self.update(self.steps.effects(self.place))
        return effect


class _Wheel:
    """Maps each of a state's tickets to the arc that it chooses."""

    __slots__ = ("arcs", "ends", "speaks", "spins", "total")

    def __init__(self, state: State) -> None:
        self.arcs = state.arcs
        self.ends = list(accumulate(arc.weight for arc in self.arcs))
        self.total, self.speaks = self.ends[-1], bool(self.arcs[0].output)
        # This cache is used only if the total weight is at most 256.
        self.spins: dict[int, Spin] = {}

    def spin(self, ticket: int) -> Spin:
        index = bisect_right(self.ends, ticket)
        weight, output, target, _tag = self.arcs[index]
        offset = ticket - self.ends[index] + weight
        if isinstance(output, str):
            return output, target, index, offset, weight
        return output[offset], target, index, 0, 1


class Steps:
    """Makes and caches the steps of one graph. Every walk begins at `first`."""

    def __init__(self, start: State) -> None:
        self._steps: dict[Place, Step] = {}
        self._wheels: dict[State, _Wheel] = {}
        self._effects = 0
        self.is_light = True  # If true, no walk has yet drawn a ticket bit by bit.
        self.all_fit = True  # If false, effects have been forgotten, so whole rows would be wasted.
        self.first = self._steps.setdefault((start, 0, -1), Step(self, (start, 0, -1)))
        self.tables: list[Any] = []  # These are the `bulk.Table`s that no thread is using.

    def effect(
        self, place: Place, lot: int, taken: list[Taken] | None = None
    ) -> tuple[str, Step | None]:
        """Returns the text that the byte `lot` writes from this place, and the next step or None.

        The arcs that it follows are appended to `taken`, if that is given.
        """
        state, low, bits = place
        text, lots = "", 256
        while state is not END:
            wheel = self._wheels.get(state) or self._wheels.setdefault(state, _Wheel(state))
            total = wheel.total
            if wheel.speaks and len(text) >= _TEXT:
                break
            if total <= 256:
                share = lots // total
                if lot >= share * total:
                    break
                ticket = lot // share
                spin = wheel.spins.get(ticket) or wheel.spins.setdefault(ticket, wheel.spin(ticket))
                output, target, index, offset, weight = spin
                lot, lots = offset * share + lot % share, weight * share
            else:
                self.is_light = False
                shift = total.bit_length() - 4 if bits < 0 else bits - 1
                ways = -(-total >> shift) if bits < 0 else 2
                if lot >= lots - lots % ways:
                    break
                lots //= ways
                low, bits, lot = low + (lot // lots << shift), shift, lot % lots
                if low >= total:
                    low, bits = 0, -1
                    continue
                output, target, index, offset, weight = wheel.spin(low)
                if offset + (1 << bits) > weight:
                    continue
                low, bits = 0, -1
            if taken is not None:
                taken.append((state, index))
            text, state = text + output, target
        self._remember(1)
        return text, None if state is END else self._step((state, low, bits))

    def effects(self, place: Place) -> Iterator[tuple[int, tuple[str, Step | None]]]:
        """Yields every byte with its effect from this place."""
        texts, places = self.row(place, {})
        self._remember(len(texts))
        steps = {each: each and self._step(each) for each in set(places)}
        return enumerate(zip(texts, map(steps.__getitem__, places), strict=True))

    def row(self, place: Place, known: dict[object, Row], lots: int = 256, written: int = 0) -> Row:
        """Does what `effect` does for all the lots at once, after `written` characters.

        Rows have parts in common, which are kept in `known`.
        """
        state, low, bits = place
        if state is END:
            return [""] * lots, [None] * lots
        if row := known.get((place, lots, written)):
            return row
        wheel = self._wheels.get(state) or self._wheels.setdefault(state, _Wheel(state))
        total = wheel.total
        texts: list[str] = []
        places: list[Place | None] = []
        if wheel.speaks and written >= _TEXT:
            pass
        elif total <= 256:
            share = lots // total
            for weight, output, target, _tag in wheel.arcs if share else ():
                if isinstance(output, str):
                    rest, ends = self.row(
                        (target, 0, -1), known, weight * share, written + len(output)
                    )
                    texts += [output + text for text in rest] if output else rest
                    places += ends
                else:
                    rest, ends = self.row((target, 0, -1), known, share, written + 1)
                    texts += [char + text for char in output for text in rest]
                    places += ends * weight
        else:
            shift = total.bit_length() - 4 if bits < 0 else bits - 1
            ways = -(-total >> shift) if bits < 0 else 2
            for way in range(ways if lots >= ways else 0):
                ticket = low + (way << shift)
                output, following = "", (state, 0, -1)
                if ticket < total:
                    output, target, _index, offset, weight = wheel.spin(ticket)
                    following = target, 0, -1
                    if offset + (1 << shift) > weight:
                        output, following = "", (state, ticket, shift)
                rest, ends = self.row(following, known, lots // ways, written + len(output))
                texts += [output + text for text in rest] if output else rest
                places += ends
        unused = lots - len(texts)
        row = known[place, lots, written] = texts + [""] * unused, places + [place] * unused
        return row

    def _step(self, place: Place) -> Step:
        step = self._steps.get(place)
        return self._steps.setdefault(place, Step(self, place)) if step is None else step

    def _remember(self, effects: int) -> None:
        """Counts newly cached effects, and empties the cache if there are too many."""
        self._effects += effects
        if self._effects > _REMEMBERED:
            forgotten, self._steps, self._effects = self._steps, {self.first.place: self.first}, 0
            self.all_fit = False
            # It is copied because another thread may be adding to it.
            for each in list(forgotten.values()):
                each.clear()
