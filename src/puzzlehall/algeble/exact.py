"""The coach's sums for a game whose secrets are all listed. Counts and scores are exact."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlehall.algeble.clues import ABSENT, RIGHT
from puzzlehall.algeble.coach import Round, skill_of
from puzzlehall.algeble.tables import Table, text_at, texts_in
from puzzlehall.chance import Stream

Floats = NDArray[np.float64]
Codes = NDArray[np.int64]

# Each trial scores the entries against at most a number of secrets, and keeps a number of the best.
_TRIALS = ((500, 30), (10_000, 1))


class Candidates(NamedTuple):
    """Secrets that are still possible. Those with the same answer are won in the same way."""

    table: Table
    answers: Codes
    weights: Floats

    @property
    def secrets(self) -> int:
        return len(self.answers)

    @property
    def results(self) -> int:
        return len(np.unique(self.answers))

    def where(self, kept: NDArray[Any]) -> "Candidates":
        return Candidates(self.table[:, kept], self.answers[kept], self.weights[kept])

    def fitting(self, entry: str, marks: str) -> "Candidates":
        return self.where(codes_of(entry, self.table) == code_for(entry, marks))

    def thinned(self, count: int) -> "Candidates":
        """Returns them all, or `count` draws from them if there are more than that."""
        if self.secrets <= count:
            return self
        drawn = self.where(drawn_by(self.weights.cumsum(), Stream(0, "thinned"), count))
        return drawn._replace(weights=np.ones(count))

    def texts(self, most: int) -> list[str]:
        return list(dict.fromkeys(texts_in(self.thinned(most).table)))

    def odds_of(self, answer: int) -> float:
        return float(self.weights[self.answers == answer].sum() / self.weights.sum())

    def certain_places(self) -> dict[int, str]:
        """Returns the character at each place, from 0, on which all the secrets agree."""
        agree = (self.table == self.table[:, :1]).all(axis=1)
        return {at: char for at, char in enumerate(text_at(self.table, 0)) if agree[at]}


def drawn_by(totals: Floats, stream: Stream, count: int) -> NDArray[np.intp]:
    """Draws indexes into weights, which are given as their running totals."""
    shares = (stream.words(count) >> np.uint64(12)) / 2**52
    return np.asarray(totals.searchsorted(shares * totals[-1], side="right"), np.intp)


def codes_of(entry: str, table: Table) -> Codes:
    """Returns a code for the entry's marks against each secret. Equal marks have equal codes."""
    copies = {char: (table == ord(char)).sum(axis=0, dtype=np.uint8) for char in set(entry)}
    codes = np.zeros(table.shape[1], np.int64)
    for place, char in enumerate(entry):
        codes <<= 2
        codes += 2 * (table[place] == ord(char)).view(np.uint8) + (
            copies[char] > entry[:place].count(char)
        )
    return codes


def code_for(entry: str, marks: str) -> int:
    found = [char for char, mark in zip(entry, marks, strict=True) if mark != ABSENT]
    code = 0
    for place, (char, mark) in enumerate(zip(entry, marks, strict=True)):
        code = 4 * code + 2 * (mark == RIGHT) + (found.count(char) > entry[:place].count(char))
    return code


def best_of(entries: Sequence[str], left: Candidates) -> str:
    """Returns the entry that is expected to tell most about the answer. The first wins a tie."""
    for most, staying in _TRIALS:
        judges = left.thinned(most)
        doubts = [round(_expected_doubt(entry, judges), 9) for entry in entries]
        entries = [entries[at] for at in sorted(np.argsort(doubts, kind="stable")[:staying])]
    return entries[0]


def scored(entry: str, marks: str, rival: str, before: Candidates, after: Candidates) -> Round:
    """Scores an entry against the solver's `rival`, given the candidates before and after it."""
    doubt = float(_doubts(np.zeros(before.secrets, np.int64), before)[2][0])
    codes, shares, doubts = _doubts(codes_of(entry, before.table), before)
    own = round(doubt - float(shares @ doubts), 9)
    best = round(doubt - _expected_doubt(rival, before), 9)
    doubts = doubts.round(6)
    luck = round(
        50 + 50 * float(shares @ np.sign(doubts - doubts[codes == code_for(entry, marks)]))
    )
    suggestion = entry if own >= best else rival
    return Round(after.secrets, after.results, suggestion, skill_of(own, best), luck)


def _expected_doubt(entry: str, left: Candidates) -> float:
    _codes, shares, doubts = _doubts(codes_of(entry, left.table), left)
    return float(shares @ doubts)


def _doubts(codes: Codes, left: Candidates) -> tuple[Codes, Floats, Floats]:
    """Returns each code that occurs, its chance, and the bits of doubt that it leaves."""
    pairs, pair_of = np.unique(codes << 32 | left.answers, return_inverse=True)
    chances = np.bincount(pair_of, left.weights) / left.weights.sum()
    distinct, group_of = np.unique(pairs >> 32, return_inverse=True)
    shares = np.bincount(group_of, chances).astype(np.float64)
    within = chances / shares[group_of]
    return distinct, shares, -np.bincount(group_of, within * np.log2(within)).astype(np.float64)
