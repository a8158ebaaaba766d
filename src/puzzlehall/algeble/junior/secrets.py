"""Every Junior secret, with the weights that balance their shapes, digits and operators."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from puzzlehall.algeble import tables
from puzzlehall.algeble.columns import are_redundant
from puzzlehall.algeble.exact import Candidates, Codes, Floats, drawn_by
from puzzlehall.algeble.expressions import CHARACTERS, DIGITS
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.chance import Stream

_STEPS = 100
_LIMIT = 16  # Weights stay within this factor of 1, since some settings allow no even balance.
_BITS = 3  # These hold the number of copies of one character.


@lru_cache(maxsize=8)
def all_secrets(length: int, operators: str) -> Candidates:
    """Returns the secrets with their results and chances. They are also the valid entries."""
    parts, results, shapes = [], [], []
    numbered: dict[tuple[int, ...], int] = {}
    for batch in tables.batches_of(length, JuniorSettings.results, operators, lowest=0):
        kept = ~are_redundant(batch.operators, batch.numbers)
        if kept.any():
            parts.append(batch.table[:, kept])
            results.append(batch.values[kept].astype(np.int64))
            shapes.append(np.full(kept.sum(), numbered.setdefault(batch.shape, len(numbered))))
    table = np.hstack(parts)
    return Candidates(table, np.concatenate(results), _balanced(table, np.concatenate(shapes)))


def draw_secrets(settings: JuniorSettings, seed: int) -> Iterator[str]:
    """Yields secrets endlessly. The first is the secret of the game that has this seed."""
    secrets, stream = all_secrets(settings.length, settings.operators), Stream(seed, "junior")
    totals = secrets.weights.cumsum()
    while True:
        for index in drawn_by(totals, stream, 256):
            yield tables.text_at(secrets.table, index)


def results_of(settings: JuniorSettings) -> list[int]:
    """Returns the numbers that can be made under these settings."""
    counts = np.bincount(all_secrets(settings.length, settings.operators).answers)
    return [int(result) for result in np.flatnonzero(counts)]


def _balanced(table: tables.Table, shapes: Codes) -> Floats:
    """Returns each secret's chance, by iterative proportional fitting of a weight a character."""
    # Secrets with the same shape and the same characters weigh the same, so each kind is one row.
    units = np.zeros(128, np.int64)
    units[list(CHARACTERS.encode())] = 1 << _BITS * np.arange(len(CHARACTERS))
    keys = shapes << _BITS * len(CHARACTERS)
    for row in table:
        keys += units[row]
    kinds, kind_of, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    shape_of = kinds >> _BITS * len(CHARACTERS)
    copies = (kinds >> _BITS * np.arange(len(CHARACTERS))[:, None] & 2**_BITS - 1).astype(float)
    is_digit, occurs = np.arange(len(CHARACTERS)) < len(DIGITS), copies.any(axis=1)

    def chances(logs: Floats) -> Floats:
        weights = np.exp(np.einsum("c,ck->k", logs, copies))
        each: Floats = weights / np.bincount(shape_of, weights * sizes)[shape_of]
        return each

    logs = np.zeros(len(CHARACTERS))
    for _step in range(_STEPS):
        shares = np.einsum("ck,k->c", copies, chances(logs) * sizes)
        for group in (is_digit & occurs, ~is_digit & occurs):
            logs[group] += np.log(shares[group].mean() / shares[group]) / 2
        logs = logs.clip(-np.log(_LIMIT), np.log(_LIMIT))
    return chances(logs.round(3))[kind_of]  # Rounding hides the differences between processors.
