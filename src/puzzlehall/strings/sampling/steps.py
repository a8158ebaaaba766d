"""The graph as a machine that reads random bytes and writes text. This defines what a seed gives.

One byte is 256 lots. A state deals its lots evenly over its total weight, and those that an arc
wins are dealt again at its target, so one byte makes as many choices as it can. Lots left over by
an uneven deal choose nothing, and the next byte tries again: the odds are exact. Since a byte's
effect depends on the step alone, it is worked out once and then looked up.

exports/sampler.js is this module's twin.
"""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from puzzlehall.strings.graph import END, State

BLOCK = 512  # bytes, after which a block of a seed's strings begins no more
BLOCK_WORDS = 2**32  # between the starts of two blocks

_TEXT = 3  # characters that a byte may gather, so that with a separator they fit in 32 bits
_REMEMBERED = 200_000  # bytes' effects; wide alphabets have more than is worth keeping

Taken = tuple[State, int]  # an arc, as its state and its index there
Place = tuple[State, int, int]  # a state, `low` and `bits`
# A ticket's text, target and arc; then its place among the tickets with those, and their number.
Spin = tuple[str, State, int, int, int]


class Step(dict[int, tuple[str, "Step | None"]]):
    """Where a walk stands between bytes. `step[byte]` is the text and the next step, if any.

    A state that weighs over 256 draws its ticket bit by bit: so far it is known to be one of the
    2**bits from `low`. At a fresh state, `bits` is -1.
    """

    __slots__ = ("place", "steps")

    def __init__(self, steps: "Steps", place: Place) -> None:
        self.steps, self.place = steps, place

    def __missing__(self, byte: int) -> tuple[str, "Step | None"]:
        effect = self[byte] = self.steps.effect(self.place, byte)
        return effect


class _Wheel:
    """A state's arcs, laid out over its tickets."""

    __slots__ = ("arcs", "ends", "speaks", "spins", "total")

    def __init__(self, state: State) -> None:
        self.arcs = state.arcs
        self.ends = list(accumulate(arc.weight for arc in self.arcs))
        self.total, self.speaks = self.ends[-1], bool(self.arcs[0].output)
        self.spins: dict[int, Spin] = {}  # kept only for a light state

    def spin(self, ticket: int) -> Spin:
        index = bisect_right(self.ends, ticket)
        weight, output, target, _tag = self.arcs[index]
        offset = ticket - self.ends[index] + weight
        if isinstance(output, str):
            return output, target, index, offset, weight
        return output[offset], target, index, 0, 1


class Steps:
    def __init__(self, start: State) -> None:
        self._steps: dict[Place, Step] = {}
        self._wheels: dict[State, _Wheel] = {}
        self._effects = 0
        self.first = self._steps.setdefault((start, 0, -1), Step(self, (start, 0, -1)))
        self.tables: list[Any] = []  # for bulk work, while not in use

    def effect(
        self, place: Place, lot: int, taken: list[Taken] | None = None
    ) -> tuple[str, Step | None]:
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
        return text, None if state is END else self._step((state, low, bits))

    def _step(self, place: Place) -> Step:
        self._effects += 1
        if self._effects > _REMEMBERED:
            forgotten, self._steps, self._effects = self._steps, {self.first.place: self.first}, 0
            for each in list(forgotten.values()):  # another thread may still be adding to it
                each.clear()
        step = self._steps.get(place)
        return self._steps.setdefault(place, Step(self, place)) if step is None else step
