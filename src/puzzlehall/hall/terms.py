"""The terms on which a puzzle is played. Free play has none, but a day's puzzle does."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from puzzlehall.hall.models import Play, Player

FREE = Q(day__isnull=True)


@dataclass(frozen=True)
class Terms:
    hints: bool = True
    public: bool = True  # its gameseed, link and replay may be passed on
    counts: bool = True  # if it is ranked, and ends now


def is_free(play: Play) -> bool:
    return play.day is None


def terms_of(play: Play) -> Terms:
    if play.day:
        # Once its day is over, anyone can see the answers, so a late finish cannot count.
        is_over = play.day < timezone.localdate()
        return Terms(public=is_over, counts=not is_over)
    return Terms()


def may_watch(viewer: Player | None, play: Play) -> bool:
    """Whether someone with the link may see a finished play."""
    if terms_of(play).public:
        return True
    if not viewer:
        return False
    own = viewer.plays.filter(day=play.day, game=play.game)
    return own.exists() and not own.filter(status=Play.Status.OPEN).exists()
