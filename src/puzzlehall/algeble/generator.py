"""Draws secrets that are balanced over shapes, digits and operators.

A draw picks a shape evenly, then fills it with weighted characters until they make a secret. So
within a shape, a secret is as likely as the product of its characters' weights. The weights are
fitted by scripts/fit_algeble_weights.py. Gameseeds depend on them, and on the order of the draws.
"""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from puzzlehall.algeble.columns import Column, Numbers, are_redundant, values_of
from puzzlehall.algeble.expressions import DIGITS, OPERATORS, RESULTS
from puzzlehall.algeble.shapes import Shape, shapes_of
from puzzlehall.chance import Stream

Weights = Mapping[str, int]  # The digits' weights add up to LOTS, and so do the operators'.

LOTS = 2**16
WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# Batches start small so that the first secret comes quickly. Their size does not affect which
# secrets are drawn.
_FIRST_BATCH, _LARGEST_BATCH = 1024, 32768


@cache
def weights_for(length: int, redundant: bool) -> Weights:
    tables = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    weights: Weights = tables["redundant" if redundant else "plain"][str(length)]
    return weights


def draw_secrets(length: int, seed: int, redundant: bool, weights: Weights) -> Iterator[str]:
    """Yields an endless series of secrets, which the seed and the weights determine."""
    digits, operators = (
        np.repeat(np.arange(len(chars), dtype=np.uint8), [weights[char] for char in chars])
        for chars in (DIGITS, OPERATORS)
    )
    sources = [
        _secrets_of(shape, seed, redundant, digits, operators) for shape in shapes_of(length)
    ]
    stream = Stream(seed, "shape")
    while True:
        yield next(stream.pick(sources))


def _secrets_of(
    shape: Shape, seed: int, redundant: bool, digits: Column, operators: Column
) -> Iterator[str]:
    stream = Stream(seed, "secret/" + "".join(map(str, shape)))
    is_operator = [place == 0 for size in shape for place in range(size + 1)][1:]
    tables = [operators if flag else digits for flag in is_operator]
    alphabets = [OPERATORS if flag else DIGITS for flag in is_operator]
    width = -(-len(tables) // 4)  # Each random word gives four characters, at 16 bits each.
    batch = _FIRST_BATCH
    while True:
        words = stream.words(batch * width).astype("<u8", copy=False)
        lots = words.view("<u2").reshape(batch, -1)
        columns = [table.take(lots[:, place]) for place, table in enumerate(tables)]
        found = _secrets_among(columns, shape, redundant)
        for row in zip(*(column[found].tolist() for column in columns), strict=True):
            yield "".join(map(str.__getitem__, alphabets, row))
        batch = min(2 * batch, _LARGEST_BATCH)


def _secrets_among(columns: list[Column], shape: Shape, redundant: bool) -> NDArray[np.intp]:
    """Returns the indexes of the candidates that `check_secret` would accept."""
    places = iter(columns)
    legal = np.ones(len(columns[0]), dtype=np.bool_)
    operators: list[Column] = []
    numbers: list[Numbers] = []
    for size in shape:
        if numbers:
            operators.append(next(places))
        number = next(places).astype(np.int32)
        if size > 1:
            legal &= number != 0
        for _ in range(size - 1):
            number = number * 10 + next(places)
        numbers.append(number)

    kept = np.flatnonzero(legal if redundant else legal & ~are_redundant(operators, numbers))
    value = values_of([each.take(kept) for each in operators], [n.take(kept) for n in numbers])
    fits = (value >= RESULTS[0]) & (value <= RESULTS[-1]) & (value == np.floor(value))
    return kept.compress(fits)
