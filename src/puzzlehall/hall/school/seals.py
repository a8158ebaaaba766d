"""What the rest of the hall must keep from a pupil, or from anyone, because of a test."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from puzzlehall.hall.models import Assignment, Play, Player, Task
from puzzlehall.hall.terms import pupil_of


def open_tests() -> QuerySet[Assignment]:
    now = timezone.now()
    tests = Assignment.objects.filter(is_test=True, is_draft=False, opens_at__lte=now)
    return tests.filter(Q(closes_at=None) | Q(closes_at__gt=now))


def has_open_test(player: Player | None) -> bool:
    pupil = pupil_of(player)
    return bool(pupil and open_tests().filter(klass=pupil.klass_id).exists())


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
    tasks = Task.objects.filter(assignment__in=tests, game=game)
    played = Play.objects.filter(whose, attempt__assignment__in=tests, game=game)
    return {key for rows in (tasks, played) for key in rows.values_list("puzzle_key", flat=True)}
