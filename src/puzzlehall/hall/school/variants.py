"""A puzzle like a task's own, and as hard, for one pupil."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict

from puzzlehall import chance
from puzzlehall.algeble import gameseed, puzzles
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.shapes import shape_of
from puzzlehall.blanks.examples import BlanksError
from puzzlehall.hall import exercises, games
from puzzlehall.hall.models import Play, Player, Task
from puzzlehall.hall.school import seals
from puzzlehall.protocol import Json


def variant_of(task: Task, met: Sequence[Play], player: Player | None = None) -> tuple[Json, int]:
    """Its settings and seed. Where there is a choice, it is none that the pupil has `met`."""
    return _VARIERS.get(task.game, _reseeded)(
        task, [play for play in met if play.game == task.game], player
    )


def _set_with(task: Task) -> list[Task]:
    """The tasks that the pupil plays as they are, whose answers a variant must not give away."""
    assignment = task.assignment
    return [] if assignment.is_varied else list(assignment.tasks.filter(game=task.game))


def _reseeded(task: Task, met: Sequence[Play], player: Player | None) -> tuple[Json, int]:
    return task.settings, chance.new_seed(games.newest(task.game).seeds)


def _secrets_of(tasks: Iterable[Task]) -> set[str]:
    return {puzzles.puzzle_for(Settings(**each.settings), each.seed).secret for each in tasks}


def _same_shape(task: Task, met: Sequence[Play], player: Player | None) -> tuple[Json, int]:
    """The operators stand in the same places; or it is another of the teacher's, as long."""
    settings, seeds = Settings(**task.settings), iter(lambda: chance.new_seed(gameseed.SEEDS), None)
    besides = {play.puzzle["secret"] for play in met} | _secrets_of(_set_with(task))
    if unmet := _clear_of_other_work(task, set(task.pool) - besides):
        settings, seed = puzzles.from_list(settings, sorted(unmet), next(seeds))
        return asdict(settings), seed
    shape = shape_of(puzzles.puzzle_for(settings, task.seed).secret)
    generated = task.settings | {"listed": False}
    return generated, next(n for n in seeds if puzzles.shape_for(settings.length, n) == shape)


def _clear_of_other_work(task: Task, secrets: set[str]) -> set[str]:
    """A test that the teacher has made only of practised equations still draws on them."""
    if not secrets:
        return secrets
    others = Task.objects.filter(
        assignment__in=seals.other_kind_of(task.assignment), game=task.game
    )
    listed = [each for each in others.select_related("assignment") if each.pool]
    pooled = {secret for each in listed if each.assignment.is_varied for secret in each.pool}
    clear = secrets - _secrets_of(listed) - pooled
    return clear or (secrets if task.assignment.is_test else set())


def _same_category(task: Task, met: Sequence[Play], player: Player | None) -> tuple[Json, int]:
    example, level = task.settings["example"], task.settings["level"]
    besides = [play.settings["example"]["id"] for play in met]
    besides += [each.settings["example"]["id"] for each in _set_with(task)]
    try:
        choice = example["track"], task.pool[0], level
        return exercises.draw_for_class(task.assignment, choice, besides, player)
    except BlanksError:
        return task.settings, task.seed


_VARIERS: dict[str, Callable[[Task, Sequence[Play], Player | None], tuple[Json, int]]] = {
    "algeble": _same_shape,
    "blanks": _same_category,
}
