"""Players' stars and histories, from their rounds of both forms."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from msgspec import convert

from puzzlehall.divisor.factorise.answers import Details
from puzzlehall.divisor.factorise.levels import LEVELS
from puzzlehall.divisor.factorise.practice import History, Meeting, history_of
from puzzlehall.hall.models import Play, Player

_GAMES = ("factorise", "calm")
_MEMORY = timedelta(days=365)  # Older rounds say little about what a player knows today.


def stars_of(player: Player | None, game: str) -> dict[int, int]:
    """Returns the most stars that the player has earned at each level, in ranked rounds."""
    stars: dict[int, int] = {}
    won = Play.objects.filter(player=player, game=game, ranked=True, status=Play.Status.WON)
    for figures in won.values_list("figures", flat=True):
        stars[figures["level"]] = max(figures["stars"], stars.get(figures["level"], 0))
    return stars


def next_level(stars: dict[int, int]) -> int:
    """Returns the first of the levels that have the fewest stars."""
    return min(LEVELS, key=lambda level: stars.get(level, 0))


def histories_of(player_pks: Sequence[int]) -> dict[int, History]:
    """Returns each player's history, in one query. Unfinished rounds count too."""
    played = Play.objects.filter(
        player__in=player_pks,
        game__in=_GAMES,
        move_count__gt=0,
        started_at__gt=timezone.now() - _MEMORY,
    )
    meetings: dict[int, list[Meeting]] = defaultdict(list)
    rows = played.values_list("player", "started_at", "finished_at", "details")
    for pk, started_at, finished_at, details in rows:
        answers = convert(details, Details).answers
        meetings[pk] += [Meeting(finished_at or started_at, answer) for answer in answers]
    return {pk: history_of(meetings[pk]) for pk in player_pks}


def latest_form(player: Player) -> str | None:
    played = player.plays.filter(game__in=_GAMES).order_by("-started_at")
    return played.values_list("game", flat=True).first()


def history(player: Player | None) -> History:
    return histories_of([player.pk])[player.pk] if player else {}
