"""The solver's answer: which secrets and results fit a game's clues, and what to try next."""

from collections.abc import Sequence
from functools import cached_property

from puzzlehall.algeble.clues import Clue
from puzzlehall.algeble.errors import Contradiction
from puzzlehall.algeble.expressions import RESULTS, check_target
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.solver.census import census_of, likelihood_of
from puzzlehall.algeble.solver.entries import best_entry
from puzzlehall.algeble.solver.sample import Sample, unpacked

_EXAMPLES = 5


class Solution:
    """The secrets and results that fit a game's clues, with exact counts and odds.

    Making one raises Contradiction if no secret fits.
    """

    def __init__(self, settings: Settings, clues: Sequence[Clue], draws: int = 2000) -> None:
        self._settings, self._census = settings, census_of(settings, clues, draws)
        if not self.expressions:
            rounds = range(1, len(clues))
            first = (n for n in rounds if not census_of(settings, clues[:n], draws).secrets)
            raise Contradiction(next(first, len(clues)))

    @property
    def expressions(self) -> int:
        """The number of secrets that fit."""
        return self._census.secrets

    @cached_property
    def odds(self) -> dict[int, float]:
        """The chance of each result that fits, likeliest first, assuming a generated secret."""
        odds = self._census.odds.tolist()
        return {n: odds[n] for n in sorted(RESULTS, key=lambda n: -odds[n]) if odds[n]}

    @property
    def results(self) -> int:
        """The number of results that fit."""
        return len(self.odds)

    @property
    def result(self) -> int | None:
        """The result if only one fits, and otherwise None."""
        return next(iter(self.odds)) if self.results == 1 else None

    @property
    def examples(self) -> list[str]:
        """A few of the secrets that fit."""
        texts = self._census.sample.thinned(_EXAMPLES).texts.tolist()
        return [unpacked(text, self._settings.length) for text in texts]

    def suggestion(self, target: int) -> str:
        """Returns an entry that equals the target, chosen to tell the remaining results apart."""
        check_target(target)
        length, redundant = self._settings.length, self._settings.redundant_entries
        return unpacked(best_entry(target, self.sample_at(target), length, redundant), length)

    def results_at(self, target: int | None) -> list[int]:
        """Returns the results that fit, without those that the next round's target rules out."""
        likelihood = likelihood_of([target] if target else [], self._settings)
        return [result for result in self.odds if likelihood[result]]

    def sample_at(self, target: int) -> Sample:
        """Returns a sample of the secrets that fit, without those that this target rules out.

        If the target rules out all of them, the whole sample is returned.
        """
        sample = self._census.sample
        is_left = likelihood_of([target], self._settings).take(sample.results) > 0
        return sample.where(is_left) if is_left.any() else sample
