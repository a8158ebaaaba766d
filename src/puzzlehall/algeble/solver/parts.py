"""Parts of expressions, in bulk: merging those that are alike, and joining two tables of them.

Two parts in the same places are alike if they have the same value, and pay off the same owed
characters. Whatever completes one into a secret completes the other, with the same result.

Numerators, denominators and counts are whole numbers far below 2**53, so floats hold them exactly.
Division is correctly rounded, so equal fractions give equal floats, and only a whole one is whole.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlehall.algeble.solver.facts import Facts

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

_MERGE_FROM = 200  # merging fewer rows saves nothing, and loses examples
_CHUNK = 2**15  # pairs at a time, so that they stay in the processor's cache
_SLACK = 1e-9  # a search by key finds a little too much, and the exact test follows
_GOLDEN = 0.6180339887498949  # its multiples spread evenly over the unit interval


class Ledger:
    """Numbers the ways in which owed characters can be part paid. Tally 0 has paid none."""

    def __init__(self, facts: Facts) -> None:
        sums, owing = np.zeros((1, 1), np.int32), np.zeros(1, np.int8)
        self.tally_of: dict[str, int] = {}  # one copy of a character
        for char, owed in facts.owed.items():
            size = self.tally_of[char] = len(owing)
            copies = np.arange(owed + 1, dtype=np.int32)
            paid = np.add.outer(copies, copies)
            paid[paid > owed] = -2048 if char in facts.capped else owed
            sums = (size * paid[:, None, :, None] + sums[:, None]).reshape(size * (owed + 1), -1)
            owing = np.add.outer(owed - copies, owing, dtype=np.int8).ravel()
        overpaid = len(owing)  # one more tally, which nothing can complete
        self.sums = np.full((overpaid + 1, overpaid + 1), overpaid, np.int16)
        self.sums[:-1, :-1] = np.where(sums < 0, overpaid, sums)
        self.owing = np.append(owing, np.int8(100))


class Parts(NamedTuple):
    """A row stands for `ways` parts that are alike."""

    tally: NDArray[np.int16]
    numerator: Floats
    denominator: Floats
    ways: Floats
    weight: Floats  # the generator's, of all of them together
    example: NDArray[np.int64]  # one of them: four bits for each place, its index in CHARACTERS

    @property
    def value(self) -> Floats:
        return self.numerator / self.denominator

    def rows(self, chosen: Ints) -> "Parts":
        return Parts._make(column.take(chosen) for column in self)


_NO_PARTS = Parts._make(np.zeros(0, kind) for kind in (np.int16, *[np.float64] * 4, np.int64))


class Table:
    """Parts in order of tally and then value, with those that are alike merged."""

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
    """What a part must be like, if the rest of the expression is to make a secret of it."""

    free_places: int  # in the rest, for what is still owed
    low: float = -1e12
    high: float = 1e12
    scale: int = 0  # the value times this is whole


def joined(one: Table, other: Table, product: bool, need: Need, ledger: Ledger) -> Iterator[Parts]:
    """The sums or products of two tables' parts that meet a need.

    Pairs are looked up, not tried: for each row of the smaller table, and each tally of the larger
    that suits it, the values that land between the need's bounds are one run of rows.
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
    """Every index in these ranges, with the number of its range, a chunk at a time."""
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
    """A row from each group, chosen by weight."""
    totals = np.append(0, weights.cumsum())
    stops = np.append(starts[1:], len(weights))
    low, high = totals.take(starts), totals.take(stops)
    spread = np.arange(len(starts)) * _GOLDEN
    lots = low + (high - low) * (spread - np.floor(spread))
    rows: Ints = np.clip(totals.searchsorted(lots) - 1, starts, stops - 1)
    return rows


def _squashed(values: Floats) -> Floats:
    """The values in the same order, between -1 and 1."""
    squashed: Floats = values / (1 + np.abs(values))
    return squashed


def _key(tallies: NDArray[np.integer], squashed: Floats) -> Floats:
    return tallies * 4.0 + squashed
