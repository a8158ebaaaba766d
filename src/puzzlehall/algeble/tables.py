"""Lists every short expression with a whole value, for the games whose secrets can be listed.

A seed picks a secret by its place in a table, so the order of the expressions must never change.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlehall.algeble.columns import Column, Numbers, solved_for, values_of
from puzzlehall.algeble.expressions import OPERATORS
from puzzlehall.algeble.shapes import Shape

Table = NDArray[np.uint8]  # It has a row of ASCII codes for each place, and a column for each text.


class Batch(NamedTuple):
    """Expressions that have the same operators in the same places."""

    shape: Shape
    signs: str
    numbers: list[Numbers]
    values: Numbers

    @property
    def operators(self) -> list[Column]:
        return _columns_of(self.signs, len(self.values))

    @property
    def table(self) -> Table:
        rows = [digits_of(self.numbers[0], self.shape[0])]
        for sign, number, size in zip(self.signs, self.numbers[1:], self.shape[1:], strict=True):
            rows += [row_of(sign, len(number)), digits_of(number, size)]
        return np.vstack(rows)


def batches_of(length: int, values: range, operators: str, *, lowest: int) -> Iterator[Batch]:
    """Yields the expressions of this length whose value is in `values`.

    Their numbers are `lowest` or more. Those that multiply or divide a 0 may be left out.
    """
    for count in range(2, (length + 1) // 2 + 1):
        for shape in product(range(1, length - 1), repeat=count):
            if sum(shape) + count - 1 == length:
                yield from _batches_in(shape, values, operators, lowest)


def numbers_with(digits: int, lowest: int) -> range:
    return range(lowest if digits == 1 else 10 ** (digits - 1), 10**digits)


def digits_of(numbers: Numbers, size: int) -> Table:
    rows = [numbers // 10**power % 10 + ord("0") for power in reversed(range(size))]
    return np.array(rows, np.uint8)


def row_of(char: str, count: int) -> Table:
    return np.full((1, count), ord(char), np.uint8)


def text_at(table: Table, index: int) -> str:
    return table[:, index].tobytes().decode()


def texts_in(table: Table) -> list[str]:
    return [text_at(table, index) for index in range(table.shape[1])]


def index_of(table: Table, text: str) -> int:
    codes = np.frombuffer(text.encode(), np.uint8)
    [index] = np.flatnonzero((table == codes[:, None]).all(axis=0))
    return int(index)


def _batches_in(shape: Shape, values: range, operators: str, lowest: int) -> Iterator[Batch]:
    ranges = [numbers_with(size, lowest) for size in shape]
    longest = shape.index(max(shape))
    own = ranges[longest]
    # Where there are fewer values than longest numbers, each value is solved for that number.
    is_solved = len(values) < len(own)
    if is_solved:
        ranges[longest] = values
    axes = (np.arange(each.start, each.stop, dtype=np.int32) for each in ranges)
    grid = [axis.ravel() for axis in np.meshgrid(*axes, indexing="ij")]
    for signs in map("".join, product(operators, repeat=len(shape) - 1)):
        numbers, columns = grid, _columns_of(signs, len(grid[0]))
        if is_solved:
            solved = solved_for(grid[longest], columns, grid, longest)
            rows = np.flatnonzero((solved >= own.start) & (solved < own.stop))
            numbers = [each.take(rows) for each in grid]
            wanted, numbers[longest] = numbers[longest], solved.take(rows).astype(np.int32)
            found = values_of(_columns_of(signs, len(rows)), numbers)
            fits = found == wanted
        else:
            found = values_of(columns, numbers)
            fits = (found >= values.start) & (found < values.stop) & (found == np.floor(found))
        if fits.any():
            kept = [each[fits] for each in numbers]
            yield Batch(shape, signs, kept, found[fits].astype(np.int32))


def _columns_of(signs: Sequence[str], count: int) -> list[Column]:
    return [np.full(count, OPERATORS.index(sign), np.uint8) for sign in signs]
