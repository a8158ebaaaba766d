"""Draws one pupil's own variant of a task."""

from collections.abc import Sequence
from dataclasses import replace

from puzzlehall import chance
from puzzlehall.algeble import gameseed, puzzles
from puzzlehall.algeble.game import GAME
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.shapes import shape_of
from puzzlehall.hall.models import Play, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school import embargo


def draw(task: Task, met: Sequence[Play]) -> Deal[Settings]:
    """Draws one of the teacher's equations that the pupil has not met.

    If there is none, it generates a secret with its operators in the same places as the task's.
    """
    settings = GAME.read_settings(task.settings)
    seeds = iter(lambda: chance.new_seed(gameseed.SEEDS), None)
    besides = {GAME.read_puzzle(play.puzzle).secret for play in met}
    besides.update(map(_secret_of, embargo.played_as_set(task)))
    if unmet := _clear_of_other_work(task, set(task.pool) - besides):
        return Deal(*puzzles.from_list(settings, sorted(unmet), next(seeds)))
    shape = shape_of(_secret_of(task))
    seed = next(each for each in seeds if puzzles.shape_for(settings.length, each) == shape)
    return Deal(replace(settings, listed=False), seed)


def _secret_of(task: Task) -> str:
    return puzzles.puzzle_for(GAME.read_settings(task.settings), task.seed).secret


def _clear_of_other_work(task: Task, secrets: set[str]) -> set[str]:
    """Leaves out the secrets that would make a class's tests and its practice overlap.

    A test that the teacher has made only of practised equations still draws on them.
    """
    if not secrets:
        return secrets
    others = Task.objects.filter(
        assignment__in=embargo.other_kind_of(task.assignment), game=task.game
    )
    listed = [each for each in others.select_related("assignment") if each.pool]
    pooled = {secret for each in listed if each.assignment.is_varied for secret in each.pool}
    clear = secrets.difference(map(_secret_of, listed), pooled)
    return clear or (secrets if task.assignment.is_test else set())
