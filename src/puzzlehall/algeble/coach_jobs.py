"""What the coach's worker does."""

from collections.abc import Sequence

import numpy as np

from puzzlehall.algeble.clues import Clue
from puzzlehall.algeble.coach import (
    AdviseJunior,
    ListResults,
    Review,
    ReviewGame,
    ReviewJunior,
    Round,
    SuggestEntry,
    skill_of,
)
from puzzlehall.algeble.equation.coach import AdviseEquation, ReviewEquation
from puzzlehall.algeble.equation.solver import Solver
from puzzlehall.algeble.junior import solver as junior
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.solver.entries import JUDGES, best_entry, doubt_in, information_of, marks_of
from puzzlehall.algeble.solver.sample import Sample, packed, together, unpacked
from puzzlehall.algeble.solver.solution import Solution
from puzzlehall.algeble.together import CountSecrets, MachineEntry, RateEntries
from puzzlehall.workers import job_handler

_DRAWS = 20_000  # to tell good luck from great luck in the first round


@job_handler
def work(
    job: ReviewGame
    | SuggestEntry
    | ListResults
    | ReviewJunior
    | AdviseJunior
    | ReviewEquation
    | AdviseEquation
    | RateEntries
    | CountSecrets
    | MachineEntry,
) -> object:
    match job:
        case ReviewGame():
            return review_of(job.settings, job.clues, job.secret, job.result)
        case SuggestEntry():
            return Solution(job.settings, job.clues).suggestion(job.target)
        case ListResults():
            return Solution(job.settings, job.clues).results_at(job.target)
        case ReviewJunior():
            return junior.review_of(job.settings, job.clues, job.result)
        case AdviseJunior():
            return junior.advice_for(job.settings, job.clues, job.target)
        case ReviewEquation():
            return Solver(job.settings).review(job.clues, job.secret)
        case AdviseEquation():
            return Solver(job.settings).advice(job.clues, job.tries_left)
        case RateEntries():
            return _ratings(job)
        case CountSecrets():
            return Solution(job.settings, job.clues).expressions
        case MachineEntry():
            return _best_at_secrets(job.settings, job.clues, job.target)[0]


def _best_at_secrets(settings: Settings, clues: Sequence[Clue], target: int) -> tuple[str, Sample]:
    """Returns the entry that best tells the secrets apart, and the sample that judged it."""
    sample = Solution(settings, clues).sample_at(target).thinned(JUDGES)
    sample = sample._replace(results=np.arange(len(sample.texts)))  # Each counts as its own result.
    entry = best_entry(target, sample, settings.length, settings.redundant_entries)
    return unpacked(entry, settings.length), sample


def _ratings(job: RateEntries) -> list[int]:
    best, sample = _best_at_secrets(job.settings, job.clues, job.target)
    most, *bits = information_of(packed([best, *job.entries]), sample, len(best)).round(9).tolist()
    return [skill_of(each, most) for each in bits]


def review_of(settings: Settings, clues: Sequence[Clue], secret: str, result: int) -> Review:
    start = before = Solution(settings, [])
    rounds = []
    for number, (target, entry, _marks) in enumerate(clues, start=1):
        after = Solution(settings, clues[:number])
        if before.result:
            rounds.append(Round(after.expressions, after.results))
        else:
            sample, suggestion = before.sample_at(target), before.suggestion(target)
            rivals, judges = packed([entry, suggestion]), sample.thinned(JUDGES)
            own, best = information_of(rivals, judges, len(entry)).round(9)
            if own >= best:
                suggestion = entry
            skill = skill_of(own, best)
            if number == 1:
                sample = Solution(settings, [], draws=_DRAWS).sample_at(target)
            luck = _luck_of(entry, sample, secret, result)
            rounds.append(Round(after.expressions, after.results, suggestion, skill, luck))
        before = after
    return Review(start.expressions, start.results, rounds, before.odds[result])


def _luck_of(entry: str, sample: Sample, secret: str, result: int) -> int:
    """The chance of marks that leave more doubt about the result, and half that of as much."""
    truth = Sample(packed([secret]), np.array([result]), sample.weights.min(keepdims=True) / 1000)
    sample = together([sample, truth])
    [marks] = marks_of(packed([entry]), sample.texts, len(entry))
    doubts = np.zeros(len(marks))
    for each in set(marks.tolist()):
        doubts[marks == each] = round(doubt_in(sample.where(marks == each)), 6)
    return round(50 + 50 * float(np.average(np.sign(doubts - doubts[-1]), weights=sample.weights)))
