"""Tables of partial expressions, which can be merged and joined in bulk.

Two parts in the same places are alike if they have the same value and supply the same owed
characters (see `Facts`). Whatever completes one into a secret also completes the other, with the
same result, so they are merged into one row.

Numerators, denominators and counts are whole numbers far below 2**53, so floats hold them exactly.
Division is correctly rounded, so equal fractions give equal floats, and a float is whole only if
its fraction is.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlehall.algeble.solver.facts import Facts

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

_MERGE_FROM = 200  # Merging fewer rows than this saves no time, and loses examples.
_CHUNK = 2**15  # Pairs are handled this many at a time, to fit the processor's cache.
_SLACK = 1e-9  # A search by key finds slightly too much, and an exact test follows.
_GOLDEN = 0.6180339887498949  # Its multiples spread evenly over the unit interval.


class Ledger:
    """Gives a number, called a tally, to each combination of owed characters that a part can have.

    Tally 0 has none of them. `sums[a, b]` is the tally of two parts together, and `owing[a]` is how
    many characters are still owed.
    """

    def __init__(self, facts: Facts) -> None:
        sums, owing = np.zeros((1, 1), np.int32), np.zeros(1, np.int8)
        self.tally_of: dict[str, int] = {}  # This is the tally for one copy of a character.
        for char, owed in facts.owed.items():
            size = self.tally_of[char] = len(owing)
            copies = np.arange(owed + 1, dtype=np.int32)
            paid = np.add.outer(copies, copies)
            paid[paid > owed] = -2048 if char in facts.capped else owed
            sums = (size * paid[:, None, :, None] + sums[:, None]).reshape(size * (owed + 1), -1)
            owing = np.add.outer(owed - copies, owing, dtype=np.int8).ravel()
        overpaid = len(owing)  # This extra tally means too many copies, so nothing completes it.
        self.sums = np.full((overpaid + 1, overpaid + 1), overpaid, np.int16)
        self.sums[:-1, :-1] = np.where(sums < 0, overpaid, sums)
        self.owing = np.append(owing, np.int8(100))


class Parts(NamedTuple):
    """Parallel arrays of partial expressions. Each row stands for `ways` parts that are alike."""

    tally: NDArray[np.int16]
    numerator: Floats
    denominator: Floats
    ways: Floats
    weight: Floats  # This is the sum of the generator's weights for those parts.
    example: NDArray[np.int64]  # This is one of them, packed as in `sample.Texts`.

    @property
    def value(self) -> Floats:
        return self.numerator / self.denominator

    def rows(self, chosen: Ints) -> "Parts":
        return Parts._make(column.take(chosen) for column in self)


_NO_PARTS = Parts._make(np.zeros(0, kind) for kind in (np.int16, *[np.float64] * 4, np.int64))


class Table:
    """Parts sorted by tally and then by value.

    In a large table, those that are alike are merged.
    """

    def __init__(self, pieces: Iterable[Parts]) -> None:
        parts = Parts._make(map(np.concatenate, zip(_NO_PARTS, *pieces, strict=True)))
        values = parts.value
        keys = _key(parts.tally, _squashed(values))
        order = keys.argsort()
        if len(order) < _MERGE_FROM:
            self.parts = parts.rows(order)
        else:
            values, tallies = values.take(order), parts.tally.take(order)
            differs = (values[1:] != values[:-1]) | (tallies[1:] != tallies[:-1])
            starts = np.flatnonzero(np.append(True, differs))
            weights = parts.weight.take(order)
            ways = np.add.reduceat(parts.ways.take(order), starts)
            order = order.take(_one_of_each(weights, starts))
            self.parts = parts.rows(order)._replace(
                ways=ways, weight=np.add.reduceat(weights, starts)
            )
        self.keys = keys.take(order)
        self.tallies = np.flatnonzero(np.bincount(self.parts.tally))

    def __len__(self) -> int:
        return len(self.keys)


class Need(NamedTuple):
    """The conditions that a part must meet for the rest of the expression to complete a secret."""

    free_places: int  # The rest has this many places for the characters still owed.
    low: float = -1e12
    high: float = 1e12
    scale: int = 0  # The value times this must be whole, so 0 allows any value.


def joined(one: Table, other: Table, product: bool, need: Need, ledger: Ledger) -> Iterator[Parts]:
    """Yields the sums, or the products, of one part from each table that meet the need.

    Not every pair is tried. For each row of the smaller table and each suitable tally of the
    larger, the values that land within the need's bounds are consecutive rows, which a binary
    search finds.
    """
    few, many = sorted((one, other), key=len)
    if not few:
        return
    tallies = ledger.sums[:, many.tallies].take(few.parts.tally, axis=0)
    columns, rows = np.nonzero((ledger.owing.take(tallies) <= need.free_places).T)
    values = few.parts.value
    if product:
        values[values == 0] = 1e-30
        ends = need.low / values, need.high / values
        low, high = np.minimum(*ends), np.maximum(*ends)
    else:
        low, high = need.low - values, need.high - values
    wanted = many.tallies.take(columns)
    firsts = many.keys.searchsorted(_key(wanted, _squashed(low).take(rows)) - _SLACK)
    lasts = many.keys.searchsorted(_key(wanted, _squashed(high).take(rows)) + _SLACK)
    tallies = tallies[rows, columns]

    mine, theirs = few.parts, many.parts
    for runs, right in _runs(firsts, lasts):
        left = rows.take(runs)
        a, b = mine.numerator.take(left), mine.denominator.take(left)
        c, d = theirs.numerator.take(right), theirs.denominator.take(right)
        numerator, denominator = a * c if product else a * d + c * b, b * d
        value, scaled = numerator / denominator, numerator * need.scale / denominator
        kept = np.flatnonzero(
            (scaled == np.floor(scaled)) & (value >= need.low) & (value <= need.high)
        )
        left, right = left.take(kept), right.take(kept)
        yield Parts(
            tallies.take(runs.take(kept)),
            numerator.take(kept),
            denominator.take(kept),
            mine.ways.take(left) * theirs.ways.take(right),
            mine.weight.take(left) * theirs.weight.take(right),
            mine.example.take(left) + theirs.example.take(right),
        )


def _runs(firsts: Ints, lasts: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Yields, a chunk at a time, arrays of range numbers and of every index in those ranges."""
    sizes = lasts - firsts
    ends = sizes.cumsum()
    start = done = 0
    while len(ends) and done < ends[-1]:
        stop = min(int(ends.searchsorted(done + _CHUNK)) + 1, len(ends))
        runs = np.arange(start, stop).repeat(sizes[start:stop])
        offsets = (lasts[start:stop] - ends[start:stop]).repeat(sizes[start:stop])
        yield runs, np.arange(done, done + len(runs)) + offsets
        start, done = stop, done + len(runs)


def _one_of_each(weights: Floats, starts: Ints) -> Ints:
    """Returns the index of one row from each group, chosen by weight. Groups begin at `starts`."""
    totals = np.append(0, weights.cumsum())
    stops = np.append(starts[1:], len(weights))
    low, high = totals.take(starts), totals.take(stops)
    spread = np.arange(len(starts)) * _GOLDEN
    lots = low + (high - low) * (spread - np.floor(spread))
    rows: Ints = np.clip(totals.searchsorted(lots) - 1, starts, stops - 1)
    return rows


def _squashed(values: Floats) -> Floats:
    """Maps values to between -1 and 1, keeping their order."""
    squashed: Floats = values / (1 + np.abs(values))
    return squashed


def _key(tallies: NDArray[np.integer], squashed: Floats) -> Floats:
    return tallies * 4.0 + squashed
