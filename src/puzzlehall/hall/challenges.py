"""A challenge is a puzzle that someone has passed on, for others to play the very same one."""

from django.db.models import Min

from puzzlehall.hall import boards, plays
from puzzlehall.hall.contexts import RESUMABLE
from puzzlehall.hall.models import Play, Player

_MOST_PLAYERS = 500


def start_or_resume(player: Player, like: Play) -> Play:
    """Returns the player's open play of another play's puzzle, or starts an unranked one."""
    left = plays.open_plays(like.game).filter(player=player, puzzle_key=like.puzzle_key)
    if begun := next((play for play in left if _is_same(play, like)), None):
        return begun
    return plays.start(
        player,
        like.game,
        like.settings,
        ranked=False,
        seed=like.seed,
        version=like.rules_version,
        unranked_by=Play.UnrankedBy.CHALLENGE,
    )


def first_attempts(game: str, puzzle_key: str, like: Play | None = None) -> list[Play]:
    """Returns each player's first play of a puzzle, if it is finished, with the best first.

    A win with a hint comes after every win without. Where a key does not fix the whole puzzle,
    `like` leaves out the plays with other settings or another seed.
    """
    attempts = Play.objects.filter(RESUMABLE, game=game, puzzle_key=puzzle_key)
    if like:
        attempts = attempts.filter(seed=like.seed)
    firsts = attempts.values("player").annotate(first=Min("pk")).order_by("first")[:_MOST_PLAYERS]
    finished = attempts.filter(pk__in=firsts.values("first"), status__in=Play.FINISHED)
    found = finished.select_related("player").defer("moves", "puzzle").order_by("finished_at")
    return sorted((play for play in found if not like or _is_same(play, like)), key=_order_of)


def has_had_hint(play: Play) -> bool:
    return play.is_coached or bool(play.figures.get("hints"))


def _order_of(play: Play) -> tuple[bool, bool, int, int]:
    return play.status != Play.Status.WON, has_had_hint(play), -play.score, boards.time_of(play)


def _is_same(play: Play, other: Play) -> bool:
    return (play.settings, play.seed) == (other.settings, other.seed)
