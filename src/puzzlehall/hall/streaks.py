"""Streaks: for how many days in a row a player has been on a game's daily board."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from puzzlehall.hall.models import Entry, Player
from puzzlehall.hall.prepared import Values

_PREFIX = "daily-"
_EARLY_MILESTONES = (3, 7, 14, 30)
_DAILY_ENTRIES = Entry.objects.filter(board__startswith=_PREFIX).values_list("board", "period")
_daily_entries_of = Values(_DAILY_ENTRIES, "player")


class Streak(NamedTuple):
    days: int = 0
    has_today: bool = False  # A streak that ran until yesterday stands until today is over.

    @property
    def is_milestone(self) -> bool:
        is_round = self.days % 50 == 0 or self.days % 365 == 0
        return self.has_today and (is_round or self.days in _EARLY_MILESTONES)


def streaks_of(player: Player | None) -> defaultdict[str, Streak]:
    """Returns the player's streak in every game, by the game's name, from one query."""
    days, today = defaultdict(set), timezone.localdate()
    for board, period in _daily_entries_of(player.pk) if player else ():
        days[board.removeprefix(_PREFIX)].add(period)
    return defaultdict(Streak, {game: _streak_in(each, today) for game, each in days.items()})


def _streak_in(days: Collection[str], day: date) -> Streak:
    has_today = day.isoformat() in days
    length = int(has_today)
    while (day := day - timedelta(days=1)).isoformat() in days:
        length += 1
    return Streak(length, has_today)
