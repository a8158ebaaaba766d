"""What the coach's worker does for Junior."""

from collections.abc import Sequence

import numpy as np

from puzzlehall.algeble.clues import Clue
from puzzlehall.algeble.coach import JuniorAdvice, Review, Round
from puzzlehall.algeble.exact import Candidates, best_of, scored
from puzzlehall.algeble.expressions import DIGITS
from puzzlehall.algeble.junior.puzzles import targets_for
from puzzlehall.algeble.junior.secrets import all_secrets, results_of
from puzzlehall.algeble.junior.settings import JuniorSettings

_RIVALS = 1000  # The solver chooses among at most this many entries.


def candidates(settings: JuniorSettings, clues: Sequence[Clue], target: int | None) -> Candidates:
    """Returns the secrets that fit the clues, and the next round's target if there is one."""
    left = all_secrets(settings.length, settings.operators)
    for number, clue in enumerate(clues):
        left = _given(clue.target, number, left, settings).fitting(clue.entry, clue.marks)
    return _given(target, len(clues), left, settings) if target else left


def suggestion(settings: JuniorSettings, left: Candidates, target: int) -> str:
    return best_of(_entries_for(target, settings).texts(_RIVALS), left)


def easy_entry(settings: JuniorSettings, target: int) -> str:
    """Returns an entry with few operators, the simplest that there are, and round steps."""

    def effort(entry: str) -> tuple[int, int]:
        costs = {"+": 2, "-": 3, "*": 4, "/": 6}
        steps = entry.lstrip(DIGITS)  # The first number may be any, since it is not worked with.
        return sum(costs.get(char, 0) for char in entry), len(steps.replace("0", ""))

    entries = _entries_for(target, settings)
    return min(entries.texts(entries.secrets), key=effort)


def advice_for(settings: JuniorSettings, clues: Sequence[Clue], target: int | None) -> JuniorAdvice:
    left = candidates(settings, clues, target)
    results = np.unique(left.answers).tolist()
    if not target:
        return JuniorAdvice(results)
    return JuniorAdvice(results, suggestion(settings, left, target), easy_entry(settings, target))


def review_of(settings: JuniorSettings, clues: Sequence[Clue], result: int) -> Review:
    start = left = all_secrets(settings.length, settings.operators)
    rounds = []
    for number, (target, entry, marks) in enumerate(clues):
        before = _given(target, number, left, settings)
        left = before.fitting(entry, marks)
        if before.results == 1:
            rounds.append(Round(left.secrets, left.results))
        else:
            rounds.append(scored(entry, marks, suggestion(settings, before, target), before, left))
    return Review(start.secrets, start.results, rounds, left.odds_of(result))


def _entries_for(target: int, settings: JuniorSettings) -> Candidates:
    secrets = all_secrets(settings.length, settings.operators)
    return secrets.where(secrets.answers == target)


def _given(target: int, earlier: int, left: Candidates, settings: JuniorSettings) -> Candidates:
    """Weighs each secret by its chance of drawing this target after `earlier` others."""
    results, chances = results_of(settings), np.zeros(settings.results.stop)
    for result in results:
        if target in (allowed := targets_for(result, results, settings)):
            chances[result] = 1 / (len(allowed) - earlier % len(allowed))
    weights = left.weights * chances[left.answers]
    return left._replace(weights=weights).where(weights > 0)
