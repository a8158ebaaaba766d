"""Draws one pupil's own variant of a task, and puzzles whose secrets do not repeat."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from puzzlehall import chance
from puzzlehall.algeble import gameseed, puzzles
from puzzlehall.algeble.game import GAME
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.shapes import shape_of
from puzzlehall.hall import plugins
from puzzlehall.hall.models import Play, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school import embargo
from puzzlehall.hall.school.assignments import new_task
from puzzlehall.rules import as_json

AnySettings = TypeVar("AnySettings")

_DRAWS = 50  # The shortest games have few secrets, so a repeat may be unavoidable.


def draw(task: Task, met: Sequence[Play]) -> Deal[Settings]:
    """Draws one of the teacher's equations that the pupil has not met.

    If there is none, it generates a secret with its operators in the same places as the task's.
    """
    settings = GAME.read_settings(task.settings)
    seeds = iter(lambda: chance.new_seed(gameseed.SEEDS), None)
    if unmet := left_in_pool(task, known_secrets(task, met)):
        return Deal(*puzzles.from_list(settings, unmet, next(seeds)))
    shape = shape_of(secret_of(task))
    seed = next(each for each in seeds if puzzles.shape_for(settings.length, each) == shape)
    return Deal(replace(settings, listed=False), seed)


def known_secrets(task: Task, met: Sequence[Play]) -> set[str]:
    """Returns the secrets that a pupil has met, or will meet, in the task's assignment."""
    return {play.puzzle["secret"] for play in met} | set(
        map(secret_of, embargo.played_as_set(task))
    )


def left_in_pool(task: Task, known: set[str]) -> list[str]:
    return sorted(_clear_of_other_work(task, set(task.pool) - known))


def fresh_deal(game: str, settings: AnySettings, known: Collection[str]) -> Deal[AnySettings]:
    """Draws a puzzle whose secret is none of the known ones, if it can."""
    rules = plugins.game(game).rules()
    for _draw in range(_DRAWS):
        seed = chance.new_seed(rules.seeds)
        if rules.deal(as_json(settings), seed)["secret"] not in known:
            break
    return Deal(settings, seed)


def fresh_tasks(game: str, settings: object, count: int, earlier: Sequence[Task]) -> list[Task]:
    """Returns tasks whose secrets differ from each other, and from those of the earlier tasks."""
    known, tasks = {secret_of(task) for task in earlier if task.game == game}, []
    for _each in range(count):
        tasks.append(new_task(game, fresh_deal(game, settings, known)))
        known.add(secret_of(tasks[-1]))
    return tasks


def secret_of(task: Task) -> str:
    rules = plugins.game(task.game).rules(task.rules_version)
    secret: str = rules.deal(task.settings, task.seed)["secret"]
    return secret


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
    clear = secrets.difference(map(secret_of, listed), pooled)
    return clear or (secrets if task.assignment.is_test else set())
