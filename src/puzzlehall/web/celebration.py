"""Decides whether the end of a play is celebrated. site/celebration.html shows it."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from puzzlehall.hall import plugins
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import PlayView
from puzzlehall.hall.streaks import Streak, streaks_of

_FRESH = timedelta(minutes=1)  # To look back at an older win is not to win it again.


class Celebration(NamedTuple):
    streak: Streak | None  # This is the streak that the play has just added a day to.


def celebration_for(play: Play, current: PlayView[Any]) -> Celebration | None:
    """Returns a celebration if the play has just been won, or has just added to a streak.

    Tests and live races, which allow no hints, get none, since the room may still be at work.
    """
    is_fresh = play.finished_at and timezone.now() - play.finished_at < _FRESH
    if not (current.outcome and is_fresh and current.policy.hints):
        return None
    if play.day == timezone.localdate() and play.place + 1 == plugins.game(play.game).daily_size:
        streak = streaks_of(play.player)[play.game]
        if streak.has_today:
            return Celebration(streak)
    return Celebration(None) if current.outcome.won else None
