"""Lists and ranks the strings of one length."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import islice

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.graph import State
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.subsets import Subset

_BATCH = 256  # Batches are capped, because one class may have a million characters.
_TAIL = 12  # Endings of up to this many characters are cached, since many prefixes share them.


class Slice:
    def __init__(self, root: Subset, useful: list[frozenset[State]]) -> None:
        """`useful[n]` holds the states after n characters from which this length can be reached."""
        self._root, self._useful, self._length = root, useful, len(useful) - 1
        self._spans = lru_cache(100_000)(self._useful_spans)
        self._tails: Callable[[int, Subset], list[str]] = lru_cache(256)(self._few_tails)

    def batches(self) -> Iterator[list[str]]:
        """Yields the strings in order, a list at a time.

        It works even where counting is too slow.
        """
        if not self._length:
            yield [""]
            return
        stack, path = [self._choices(0, self._root)], [""]
        while stack:
            if len(stack) == self._length:
                prefix = "".join(path)
                while batch := [prefix + char for char, _subset in islice(stack[-1], _BATCH)]:
                    yield batch
            if not (choice := next(stack[-1], None)):
                stack.pop()
                path.pop()
            elif tails := self._tails(len(stack), choice[1]):
                prefix = "".join(path) + choice[0]
                yield [prefix + tail for tail in tails]
            else:
                path.append(choice[0])
                stack.append(self._choices(len(stack), choice[1]))

    def rank(self, text: str) -> int:
        rank, subset = 0, self._root
        for place, code in enumerate(map(ord, text)):
            for start, stop, target in self._spans(place, subset):
                rank += (min(code, stop) - start) * self._endings[place + 1][target]
                if code < stop:
                    subset = target
                    break
        return rank

    def nth(self, index: int) -> str:
        codes, subset = [], self._root
        for place, endings in enumerate(self._endings[1:]):
            for start, stop, target in self._spans(place, subset):
                if index < (within := (stop - start) * endings[target]):
                    offset, index = divmod(index, endings[target])
                    codes.append(start + offset)
                    subset = target
                    break
                index -= within
        return "".join(map(chr, codes))

    def spelt(self, choose: Callable[[int], int]) -> str:
        """Returns the string made by asking `choose(n)` for one of the n possible next characters.

        They are numbered from 0, in order of code point.
        """
        codes, subset = [], self._root
        for place in range(self._length):
            spans = self._spans(place, subset)
            index = choose(sum(stop - start for start, stop, _target in spans))
            for start, stop, target in spans:
                if index < stop - start:
                    codes.append(start + index)
                    subset = target
                    break
                index -= stop - start
        return "".join(map(chr, codes))

    @cached_property
    def _endings(self) -> list[dict[Subset, int]]:
        """For each position, the number of ways to finish the string from each subset."""
        meter = Meter(_("Ordering the strings"))
        layers = [{self._root: 1}]
        for place in range(self._length):
            layers.append({})
            for subset in layers[place]:
                meter.spend()
                layers[-1].update((span[2], 1) for span in self._spans(place, subset))
        for place in reversed(range(self._length)):
            # Longer endings have larger counts, which cost more to add.
            meter.spend(len(layers[place]) * (self._length - place) // 1000)
            for subset in layers[place]:
                layers[place][subset] = sum(
                    (stop - start) * layers[place + 1][target]
                    for start, stop, target in self._spans(place, subset)
                )
        return layers

    def _useful_spans(self, place: int, subset: Subset) -> list[tuple[int, int, Subset]]:
        useful = self._useful[place + 1]
        return [span for span in subset.spans if not useful.isdisjoint(span[2].states)]

    def _few_tails(self, place: int, subset: Subset) -> list[str]:
        """Returns all the ways to finish from here, or none if they are too long or too many."""
        if place == self._length:
            return [""]
        if place < self._length - _TAIL:
            return []
        tails: list[str] = []
        for char, target in self._choices(place, subset):
            rest = self._tails(place + 1, target)
            if not rest or len(tails) + len(rest) > _BATCH:
                return []
            tails += [char + tail for tail in rest]
        return tails

    def _choices(self, place: int, subset: Subset) -> Iterator[tuple[str, Subset]]:
        for start, stop, target in self._spans(place, subset):
            for code in range(start, stop):
                yield chr(code), target
