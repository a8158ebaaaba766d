"""Every secret of Equation. All those of one length are equally likely."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from puzzlehall.algeble import tables
from puzzlehall.algeble.equation.tries import commutes
from puzzlehall.algeble.exact import Candidates, codes_of
from puzzlehall.algeble.expressions import OPERATORS
from puzzlehall.chance import Stream, words_at


@cache
def all_secrets(length: int) -> tables.Table:
    return np.hstack([_table_of(batch, length) for batch in _batches(length)])


def all_candidates(length: int, commuting: bool) -> Candidates:
    """Returns the secrets. With `commuting`, those that differ only in order share an answer."""
    batches = list(_batches(length))
    table = np.hstack([_table_of(batch, length) for batch in batches])
    answers = np.arange(table.shape[1])
    if commuting:
        hashes = np.concatenate([_unordered_hashes(batch) for batch in batches])
        answers = np.unique(hashes, return_inverse=True)[1]
    return Candidates(table, answers, np.ones(len(answers)))


def secret_for(length: int, seed: int) -> str:
    table = all_secrets(length)
    return tables.text_at(table, seed % table.shape[1])


def each_secret(length: int) -> Iterator[str]:
    table = all_secrets(length)
    return (tables.text_at(table, index) for index in range(table.shape[1]))


def draw_secrets(length: int, seed: int) -> Iterator[str]:
    stream = Stream(seed, "equations")
    while True:
        yield secret_for(length, stream.word())


def one_try_for(length: int, seed: int) -> tuple[str, str]:
    """Returns a secret, and an equation whose marks against it fit no other secret."""
    table, stream = all_secrets(length), Stream(seed, "one-try")
    while True:
        given = secret_for(length, stream.word())
        codes = codes_of(given, table)
        alone = np.flatnonzero(np.bincount(codes)[codes] == 1)
        secret = tables.text_at(table, stream.pick(alone.tolist()))
        in_place = sum(one == other for one, other in zip(secret, given, strict=True))
        if in_place <= length // 2 and not commutes(given, secret):
            return secret, given


def _batches(length: int) -> Iterator[tables.Batch]:
    for digits in range(1, length // 2):  # A result has fewer digits than the left side is long.
        results = tables.numbers_with(digits, lowest=0)
        yield from tables.batches_of(length - 1 - digits, results, OPERATORS, lowest=1)


def _table_of(batch: tables.Batch, length: int) -> tables.Table:
    left = batch.table
    right = tables.digits_of(batch.values, length - 1 - len(left))
    return np.vstack([left, tables.row_of("=", left.shape[1]), right])


def _unordered_hashes(batch: tables.Batch) -> NDArray[np.uint64]:
    """Returns a hash of each left side, made of sums so that order does not affect it."""
    terms: list[tuple[str, NDArray[np.uint64]]] = []
    for sign, number in zip(f"+{batch.signs}", batch.numbers, strict=True):
        factor = words_at(sign == "/", number.astype(np.uint64))
        if sign in "+-":
            terms.append((sign, factor))
        else:
            terms[-1] = terms[-1][0], terms[-1][1] + factor
    hashes: NDArray[np.uint64] = np.sum([words_at(ord(sign), term) for sign, term in terms], axis=0)
    return hashes
