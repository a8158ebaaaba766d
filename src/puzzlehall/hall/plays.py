"""Starting, resuming and moving, for every game and every front end."""

import json
import logging
import zlib
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from puzzlehall import chance
from puzzlehall.hall import boards, games, set_aside
from puzzlehall.hall.games import AnyGame
from puzzlehall.hall.models import Play, Player
from puzzlehall.hall.prepared import Lookup, update_if_unchanged
from puzzlehall.hall.terms import Terms, is_past, terms_of
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import UNKNOWN_MILLIS, Json, Outcome, Refusal, replay
from puzzlehall.workers import Busy

View = TypeVar("View")

FINISHED = (Play.Status.WON, Play.Status.LOST)

_JITTER_MILLIS = 1000  # clocks are corrected, and servers differ, by less than this
_log = logging.getLogger(__name__)
_play_with = Lookup(Play.objects.select_related("attempt__assignment"), "token")


@dataclass(frozen=True)
class Sitting(Generic[View]):
    """A play as its player may see it. Pages and terminals show this, and never the record."""

    token: str
    game: str
    number: int  # of the next move
    ranked: bool
    view: View
    outcome: Outcome | None
    seconds: int | None
    terms: Terms
    puzzle_key: str | None  # withheld while a ranked play is open, or while its terms say so


def start(
    player: Player,
    name: str,
    settings: Json,
    *,
    ranked: bool,
    seed: int | None = None,
    **occasion: object,
) -> Play:
    """`occasion` has the fields that make it one of a set, such as a day's."""
    game = games.newest(name)
    if seed is None:
        seed = chance.new_seed(game.seeds)
    return Play.objects.create(
        player=player,
        game=name,
        rules_version=game.version,
        settings=settings,
        seed=seed,
        puzzle=game.deal(settings, seed),
        puzzle_key=game.identify(settings, seed),
        ranked=ranked,
        **occasion,
    )


def own(player: Player, token: str) -> Play | None:
    """A player's play, with all that its terms depend on."""
    if not (play := _play_with(token)) or play.player_id != player.pk:
        return None
    play.player = player
    if play.attempt:
        play.attempt.player = player
    return play


def resume(play: Play, terms: Terms | None = None) -> Sitting[Any]:
    """Replays the record. If that fails, the play is set aside, and a Refusal says so."""
    return _sitting(play, *replayed(play), terms or terms_of(play))


def resume_all(plays: Iterable[Play]) -> list[tuple[Play, Sitting[Any] | Refusal]]:
    """Each play with its sitting, or with the reason why it has none."""
    resumed: list[tuple[Play, Sitting[Any] | Refusal]] = []
    for play in plays:
        try:
            resumed.append((play, resume(play)))
        except Refusal as refusal:
            resumed.append((play, refusal))
    return resumed


def move(play: Play, number: int, sent: Json) -> Sitting[Any]:
    """Makes move `number`, and has committed it on returning. Sending it again changes nothing."""
    game, state = replayed(play)
    terms = terms_of(play)
    if 0 <= number < play.move_count and play.moves[number]["sent"] == checksum_of(sent):
        return _sitting(play, game, state, terms)
    if number != play.move_count:
        raise Refusal("out-of-turn", _("This game has moved on elsewhere. Here is how it stands."))
    if play.status != Play.Status.OPEN:
        raise Refusal("over", _("This game is over."))
    if is_past(terms.deadline, game.grace):
        raise Refusal("time-up", _("Your time is up."))
    if sent.get("kind") == "hint" and not terms.hints:
        raise Refusal("hint", _("There are no hints here."))

    now = timezone.now()
    made = admit(play, game, state, sent, now)  # before the transaction, since it may be slow
    state = game.apply(state, made["move"])
    seconds = None if play.interrupted or "untimed" in made else made["millis"] // 1000
    changes = changes_for(game, state, [*play.moves, made], now, seconds)
    outcome = game.outcome(state)
    if not terms.counts:
        changes["ranked"] = False
    board = outcome.board if outcome and play.ranked and terms.counts else None
    if not _commit(play, changes, board):
        play.refresh_from_db()  # another request made this move first
        return move(play, number, sent)
    return _sitting(play, game, state, terms_of(play) if outcome else terms)


def checksum_of(sent: Json) -> int:
    return zlib.crc32(json.dumps(sent, sort_keys=True).encode())


def admit(play: Play, game: AnyGame, state: Any, sent: Json, now: datetime) -> Json:
    """The entry of `Play.moves` for what a player sent, or the game's Refusal."""
    last = play.moves[-1] if play.moves else {"millis": 0}
    millis = int((now - play.started_at).total_seconds() * 1000)
    is_clock_set_back = "untimed" in last or millis < last["millis"] - _JITTER_MILLIS
    millis = max(millis, last["millis"])
    try:
        made = game.admit(state, sent, UNKNOWN_MILLIS if is_clock_set_back else millis)
    except Refusal as refusal:
        if not isinstance(refusal, Busy):
            note_slip(play, refusal.code)
        raise
    entry = {"move": made, "millis": millis, "sent": checksum_of(sent)}
    return entry | {"untimed": True} if is_clock_set_back else entry


def changes_for(
    game: AnyGame, state: Any, moves: list[Json], now: datetime, seconds: int | None
) -> dict[str, Any]:
    """The fields to store for a play whose moves have led to this state."""
    changes: dict[str, Any] = {"moves": moves, "move_count": len(moves)}
    if outcome := game.outcome(state):
        changes |= {
            "status": status_of(outcome),
            "finished_at": now,
            "seconds": seconds,
            "score": outcome.score,
            "figures": dict(outcome.figures),
        }
    elif figures := game.figures(state):
        changes["figures"] = dict(figures)
    return changes


def status_of(outcome: Outcome | None) -> Play.Status:
    if not outcome:
        return Play.Status.OPEN
    return Play.Status.WON if outcome.won else Play.Status.LOST


def replayed(play: Play) -> tuple[AnyGame, Any]:
    """The play's rules and state. It is set aside if this fails, and reopened if this works."""
    game = games.rules_for(play.game, play.rules_version)
    try:
        state = _state_of(play, game)
    except (ValueError, LookupError, TypeError) as error:
        set_aside.log_failure(play, error)
        set_aside.mark(play)
        message = _("A saved game does not replay, so it has been set aside until that is fixed.")
        raise Refusal("set-aside", message) from error
    if play.status == Play.Status.SET_ASIDE:
        set_aside.reopen(play)
    return game, state


def reopen_all() -> None:
    """Reopens the plays that replay again, so that lists of open plays have them too."""
    count = 0
    for play in set_aside.reopenable():
        try:
            _state_of(play, games.rules_for(play.game, play.rules_version))
        except Exception:  # no play may stop the hall from starting; opening it logs the fault
            continue
        count += set_aside.reopen(play)
    if count:
        _log.info("Plays that replay again, and were reopened: %s", count)


def interrupt(play: Play) -> None:
    """Notes that the play was left with no clock running."""
    Play.objects.filter(pk=play.pk).update(interrupted=True)
    play.interrupted = True


def note_slip(play: Play, kind: str) -> None:
    """Keeps count for a teacher of what leaves no move behind."""
    if play.attempt_id:
        play.slips[kind] = play.slips.get(kind, 0) + 1
        Play.objects.filter(pk=play.pk).update(slips=play.slips)


def unrank(play: Play) -> None:
    """Takes an open play out of the running."""
    if Play.objects.filter(pk=play.pk, status=Play.Status.OPEN).update(ranked=False):
        play.ranked = False


def open_plays(name: str = "") -> QuerySet[Play]:
    """Those of an assignment are left out, since their time may be up."""
    left = Play.objects.filter(status=Play.Status.OPEN, attempt=None).order_by("-started_at")
    return left.filter(game=name) if name else left


def set_by(*assignments: int) -> QuerySet[Play]:
    """The plays of these assignments."""
    # Unless it is told that they have an attempt, PostgreSQL may read every play in the hall.
    return Play.objects.filter(attempt__isnull=False, attempt__assignment__in=assignments)


def first_attempts(puzzle_key: str) -> list[Play]:
    """The finished first attempts at a puzzle, best first. Only its first 500 players are seen."""
    attempts = Play.objects.filter(puzzle_key=puzzle_key, attempt=None)
    firsts = attempts.values("player").annotate(first=Min("pk")).order_by("first")[:500]
    finished = attempts.filter(pk__in=firsts.values("first"), status__in=FINISHED)
    return sorted(
        finished.select_related("player").order_by("finished_at"),
        key=lambda play: (-play.score, boards.time_of(play)),
    )


def _commit(play: Play, changes: dict[str, Any], board: str | None) -> bool:
    with transaction.atomic() if board else nullcontext():  # one statement needs none
        if not update_if_unchanged(play, "move_count", changes):
            return False
        if board:
            boards.enter(Play.objects.get(pk=play.pk), board)
    for name, value in changes.items():
        setattr(play, name, value)
    return True


def _state_of(play: Play, game: AnyGame) -> Any:
    moves = [made["move"] for made in play.moves]
    state = replay(game, play.settings, play.puzzle, moves)
    game.view(state)
    if len(moves) != play.move_count:
        raise ValueError("moves are missing")
    return state


def _sitting(play: Play, game: AnyGame, state: Any, terms: Terms) -> Sitting[Any]:
    outcome = game.outcome(state)
    return Sitting(
        token=play.token,
        game=play.game,
        number=play.move_count,
        ranked=play.ranked and (terms.counts or bool(outcome)),
        view=game.view(state, terms.answer),
        outcome=outcome,
        seconds=play.seconds,
        terms=terms,
        puzzle_key=play.puzzle_key if terms.public and (outcome or not play.ranked) else None,
    )
