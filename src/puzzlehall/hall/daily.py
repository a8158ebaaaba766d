"""Each day's puzzles, which are the same for everyone in the hall."""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from puzzlehall.hall import plays, plugins
from puzzlehall.hall.contexts.daily import plays_of
from puzzlehall.hall.models import Daily, Play, Player
from puzzlehall.hall.streaks import streaks_of
from puzzlehall.rules import as_json

ARCHIVE = timedelta(days=365)  # Days on which nobody played are open this far back.


def is_open(day: date) -> bool:
    today = timezone.localdate()
    return day <= today and (today - day <= ARCHIVE or Daily.objects.filter(day=day).exists())


def start_or_resume(player: Player, day: date, game: str) -> Play:
    """Returns the player's open play of the day's puzzles, or starts the next one.

    If they have played them all, it returns the last.
    """
    daily = _get_or_draw(day, game)
    with transaction.atomic():
        Player.lock(player.pk)  # Two tabs must not get two attempts.
        played = plays_of(player, day, game)
        if begun := [play for play in played if play.status == Play.Status.OPEN]:
            return begun[0]
        if len(played) == len(daily.puzzles):
            return played[-1]
        settings, seed = daily.puzzles[len(played)]
        is_today = day == timezone.localdate()
        return plays.start(
            player,
            game,
            settings,
            ranked=is_today and all(play.ranked for play in played),
            unranked_by=max((play.unranked_by for play in played), default="")
            if is_today
            else Play.UnrankedBy.LATE,
            seed=seed,
            version=daily.rules_version,
            day=day,
            place=len(played),
        )


def streak_of(player: Player | None, game: str) -> int:
    """Returns for how many days in a row the player has been on a game's daily board.

    A streak that ran until yesterday stands until today is over.
    """
    return streaks_of(player)[game].days


def _get_or_draw(day: date, game: str) -> Daily:
    if daily := Daily.objects.filter(day=day, game=game).first():
        return daily
    # Drawing is slow, so it is outside any transaction. In a race, the first to be stored wins.
    plugin = plugins.game(game)
    puzzles = [[as_json(deal.settings), deal.seed] for deal in plugin.draw_daily()]
    drawn = {"puzzles": puzzles, "rules_version": plugin.rules().version}
    return Daily.objects.get_or_create(day=day, game=game, defaults=drawn)[0]
