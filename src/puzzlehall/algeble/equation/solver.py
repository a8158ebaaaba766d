"""What the coach's worker does for Equation."""

from collections.abc import Sequence

import numpy as np

from puzzlehall.algeble import tables
from puzzlehall.algeble.clues import Try
from puzzlehall.algeble.coach import Review, Round
from puzzlehall.algeble.equation.coach import Advice
from puzzlehall.algeble.equation.secrets import all_candidates
from puzzlehall.algeble.equation.settings import EquationSettings
from puzzlehall.algeble.equation.tries import commutes
from puzzlehall.algeble.exact import Candidates, best_of, scored

_RIVALS = 500  # The solver tries this many secrets that fit, and as many others.


class Solver:
    def __init__(self, settings: EquationSettings) -> None:
        self.settings = settings
        self.start = all_candidates(settings.length, settings.commuting)

    def candidates(self, clues: Sequence[Try]) -> Candidates:
        """Returns the secrets that fit the clues of a game that is still open."""
        left = self.start
        for clue in clues:
            left = self._after(clue, left, has_won=False)
        return left

    def suggestion(self, left: Candidates, tries_left: int) -> str:
        """Returns a good try. It is one that could win, unless another tells more and may do."""
        entries = left.texts(_RIVALS)
        if self.settings.mode == "classic" and tries_left > 1 and left.results > 2:
            entries += self.start.texts(_RIVALS)
        return best_of(entries, left)

    def advice(self, clues: Sequence[Try], tries_left: int) -> Advice:
        left = self.candidates(clues)
        certain = list(left.certain_places().items())
        return Advice(left.results, certain, self.suggestion(left, tries_left))

    def review(self, clues: Sequence[Try], secret: str) -> Review:
        left, rounds = self.start, []
        for number, clue in enumerate(clues):
            has_won = self._wins(clue.entry, secret)
            before, left = left, self._after(clue, left, has_won=has_won)
            if before.results == 1 or self.settings.mode == "one-try":
                rounds.append(Round(left.secrets, left.results))
            else:
                rival = self.suggestion(before, self.settings.tries - number)
                rounds.append(scored(*clue, rival, before, left))
        odds = left.odds_of(left.answers[tables.index_of(left.table, secret)])
        return Review(self.start.secrets, self.start.results, rounds, odds)

    def _wins(self, entry: str, secret: str) -> bool:
        return commutes(entry, secret) if self.settings.commuting else entry == secret

    def _after(self, clue: Try, left: Candidates, *, has_won: bool) -> Candidates:
        """Keeps the secrets that give these marks, and that the try would win or miss as it did."""
        left = left.fitting(*clue)
        codes = np.sort(np.frombuffer(clue.entry.encode(), np.uint8))
        wins = (np.sort(left.table, axis=0) == codes[:, None]).all(axis=0)
        for index in np.flatnonzero(wins).tolist():  # These have the entry's own characters.
            wins[index] = self._wins(clue.entry, tables.text_at(left.table, index))
        return left.where(wins == has_won)
