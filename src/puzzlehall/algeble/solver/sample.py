"""Weighted samples of secrets, which stand in for all the secrets that still fit."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlehall.algeble.expressions import CHARACTERS
from puzzlehall.algeble.solver.parts import Floats, Ints

# Each text is packed into four bits for each place, which index CHARACTERS.
Texts = NDArray[np.int64]


class Sample(NamedTuple):
    texts: Texts
    results: Ints
    weights: Floats

    def thinned(self, most: int) -> "Sample":
        """Returns at most `most` of the secrets, chosen by weight, with the same total weight."""
        if len(self.texts) <= most:
            return self
        totals = self.weights.cumsum()
        step = totals[-1] / most
        rows, copies = np.unique(
            totals.searchsorted((np.arange(most) + 0.5) * step), return_counts=True
        )
        return Sample(self.texts.take(rows), self.results.take(rows), copies * step)

    def where(self, chosen: NDArray[np.bool_] | Ints) -> "Sample":
        return Sample._make(column[chosen] for column in self)


def together(samples: Iterable[Sample]) -> Sample:
    nothing = np.zeros(0, np.int64), np.zeros(0, np.intp), np.zeros(0)
    return Sample._make(map(np.concatenate, zip(nothing, *samples, strict=True)))


def packed(texts: Iterable[str]) -> Texts:
    codes = (sum(CHARACTERS.index(c) << 4 * place for place, c in enumerate(t)) for t in texts)
    return np.fromiter(codes, np.int64)


def unpacked(text: int, length: int) -> str:
    return "".join(CHARACTERS[text >> 4 * place & 15] for place in range(length))


def characters_of(texts: Texts, length: int) -> NDArray[np.uint8]:
    """Unpacks texts into indexes into CHARACTERS, with a row per place and a column per text."""
    return (texts >> 4 * np.arange(length)[:, None] & 15).astype(np.uint8)
