"""Finds every secret of a shape that fits the facts, by building numbers into terms and sums.

Each number includes the operator before it, so sums and products can be taken in any order.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from puzzlehall.algeble.expressions import CHARACTERS, DIGITS, RESULTS
from puzzlehall.algeble.generator import LOTS, Weights
from puzzlehall.algeble.shapes import Shape, alphabets_of
from puzzlehall.algeble.solver.facts import Facts
from puzzlehall.algeble.solver.parts import Ledger, Need, Parts, Table, joined

_ANY_DIGIT_DIVIDES = 2520


class Slot(NamedTuple):
    """The position and the length of a number in an expression."""

    start: int
    size: int


Slots = tuple[Slot, ...]
Factor = tuple[Slot, str]  # The text holds the operators that may come before the number.


class Search:
    def __init__(self, facts: Facts, weights: Weights, redundant: bool) -> None:
        self._facts, self._weights, self._redundant = facts, weights, redundant
        self._ledger = Ledger(facts)
        # Tables are cached, because shapes share many of their parts.
        self._tables: dict[tuple[object, ...], Table] = {}

    def secrets(self, shape: Shape) -> Iterator[Parts]:
        if self._may_fit(shape):
            starts = accumulate((size + 1 for size in shape), initial=0)
            yield from self._sums(tuple(map(Slot, starts, shape)), "+-")

    def _may_fit(self, shape: Shape) -> bool:
        facts, alphabets = self._facts, alphabets_of(shape)
        if any(map(set.isdisjoint, facts.allowed, alphabets)):
            return False
        # There must be enough free places for the owed digits, and for the owed operators.
        room = ["1" in chars for chars, free in zip(alphabets, facts.free, strict=True) if free]
        owed = [char in DIGITS for char, copies in facts.owed.items() for _copy in range(copies)]
        return all(owed.count(kind) <= room.count(kind) for kind in (True, False))

    def _table(self, source: Callable[..., Iterator[Parts]], *arguments: object) -> Table:
        key = source.__name__, *arguments
        if key not in self._tables:
            self._tables[key] = Table(source(*arguments))
        return self._tables[key]

    def _sums(self, slots: Slots, signs: str) -> Iterator[Parts]:
        """Yields the sums of terms that fill these slots, where the first has one of `signs`."""
        yield from self._terms(slots, signs)
        need = self._need_of_terms(slots)
        for cut in range(1, len(slots)):
            if first := self._table(self._terms, slots[:cut], signs):
                rest = self._table(self._sums, slots[cut:], "+-")
                yield from joined(first, rest, False, need, self._ledger)
        # Without redundancy, the number 0 is allowed only in an opening "0-".
        if slots[0] == (0, 1) and not self._redundant and (zero := self._table(self._opening_zero)):
            rest = self._table(self._sums, slots[1:], "-")
            yield from joined(zero, rest, False, need, self._ledger)

    def _terms(self, slots: Slots, signs: str) -> Iterator[Parts]:
        if len(slots) == 1:
            return self._numbers(slots[0], signs, least=1)
        factors = ((slots[0], signs), *((slot, "*/") for slot in slots[1:]))
        return self._products(factors, self._need_of_terms(slots))

    def _products(self, factors: tuple[Factor, ...], need: Need | None = None) -> Iterator[Parts]:
        if len(factors) == 1:
            return self._numbers(*factors[0], least=2)
        halves: tuple[list[Factor], list[Factor]] = [], []
        for factor in sorted(factors, key=lambda each: -each[0].size):
            min(halves, key=lambda half: sum(slot.size for slot, _signs in half)).append(factor)
        one, other = (self._table(self._products, tuple(half)) for half in halves)
        need = need or Need(self._free_outside(tuple(slot for slot, _signs in factors)))
        return joined(one, other, True, need, self._ledger)

    def _numbers(self, slot: Slot, operators: str, least: int) -> Iterator[Parts]:
        """Yields the numbers that fit the slot, after each of these operators.

        `least` is the smallest number that is not redundant there.
        """
        alphabets = [DIGITS[1:] if slot.size > 1 else DIGITS, *[DIGITS] * (slot.size - 1)]
        parts = self._spelt(slot.start, alphabets)
        parts = parts.rows(np.flatnonzero(parts.numerator >= (0 if self._redundant else least)))
        if not slot.start:
            yield parts
            return
        for operator in sorted(self._facts.allowed[slot.start - 1].intersection(operators)):
            tally, weight, example = self._character(slot.start - 1, operator)
            part = parts.rows(np.flatnonzero(parts.numerator)) if operator == "/" else parts
            number, one = part.numerator, part.denominator
            fraction = {"-": (-number, one), "/": (one, number)}.get(operator, (number, one))
            tallies = self._ledger.sums[tally].take(part.tally)
            yield Parts(tallies, *fraction, one, part.weight * weight, part.example + example)

    def _opening_zero(self) -> Iterator[Parts]:
        yield self._spelt(0, ["0"])

    def _spelt(self, start: int, alphabets: list[str]) -> Parts:
        """Returns the numbers that begin at `start` and take one digit from each alphabet."""
        tally, number = np.zeros(1, np.int16), np.zeros(1)
        weight, example = np.ones(1), np.zeros(1, np.int64)
        for place, alphabet in enumerate(alphabets, start):
            digits = sorted(self._facts.allowed[place].intersection(alphabet))
            columns = np.array([self._character(place, digit) for digit in digits]).reshape(-1, 3).T
            tally = self._ledger.sums[tally[:, None], columns[0].astype(np.intp)].ravel()
            number = np.add.outer(number * 10, list(map(int, digits))).ravel()
            weight = np.multiply.outer(weight, columns[1]).ravel()
            example = np.add.outer(example, columns[2].astype(np.int64)).ravel()
        ones = np.ones(len(number))
        return Parts(tally, number, ones, ones, weight, example)

    def _character(self, place: int, char: str) -> tuple[int, float, int]:
        """Returns the tally, the weight and the packed bits of this character in this place."""
        tally = self._ledger.tally_of.get(char, 0) if self._facts.free[place] else 0
        return tally, self._weights[char] / LOTS, CHARACTERS.index(char) << 4 * place

    def _need_of_terms(self, slots: Slots) -> Need:
        """Returns the bounds on these terms' value, given what the other characters can add."""
        others = len(self._facts.free) - (sum(slots[-1]) - slots[0].start)
        reach = 10 ** max(others - 1, 0) - 1
        # The other terms can cancel a fraction only by a division, which with its sign takes four
        # characters.
        scale = 1 if others < 4 else _ANY_DIGIT_DIVIDES if others == 4 else 0
        return Need(self._free_outside(slots), RESULTS[0] - reach, RESULTS[-1] + reach, scale)

    def _free_outside(self, slots: Slots) -> int:
        free = self._facts.free
        return sum(free) - sum(sum(free[max(at - 1, 0) : at + size]) for at, size in slots)
