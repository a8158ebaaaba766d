"""Counts, lists and ranks a machine's strings, without regard to their weights."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain, count
from math import inf
from threading import Lock

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.graph import END, State, depth_first
from puzzlehall.strings.limits import Meter, StringsError
from puzzlehall.strings.slices import Slice
from puzzlehall.strings.steering import is_live
from puzzlehall.strings.subsets import Position, Subset, letters_of, settle, subset_of
from puzzlehall.text import excerpt


class Language:
    """The set of strings that a graph can make, ordered by length and then by code point."""

    def __init__(self, start: State, max_length: int | None) -> None:
        self._root = subset_of(filter(is_live, [start]), {})
        self._max_length = inf if max_length is None else max_length
        self.start = Position(self._root, self._max_length)
        self._onward = lru_cache(None)(_onward)
        self.slice = lru_cache(64)(self._new_slice)
        # Item n holds the states that a walk may be in after n characters.
        self._layers = [self._root.states]
        self._counts = [int(self._root.final)]  # Item n is the number of strings of length n.
        # This counts the prefixes of the last counted length that lead to each subset.
        self._frontier = {self._root: 1}
        self._lock = Lock()  # It is held while the three fields above are extended.

    def __contains__(self, text: str) -> bool:
        return len(text) <= self._max_length and self.start.after(text).subset.final

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self.batches())

    def batches(self) -> Iterator[list[str]]:
        """Yields all the strings in order, a list at a time."""
        for length in self.lengths():
            yield from self._new_slice(length).batches()

    def lengths(self) -> Iterator[int]:
        """Yields each length that some string has, in rising order."""
        meter = Meter(_("Ordering the strings"))
        for length in count():
            layer = self._layer(length)
            meter.spend(len(layer))
            if length > self._max_length or not layer:
                return
            if END in layer:
                yield length
                meter = Meter(meter.task)

    @cached_property
    def longest(self) -> int | float:
        meter = Meter(_("Finding the longest string"))
        if self._max_length < inf:
            return self._longest_within(int(self._max_length), meter)

        def onward(state: State | None) -> frozenset[State]:
            meter.spend()
            return self._root.states if state is None else self._onward(state)

        most: dict[State | None, float] = {END: 0}
        for state, cycle in depth_first(None, onward):
            if cycle:
                return inf
            if state is not END:
                most[state] = 1 + max((most[each] for each in onward(state)), default=-inf)
        return most[None] - 1

    @cached_property
    def count(self) -> int | float:
        if self._max_length < inf:
            return sum(self.counts_by_length(int(self._max_length)).values())
        if self.longest == inf:
            return inf
        meter = Meter(_("Counting"))

        def onward(subset: Subset) -> list[Subset]:
            meter.spend(len(subset.branches))
            return [target for _chars, target in subset.branches]

        ways, total = defaultdict(int, {self._root: 1}), 0
        for subset, _cycle in reversed(list(depth_first(self._root, onward))):
            here = ways.pop(subset)  # The numbers may be huge, so each is dropped once it is used.
            total += here * subset.final
            for chars, target in subset.branches:
                ways[target] += here * chars.size
        return total

    def counts_by_length(self, up_to: int) -> dict[int, int]:
        counted = self._counted(up_to)
        return {length: number for length, number in enumerate(counted) if number}

    def rank(self, text: str) -> int:
        if text not in self:
            message = _("“{text}” is not one of the strings.")
            raise StringsError("absent", message.format(text=excerpt(text)))
        return sum(self._counted(len(text) - 1)) + self.slice(len(text)).rank(text)

    def nth(self, index: int) -> str:
        if index >= 0:
            for length, number in enumerate(self._counted(inf)):
                if index < number:
                    return self.slice(length).nth(index)
                index -= number
        raise StringsError("absent", _("No string has that rank. Ranks start at 0."))

    def _longest_within(self, room: int, meter: Meter) -> int:
        longest, first_seen = 0, dict[frozenset[State], int]()
        for length in range(room + 1):
            if not (layer := self._layer(length)):
                break
            if (began := first_seen.setdefault(layer, length)) < length:
                # The layers repeat from here on, so each ending recurs with this period.
                endings = (each for each in range(began, length) if END in self._layers[each])
                return max(
                    [longest, *(room - (room - each) % (length - began) for each in endings)]
                )
            meter.spend(len(layer))
            longest = length if END in layer else longest
        return longest

    def _counted(self, up_to: float) -> Iterator[int]:
        """Yields the number of strings of each length, from 0 to `up_to` or the longest."""
        meter = Meter(_("Counting"))
        for length in count():
            if length > min(up_to, self._max_length):
                return
            if length == len(self._counts):
                with self._lock:
                    if length == len(self._counts) and not self._count_next_length(meter):
                        return
            yield self._counts[length]

    def _count_next_length(self, meter: Meter) -> bool:
        """Counts the strings of the next length, or returns False if none is that long."""
        frontier: dict[Subset, int] = defaultdict(int)
        for subset, ways in self._frontier.items():
            meter.spend()
            for chars, target in subset.branches:
                frontier[target] += ways * chars.size
        if frontier:
            self._frontier = frontier
            self._counts.append(sum(ways for each, ways in frontier.items() if each.final))
        return bool(frontier)

    def _layer(self, length: int) -> frozenset[State]:
        with self._lock:
            while len(self._layers) <= length:
                meter, layer = Meter(_("Ordering the strings")), set[State]()
                for state in self._layers[-1]:
                    meter.spend()
                    layer |= self._onward(state)
                self._layers.append(frozenset(layer))
        return self._layers[length]

    def _new_slice(self, length: int) -> Slice:
        meter = Meter(_("Ordering the strings"))
        useful = [frozenset([END])]
        for at in range(length):
            meter.spend(len(self._layer(at)))
        for layer in reversed(self._layers[:length]):
            meter.spend(0)
            useful.append(frozenset(each for each in layer if self._onward(each) & useful[-1]))
        return Slice(self._root, useful[::-1])


def _onward(state: State) -> frozenset[State]:
    """Returns the states that a walk may be in after one more character."""
    return settle(target for _chars, target in letters_of(state))
