"""Leaderboards. A player has one row on each, kept up to date as plays end."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from puzzlehall.hall.models import Entry, Play, Player
from puzzlehall.protocol import Board

ALL_TIME = "all"
_UNKNOWN_TIME = 2**31 - 1  # An unknown time loses every tie.


@dataclass(frozen=True)
class Placing:
    """The board that a play enters, and the periods of it: all time, a week or a day."""

    board: Board
    periods: tuple[str, ...]


@dataclass(frozen=True)
class BoardRow:
    rank: int
    player: Player
    figures: list[int]  # There is one for each of the board's columns.
    seconds: int | None
    achieved_at: datetime
    token: str  # This is the play's token.


def week_of(moment: datetime) -> str:
    """Returns the period key of a moment's week: its Monday's date, in the hall's time zone."""
    day = timezone.localdate(moment)
    return (day - timedelta(days=day.weekday())).isoformat()


def time_of(play: Play) -> int:
    return _UNKNOWN_TIME if play.seconds is None else play.seconds


def clock(seconds: int | None) -> str:
    """Formats seconds as M:SS or H:MM:SS, and None as "N/A"."""
    if seconds is None:
        return "N/A"
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def enter(play: Play, placing: Placing, rivals: Q) -> None:
    """Puts a finished play on a board, unless its player had finished that puzzle before.

    Only the earlier plays that `rivals` selects are held against it.
    """
    Player.lock(play.player_id)  # Two plays that end at once must not both be the first.
    same_puzzle = Play.objects.filter(rivals, puzzle_key=play.puzzle_key, player=play.player_id)
    if same_puzzle.filter(game=play.game, finished_at__isnull=False).exclude(pk=play.pk).exists():
        repeat = Play.UnrankedBy.REPEAT
        Play.objects.filter(pk=play.pk).update(board="", ranked=False, unranked_by=repeat)
        return
    board = placing.board
    Play.objects.filter(pk=play.pk).update(board=board.key)
    for entry in _entries_for(play, placing):
        held = _entries(board, entry.period).filter(player=play.player_id).first()
        if (kept := _combined(board, held, entry)) is not held:
            kept.save()


def rebuild(player: Player, keys: Collection[str], placing_of: Callable[[Play], Placing]) -> None:
    """Recomputes a player's rows on these boards from the plays that count on them."""
    rows: dict[tuple[str, str], Entry] = {}
    counted = player.plays.filter(board__in=keys).defer("settings", "puzzle", "moves")
    for play in counted.order_by("finished_at"):
        placing = placing_of(play)
        for entry in _entries_for(play, placing):
            where = entry.board, entry.period
            rows[where] = _combined(placing.board, rows.get(where), entry)
    player.entries.filter(board__in=keys).delete()
    Entry.objects.bulk_create(rows.values())


def top(board: Board, period: str, count: int) -> list[BoardRow]:
    entries = _entries(board, period).order_by("-score", "seconds", "achieved_at", "pk")
    return [_row(board, entry, rank) for rank, entry in enumerate(entries[:count], start=1)]


def top_and_own(board: Board, period: str, count: int, player: Player | None) -> list[BoardRow]:
    """Returns the top `count` rows, followed by the player's own if it is further down."""
    rows = top(board, period, count)
    if player and len(rows) == count and all(row.player != player for row in rows):
        rows += filter(None, [row_of(player, board, period)])
    return rows


def row_of(player: Player, board: Board, period: str) -> BoardRow | None:
    entry = _entries(board, period).filter(player=player).first()
    return _row(board, entry, _rank_of(entry)) if entry else None


def latest_of(player: Player) -> str | None:
    """Returns the key of the board on which the player's all-time row changed most recently."""
    entries = player.entries.filter(period=ALL_TIME)
    return entries.order_by("-achieved_at").values_list("board", flat=True).first()


def ranks_of(play: Play) -> dict[str, int]:
    """Returns the play's rank by period, for the periods in which it is its player's row."""
    return {entry.period: _rank_of(entry) for entry in play.entries.all()}


@transaction.atomic
def reset(keys: Iterable[str]) -> None:
    """Empties these boards, without deleting any plays."""
    keys = list(keys)
    Entry.objects.filter(board__in=keys).delete()
    Play.objects.filter(board__in=keys).update(board="")


def _entries_for(play: Play, placing: Placing) -> Iterator[Entry]:
    """Yields a finished play's row for each period, as if it were its player's first there."""
    assert play.finished_at is not None
    board = placing.board
    for period in placing.periods:
        yield Entry(
            board=board.key,
            period=period,
            player_id=play.player_id,
            play=play,
            score=play.score,
            seconds=time_of(play) if board.timed else 0,
            achieved_at=play.finished_at,
        )


def _combined(board: Board, held: Entry | None, entry: Entry) -> Entry:
    """Returns the player's row after a new entry: the sum if cumulative, or else the better."""
    if held:
        if board.cumulative:
            entry.score += held.score
        elif _order_of(held) <= _order_of(entry):
            return held
        entry.pk = held.pk
    return entry


def _entries(board: Board, period: str) -> QuerySet[Entry]:
    return Entry.objects.filter(board=board.key, period=period).select_related("player", "play")


def _order_of(entry: Entry) -> tuple[int, int, datetime]:
    return -entry.score, entry.seconds, entry.achieved_at


def _rank_of(entry: Entry) -> int:
    older = Q(achieved_at__lt=entry.achieved_at) | Q(achieved_at=entry.achieved_at, pk__lt=entry.pk)
    quicker = Q(seconds__lt=entry.seconds) | Q(older, seconds=entry.seconds)
    rivals = Entry.objects.filter(board=entry.board, period=entry.period)
    # There are two counts so that the larger one needs only the index.
    higher, level = rivals.filter(score__gt=entry.score), rivals.filter(quicker, score=entry.score)
    return higher.count() + level.count() + 1


def _row(board: Board, entry: Entry, rank: int) -> BoardRow:
    figures = entry.play.figures | {"score": entry.score}
    return BoardRow(
        rank=rank,
        player=entry.player,
        figures=[figures[name] for name in board.columns],
        seconds=entry.play.seconds,
        achieved_at=entry.achieved_at,
        token=entry.play.token,
    )
