"""A puzzle like a task's own, and as hard, for one pupil."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from puzzlehall import chance
from puzzlehall.algeble import gameseed, puzzles
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.shapes import shape_of
from puzzlehall.blanks.examples import BlanksError
from puzzlehall.hall import exercises, games
from puzzlehall.hall.models import Play, Task
from puzzlehall.protocol import Json


def variant_of(task: Task, met: Sequence[Play]) -> tuple[Json, int]:
    """Its settings and seed. Where there is a choice, it is none that the pupil has `met`."""
    return _VARIERS.get(task.game, _reseeded)(
        task, [play for play in met if play.game == task.game]
    )


def _set_with(task: Task) -> list[Task]:
    """The tasks that the pupil plays as they are, whose answers a variant must not give away."""
    assignment = task.assignment
    return [] if assignment.is_varied else list(assignment.tasks.filter(game=task.game))


def _reseeded(task: Task, met: Sequence[Play]) -> tuple[Json, int]:
    return task.settings, chance.new_seed(games.newest(task.game).seeds)


def _same_shape(task: Task, met: Sequence[Play]) -> tuple[Json, int]:
    """The operators stand in the same places; or it is another of the teacher's, as long."""
    settings, seeds = Settings(**task.settings), iter(lambda: chance.new_seed(gameseed.SEEDS), None)
    besides = {play.puzzle["secret"] for play in met}
    besides |= {puzzles.puzzle_for(Settings(**t.settings), t.seed).secret for t in _set_with(task)}
    if unmet := sorted(set(task.pool) - besides):
        settings, seed = puzzles.from_list(settings, unmet, next(seeds))
        return asdict(settings), seed
    shape = shape_of(puzzles.puzzle_for(settings, task.seed).secret)
    generated = task.settings | {"listed": False}
    return generated, next(n for n in seeds if puzzles.shape_for(settings.length, n) == shape)


def _same_category(task: Task, met: Sequence[Play]) -> tuple[Json, int]:
    example, level = task.settings["example"], task.settings["level"]
    besides = [play.settings["example"]["id"] for play in met]
    besides += [each.settings["example"]["id"] for each in _set_with(task)]
    try:
        return exercises.draw_sharp(example["track"], task.pool[0], level, besides)
    except BlanksError:
        return task.settings, task.seed


_VARIERS: dict[str, Callable[[Task, Sequence[Play]], tuple[Json, int]]] = {
    "algeble": _same_shape,
    "blanks": _same_category,
}
