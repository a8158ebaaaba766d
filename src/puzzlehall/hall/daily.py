"""Each day's puzzles, the same for everyone in the hall."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import date, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from puzzlehall import chance
from puzzlehall.algeble.settings import settings_for
from puzzlehall.blanks.catalog import BASICS
from puzzlehall.blanks.examples import BlanksError
from puzzlehall.divisor.world import Settings
from puzzlehall.hall import boards, exercises, games, plays
from puzzlehall.hall.models import Daily, Play, Player
from puzzlehall.protocol import Json

Puzzles = list[tuple[Json, int]]  # settings and seeds

ARCHIVE = timedelta(days=365)  # days on which nobody played are open this far back

_EXERCISES = (
    ("python", BASICS, "easy"),
    ("wolfram", BASICS, "easy"),
    ("python", "", "medium"),
    ("wolfram", BASICS, "medium"),
    ("python", "", "hard"),
)


class Menu(NamedTuple):
    size: int
    draw: Callable[[], Puzzles]


def _one_of(game: str, settings: Json) -> Menu:
    return Menu(1, lambda: [(settings, chance.new_seed(games.newest(game).seeds))])


def _draw_exercises() -> Puzzles:
    drawn: Puzzles = []
    tested = exercises.in_open_tests()
    for track, category, level in _EXERCISES:
        besides = [settings["example"]["id"] for settings, _seed in drawn]
        try:
            drawn.append(exercises.draw_sharp(track, category, level, [*besides, *tested]))
        except BlanksError:  # a large school's tests may hold them all
            drawn.append(exercises.draw_sharp(track, category, level, besides))
    return drawn


MENUS = {
    "algeble": _one_of("algeble", asdict(settings_for("standard", 8))),
    "blanks": Menu(len(_EXERCISES), _draw_exercises),
    "divisor": _one_of("divisor", asdict(Settings("classic"))),
}


def is_open(day: date) -> bool:
    today = timezone.localdate()
    return day <= today and (today - day <= ARCHIVE or Daily.objects.filter(day=day).exists())


def plays_of(player: Player | None, day: date, game: str) -> list[Play]:
    """The player's attempt at each of a game's puzzles for the day, as far as they have come."""
    # A guest's attempt, brought along to an account that has its own, is no longer ranked.
    tried = (
        player.plays.filter(day=day, game=game).order_by("place", "ranked", "-pk") if player else ()
    )
    return list({play.place: play for play in tried}.values())


def is_finished(played: list[Play]) -> bool:
    is_whole = bool(played) and len(played) == MENUS[played[0].game].size
    return is_whole and all(play.status != Play.Status.OPEN for play in played)


def go_on(player: Player, day: date, game: str) -> Play:
    """The play that is open, or else the next, or else the last."""
    puzzles = _puzzles_of(day, game)
    with transaction.atomic():
        Player.lock(player.pk)  # two tabs must not get two attempts
        played = plays_of(player, day, game)
        if begun := [play for play in played if play.status == Play.Status.OPEN]:
            return begun[0]
        if len(played) == len(puzzles):
            return played[-1]
        (settings, seed), place = puzzles[len(played)], len(played)
        ranked = day == timezone.localdate() and all(play.ranked for play in played)
        return plays.start(player, game, settings, ranked=ranked, seed=seed, day=day, place=place)


def streak_of(player: Player | None, game: str) -> int:
    """The days in a row on a game's daily board. It stands until today is over."""
    entries = player.entries.filter(board=boards.daily_board(game).key) if player else None
    days = set(entries.values_list("period", flat=True)) if entries is not None else set()
    day = timezone.localdate()
    streak = int(day.isoformat() in days)
    while (day := day - timedelta(days=1)).isoformat() in days:
        streak += 1
    return streak


def _puzzles_of(day: date, game: str) -> Puzzles:
    daily = Daily.objects.filter(day=day, game=game).first()
    if not daily:  # drawn outside any transaction, since it is slow; the first to be stored stands
        drawn = {"puzzles": MENUS[game].draw()}
        daily, _is_new = Daily.objects.get_or_create(day=day, game=game, defaults=drawn)
    return [(settings, seed) for settings, seed in daily.puzzles]
