"""Evaluates many expressions of one shape at once, with an array for each number and operator."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.uint8]  # Its values are indexes into DIGITS or OPERATORS.
Numbers = NDArray[np.int32]

PLUS, MINUS, TIMES, OVER = range(4)


def are_redundant(operators: Sequence[Column], numbers: Sequence[Numbers]) -> NDArray[np.bool_]:
    redundant = np.zeros(len(numbers[0]), dtype=np.bool_)
    for operator, before, after in zip(operators, numbers, numbers[1:], strict=False):
        redundant |= (before == 0) & (operator != MINUS)
        redundant |= (after == 0) | (operator >= TIMES) & ((before == 1) | (after == 1))
    return redundant


def values_of(operators: Sequence[Column], numbers: Sequence[Numbers]) -> NDArray[np.float64]:
    """Returns the value of each expression, which is inf or nan after a division by zero.

    For numbers this small, the float is whole exactly when the true value is.
    """
    # The value so far is (total + term) / divisor. With at most 9 digits, all fit in 32 bits.
    total = np.zeros(len(numbers[0]), dtype=np.int32)
    term, divisor = numbers[0], total + 1
    for operator, number in zip(operators, numbers[1:], strict=True):
        plus, minus, times, over = (operator == each for each in (PLUS, MINUS, TIMES, OVER))
        scale = over * (number - 1) + 1
        total = total * scale + (plus | minus) * term
        term = over * term + number * (times * term + plus * divisor - minus * divisor)
        divisor = divisor * scale
    with np.errstate(divide="ignore", invalid="ignore"):
        return (total + term) / divisor


def solved_for(
    target: int | Numbers, operators: list[Column], numbers: list[Numbers], which: int
) -> NDArray[np.float64]:
    """Returns what number `which` must be, rounded, for each expression to equal the target.

    The value is linear in that number, or in its reciprocal, so two evaluations determine it.
    """
    at_one, at_two = (
        values_of(operators, [*numbers[:which], np.full_like(numbers[0], x), *numbers[which + 1 :]])
        for x in (1, 2)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        steps = (target - at_one) / (at_two - at_one)
        is_divisor = operators[which - 1] == OVER if which else False
        return np.where(is_divisor, 2 / (2 - steps), 1 + steps).round()
