"""The terms on which a puzzle is played: freely, as a day's puzzle, or for a teacher."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from puzzlehall.hall.models import Assignment, Attempt, Play, Player, Pupil

FREE = Q(day__isnull=True, attempt__isnull=True)

_BEYOND_ANY_GRACE = timedelta(days=1)


@dataclass(frozen=True)
class Terms:
    hints: bool = True
    public: bool = True  # its gameseed, link and replay may be passed on
    counts: bool = True  # if it is ranked, and ends now
    answer: bool | None = None  # whether it is shown; None leaves that to the game
    deadline: datetime | None = None


FOR_TEACHERS = Terms(hints=False, public=False, answer=True)


def is_free(play: Play) -> bool:
    return play.day is None and play.attempt_id is None


def terms_of(play: Play) -> Terms:
    if play.day:
        # Once its day is over, anyone can see the answers, so a late finish cannot count.
        is_over = play.day < timezone.localdate()
        return Terms(public=is_over, counts=not is_over)
    if not (attempt := play.attempt):
        return Terms()
    assignment, answer = attempt.assignment, None
    if assignment.is_test:
        answer = None if attempt.is_trial else assignment.is_released
    elif play.status != Play.Status.OPEN or assignment.is_released:
        answer = not has_open_test(play.player)  # which may set the same puzzle again
    return Terms(not assignment.is_test, public=False, answer=answer, deadline=deadline_of(attempt))


def is_past(deadline: datetime | None, grace: int = 0) -> bool:
    return bool(deadline and timezone.now() >= deadline + timedelta(seconds=grace))


def open_tests() -> QuerySet[Assignment]:
    now = timezone.now()
    tests = Assignment.objects.filter(is_test=True, is_draft=False, opens_at__lte=now)
    return tests.filter(is_released=False).filter(Q(closes_at=None) | Q(closes_at__gt=now))


def has_open_test(player: Player | None) -> bool:
    pupil = pupil_of(player)
    return bool(pupil and open_tests().filter(klass=pupil.klass_id).exists())


def deadline_of(attempt: Attempt) -> datetime | None:
    """When its time is up, or the assignment closes. It follows what the teacher changes."""
    assignment, pupil = attempt.assignment, pupil_of(attempt.player)
    if not attempt.is_trial and (not pupil or pupil.klass_id != assignment.klass_id):
        return attempt.started_at  # they have left the class
    if not attempt.is_trial and assignment.is_released and not is_past(assignment.closes_at):
        return timezone.now() - _BEYOND_ANY_GRACE  # the clock has been set back
    ends = [] if attempt.is_trial else [assignment.closes_at]
    if allowed := time_allowed(assignment.minutes, pupil):
        ends.append(attempt.started_at + allowed)
    return min(filter(None, ends), default=None)


def time_allowed(minutes: int | None, pupil: Pupil | None) -> timedelta | None:
    extra = pupil.extra_percent if pupil else 0
    return timedelta(minutes=minutes * (1 + extra / 100)) if minutes and extra is not None else None


def pupil_of(player: Player | None) -> Pupil | None:
    return getattr(player, "pupil", None) if player and player.is_pupil else None


def may_watch(viewer: Player | None, play: Play) -> bool:
    """Whether someone with the link may see a play that has ended, or that was set by a teacher."""
    if terms_of(play).public:
        return True
    if not viewer:
        return False
    if play.attempt:
        return (
            viewer == play.player
            or viewer.classes.filter(assignments__attempts=play.attempt).exists()
        )
    # A guest's games, brought along, may leave an open play beside a finished one of its puzzle.
    own = list(viewer.plays.filter(day=play.day, game=play.game).values_list("place", "status"))
    ended = {place for place, status in own if status in (Play.Status.WON, Play.Status.LOST)}
    return bool(own) and all(place in ended for place, _status in own)
