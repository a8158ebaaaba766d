"""Sets of characters, stored as ranges so that all of Unicode costs as little as one letter."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, chain, islice
from typing import TypeVar

from puzzlehall.text import excerpt

T = TypeVar("T")
Span = tuple[int, int]  # This is a range of code points that excludes its end.


class Chars:
    """An immutable set of characters, which iterates and indexes in order of code point."""

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        bounds: list[int] = []
        for start, stop in sorted(spans):
            if bounds and start <= bounds[-1]:
                bounds[-1] = max(bounds[-1], stop)
            else:
                bounds += start, stop
        self.bounds = tuple(bounds)
        self.spans = tuple(zip(bounds[::2], bounds[1::2], strict=True))
        self.size = sum(bounds[1::2]) - sum(bounds[::2])
        self._hash = hash(self.bounds)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chars) and self.bounds == other.bounds

    def __bool__(self) -> bool:
        return self.size > 0

    def __contains__(self, char: str) -> bool:
        return bisect_right(self.bounds, ord(char)) % 2 == 1

    def __iter__(self) -> Iterator[str]:
        return map(chr, chain.from_iterable(range(*span) for span in self.spans))

    def __getitem__(self, index: int) -> str:
        at = bisect_right(self._before, index) - 1
        return chr(self.spans[at][0] + index - self._before[at])

    def __or__(self, other: "Chars") -> "Chars":
        return Chars(self.spans + other.spans)

    def __invert__(self) -> "Chars":
        edges = (0, *self.bounds, 0x110000)
        return Chars(
            span for span in zip(edges[::2], edges[1::2], strict=True) if span[0] < span[1]
        )

    def __and__(self, other: "Chars") -> "Chars":
        return ~(~self | ~other)

    def __sub__(self, other: "Chars") -> "Chars":
        return ~(~self | other)

    @cached_property
    def _before(self) -> list[int]:
        return list(accumulate((stop - start for start, stop in self.spans), initial=0))


@lru_cache(4096)
def chars_in(text: str) -> Chars:
    return Chars((code, code + 1) for code in map(ord, set(text)))


def with_ranges(text: str) -> str:
    """Returns the text with each range of letters or digits, such as a-z, written out."""

    def written_out(found: re.Match[str]) -> str:
        first, last = map(ord, found.groups())
        return "".join(map(chr, range(first, last + 1))) if first < last else found[0]

    return re.sub(r"([^\W_])-([^\W_])", written_out, text)


PRINTABLE = Chars([(0x20, 0x7F)])
# Surrogates are left out, because a lone one cannot be encoded.
UNICODE = Chars([(0, 0xD800), (0xE000, 0x110000)])


_PLAIN = tuple(Chars([span]) for span in ((97, 123), (48, 58), (65, 91), (33, 127), (32, 33)))


@lru_cache(4096)
def plainest(chars: Chars) -> tuple[int, str]:
    """Returns the member that is easiest to read, after a number that is lower the easier it is."""
    for rank, plain in enumerate(_PLAIN):
        if members := chars & plain:
            return rank, members[0]
    return len(_PLAIN), next(filter(str.isprintable, islice(chars, 100)), chars[0])


def label_of(output: str | Chars) -> str:
    """Returns an arc's output as a short label that is safe to print, such as "[a-z]"."""
    if isinstance(output, str) or output.size == 1:
        return excerpt("".join(output), 24).replace(" ", "␣")
    runs = (
        chr(start) + "-" * (stop - start > 2) + chr(stop - 1) * (stop - start > 1)
        for start, stop in output.spans[:24]
    )
    return f"[{excerpt(''.join(runs), 16).replace(' ', '␣')}]"


def partition(labelled: Iterable[tuple[Chars, T]]) -> list[tuple[Chars, list[T]]]:
    """Splits overlapping sets of characters, each paired with a value, into disjoint pieces.

    Each piece is returned with the values of all the sets that contain it.
    """
    values = defaultdict(list)
    for chars, value in labelled:
        values[chars].append(value)
    if len(values) < 2:
        return list(values.items())
    return [
        (piece, [value for chars in holders for value in values[chars]])
        for piece, holders in _pieces(frozenset(values))
    ]


@lru_cache(4096)
def _pieces(sets: frozenset[Chars]) -> list[tuple[Chars, frozenset[Chars]]]:
    flips = defaultdict(set)
    for chars in sets:
        for bound in chars.bounds:
            flips[bound].add(chars)
    spans = defaultdict(list)
    holders: frozenset[Chars] = frozenset()
    start = 0
    for bound in sorted(flips):
        if holders:
            spans[holders].append((start, bound))
        start, holders = bound, holders ^ flips[bound]
    return [(Chars(its_spans), holders) for holders, its_spans in spans.items()]
