"""Shapes of secrets. A shape lists the lengths of the numbers, so 22*31-75 has (2, 2, 2)."""

import re
from functools import cache
from itertools import product

from puzzlehall.algeble.expressions import DIGITS, OPERATORS, SECRET_DIGITS

Shape = tuple[int, ...]

# No operators bring numbers of these sizes to a result from 100 to 999.
_BARREN = {(3, 4), (2, 1, 4)}


@cache
def shapes_of(length: int) -> tuple[Shape, ...]:
    """Returns every shape that a secret of this length can have."""
    return tuple(
        shape
        for numbers in range(2, (length + 1) // 2 + 1)
        for shape in product(range(1, SECRET_DIGITS + 1), repeat=numbers)
        if sum(shape) + numbers - 1 == length and shape not in _BARREN
    )


def shape_of(text: str) -> Shape:
    return tuple(map(len, re.findall("[0-9]+", text)))


def alphabets_of(shape: Shape) -> list[str]:
    """Returns, for each place in the shape, the characters that may stand there."""
    alphabets: list[str] = []
    for size in shape:
        alphabets += [OPERATORS, DIGITS if size == 1 else DIGITS[1:], *[DIGITS] * (size - 1)]
    return alphabets[1:]
