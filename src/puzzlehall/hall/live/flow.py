"""How a live game moves on: by its host, by its players' answers and by the clock.

No timer runs. Whoever looks at a game calls `catch_up` first, which does what has become due.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from puzzlehall.hall import presence
from puzzlehall.hall.live import clock, games, hosting, judging, races
from puzzlehall.hall.models import LiveGame, Player, Seat
from puzzlehall.hall.prepared import Values, update_if_unchanged
from puzzlehall.hall.school.deadlines import is_past
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

Phase = LiveGame.Phase

MORE_SECONDS, _MOST_SECONDS = 30, 3600
PACES = (50, 100, 200, 400)
_WAIT_FOR_ABSENT = 10  # For so many seconds, a round waits for those who are not connected.
_WAIT_FOR_RACERS = 30  # A race waits for them this long after the last of the others has finished.
_CLAIM = timedelta(seconds=10)  # If the process that is judging dies, another then takes over.
_WAIT_FOR_HOST = 1

_awaited_seat = Values(
    games.SEATED.values_list("pk"),
    *("game", "game__phase", "game__round", "answered__lt"),
    most=1,
)


def configure(game: LiveGame, **fields: object) -> None:
    """Sets fields such as `is_locked`, `counts_speed` and `pace`."""
    with games.changing(game):
        for name, value in fields.items():
            setattr(game, name, value)


def advance(game: LiveGame, after: int) -> None:
    """Opens the round that follows round `after`, or ends the game. A repeat changes nothing.

    It raises a Refusal if an answer is still to be scored, and its judge is busy.
    """
    _score_stragglers(game)
    _advance(game, after)


def end(game: LiveGame) -> None:
    """Ends a game for its host, whom a busy judge must not hold up."""
    with suppress(Refusal):
        _score_stragglers(game)
    hosting.end(game)


def _score_stragglers(game: LiveGame) -> None:
    """Scores any answer that was stored after its reveal, by a request that was then cut short."""
    unscored = games.seats_in(game).filter(answered=game.round, judged__lt=game.round)
    if game.phase == Phase.REVEAL and unscored.exists():
        judging.settle(game)


@transaction.atomic
def _advance(game: LiveGame, after: int) -> None:
    games.lock(game)
    if game.round != after or game.phase not in (Phase.LOBBY, Phase.REVEAL):
        return
    reveal, done = games.reveal_of(game), games.tasks_done(game)
    if done == game.size:
        hosting.end(game)
        return
    game.place, game.round = done, game.round + 1
    game.memory = (reveal and reveal.memory) or game.options
    present, game.opened_at = games.round_of(game), timezone.now()
    game.phase, game.seconds = Phase.ASKING, present.seconds * game.pace // 100
    game.reveal = game.paused_at = game.closed_at = game.claimed_until = None
    if present.is_race:
        players = games.seats_in(game).values_list("player", flat=True)
        races.start(game, players, game.opened_at)
    games.store(game)


def pause(game: LiveGame, *, is_paused: bool) -> None:
    with games.changing(game):
        if game.phase == Phase.ASKING and is_paused:
            game.paused_at = game.paused_at or timezone.now()
        elif game.phase == Phase.ASKING and game.paused_at and game.opened_at:
            game.opened_at += timezone.now() - game.paused_at
            game.paused_at = None


def add_time(game: LiveGame, seconds_seen: int) -> None:
    """Lengthens the round, if it is as long as the host last saw. A repeat changes nothing."""
    with games.changing(game):
        if game.phase == Phase.ASKING and game.seconds == seconds_seen:
            game.seconds = min(game.seconds + MORE_SECONDS, _MOST_SECONDS)


def close(game: LiveGame, number: int) -> None:
    """Stops taking answers to that round, if it is still open."""
    with games.changing(game):
        if game.phase == Phase.ASKING and game.round == number:
            game.phase, game.closed_at = Phase.JUDGING, timezone.now()


def answer(
    game: LiveGame, seat: Seat, player: Player, number: int, sent: Sequence[str], arrived: datetime
) -> None:
    """Stores a seat's one answer to a round, or raises a Refusal. A second changes nothing."""
    if 0 < number <= seat.answered:
        if game.phase == Phase.REVEAL and seat.judged < seat.answered:
            _score_stragglers(game)
            seat.refresh_from_db()
        return
    too_late = Refusal("time-up", _("That came too late for the round."))
    if not 0 < number == game.round or game.is_over or games.round_of(game).is_race:
        raise too_late
    elapsed = clock.elapsed_at(game, arrived)
    allowed = clock.seconds_allowed(game, clock.extra_percent_of(player))
    if elapsed > allowed + clock.GRACE_SECONDS or arrived > (game.closed_at or arrived):
        raise too_late
    read = games.round_of(game).read(sent)
    changes = {"answered": number, "answer": read, "answer_millis": int(1000 * elapsed)}
    if not update_if_unchanged(seat, "answered", changes):
        return
    seat.answered, seat.answer = number, read
    if _awaited_seat(game.pk, Phase.ASKING.value, number, number):
        return
    # This was the last answer, or the round has closed meanwhile and its reveal may lack it.
    close(game, number)
    if game.phase == Phase.REVEAL and game.round == number:
        judging.settle(game)
        seat.refresh_from_db()


def catch_up(game: LiveGame, *, for_host: bool = True) -> float | None:
    """Takes the next step that is due. Returns in how many seconds another may be, or None.

    The host's feed judges answers as they come, so the others give it a moment to do the reveal.
    """
    if game.phase == Phase.LOBBY and game.is_duel and _are_both_present(game):
        advance(game, 0)
    if game.phase == Phase.ASKING:
        if (left := _seconds_to_close(game)) > 0:
            if for_host:
                judging.look_ahead(game)
            return left if left < math.inf else None
        close(game, game.round)
        return 0  # Judging may be slow, so the screens first say that the round has closed.
    if game.phase == Phase.JUDGING:
        may_judge = for_host or game.is_duel or is_past(game.closed_at, _WAIT_FOR_HOST)
        if not may_judge or not _judge(game):
            return 1
    if game.phase == Phase.REVEAL and game.is_duel:
        hosting.end(game)
    return None


def _are_both_present(game: LiveGame) -> bool:
    present = presence.players_on(games.channel_of(game.pk))
    return games.seats_in(game).filter(player__in=present).count() == 2


def _seconds_to_close(game: LiveGame) -> float:
    """A round waits for each connected player to answer, or for their own time to run out."""
    if game.paused_at:
        return math.inf
    elapsed, seats = clock.elapsed_at(game, timezone.now()), games.seats_in(game)
    is_race = games.round_of(game).is_race
    if not is_race and elapsed < _WAIT_FOR_ABSENT:  # Only the last answer can close it so soon.
        return _WAIT_FOR_ABSENT - elapsed
    waiting = seats.filter(answered__lt=game.round).values_list("player", games.EXTRA_PERCENT)
    present = presence.players_on(games.channel_of(game.pk))
    extras = {extra for player, extra in waiting if player in present}
    # If nobody at all is connected, the server has been down, and they are on their way back.
    if not extras and (present or not waiting):
        last = seats.filter(answered=game.round).aggregate(millis=Max("answer_millis"))["millis"]
        if last is not None and is_race and waiting:
            return min(last / 1000 + _WAIT_FOR_RACERS, game.seconds) - elapsed
        if last is not None:
            return 0
    longest = max(clock.seconds_allowed(game, extra) for extra in {0, *extras})
    return longest + clock.GRACE_SECONDS - elapsed


def _judge(game: LiveGame) -> bool:
    """Reveals the round, and returns False if another process is at it or an engine is busy."""
    now, own = timezone.now(), LiveGame.objects.filter(pk=game.pk, round=game.round)
    is_free = Q(claimed_until=None) | Q(claimed_until__lt=now)
    if not own.filter(is_free, phase=Phase.JUDGING).update(claimed_until=now + _CLAIM):
        return False
    try:
        judging.settle(game)
    except Refusal:
        own.update(claimed_until=None)
        return False
    return True
