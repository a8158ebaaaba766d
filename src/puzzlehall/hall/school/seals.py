"""What the rest of the hall must keep from a pupil, or from anyone, because of a test."""

from django.db.models import Q, QuerySet

from puzzlehall.hall import plays
from puzzlehall.hall.models import Assignment, Player, Task
from puzzlehall.hall.terms import open_tests, pupil_of


def sealed_from(player: Player | None, game: str) -> set[str]:
    """The keys of the puzzles in a pupil's tests, until their answers are released."""
    if not (pupil := pupil_of(player)):
        return set()
    tests = Assignment.objects.filter(klass=pupil.klass_id, is_test=True, is_released=False)
    return _keys_in(tests, game, Q(player=player))


def sealed_from_all(game: str) -> set[str]:
    """The keys of the puzzles in all open tests: signing out must not help a pupil."""
    return _keys_in(open_tests(), game, Q())


def _keys_in(tests: QuerySet[Assignment], game: str, whose: Q) -> set[str]:
    if not (pks := list(tests.values_list("pk", flat=True))):
        return set()
    tasks = Task.objects.filter(assignment__in=pks, game=game)
    played = plays.set_by(*pks).filter(whose, game=game)
    return {key for rows in (tasks, played) for key in rows.values_list("puzzle_key", flat=True)}
