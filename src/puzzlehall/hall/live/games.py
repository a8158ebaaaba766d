"""What all the operations on a live game share: its channel, its lock and its present round."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.db import transaction
from django.db.models import Case, F, IntegerField, QuerySet, When
from django.utils import timezone
from msgspec import convert

from puzzlehall.hall import notifications, plugins
from puzzlehall.hall.live.rounds import Answer, Reveal, Round
from puzzlehall.hall.models import LiveGame, Seat, Task
from puzzlehall.hall.prepared import Lookup, Values

# This annotates a seat with its player's extra time, which is NULL for no limit.
EXTRA_PERCENT = Case(
    When(player__pupil=None, then=0),
    default=F("player__pupil__extra_percent"),
    output_field=IntegerField(),
)

SEATED = Seat.objects.filter(is_removed=False)

find = Lookup(LiveGame.objects.select_related("assignment"), "pk")
_answers_in = Values(SEATED.values_list("answer"), "game", "answered")


def channel_of(game_pk: int) -> str:
    return f"live/{game_pk}"


def announce_progress(game_pk: int) -> None:
    """Tells the screens that follow such things of a newcomer, or of a racer's move."""
    notifications.publish(notifications.progress_of(channel_of(game_pk)))


def lock(game: LiveGame) -> None:
    """Reloads a game, and locks it until the transaction ends."""
    game.refresh_from_db(from_queryset=LiveGame.objects.select_for_update(no_key=True))


@contextmanager
def changing(game: LiveGame) -> Iterator[None]:
    """Reloads and locks a game for the block, and then stores it."""
    with transaction.atomic():
        lock(game)
        yield
        store(game)


def store(game: LiveGame) -> None:
    """Stores a game that the caller has locked, and tells all who follow it."""
    game.serial, game.changed_at = game.serial + 1, timezone.now()
    game.save()
    notifications.publish(channel_of(game.pk))


def seats_in(game: LiveGame) -> QuerySet[Seat]:
    return SEATED.filter(game=game)


def answers_to(game: LiveGame) -> list[Answer]:
    """Returns the answers to the present round so far."""
    return [tuple(answer) for (answer,) in _answers_in(game.pk, game.round)]


def reveal_of(game: LiveGame) -> Reveal | None:
    return convert(game.reveal, Reveal) if game.reveal else None


def title_of(game: LiveGame) -> str:
    """Returns the title in the current language, unless it is one that a teacher wrote."""
    titles = (plugin.live_title(game.options) for plugin in plugins.games().values())
    return next(filter(None, titles), None) or game.assignment.title


def tasks_done(game: LiveGame) -> int:
    """Counts the tasks whose last round has been revealed."""
    reveal = reveal_of(game)
    return game.place + bool(reveal and reveal.memory is None)


def round_of(game: LiveGame) -> Round:
    """Returns the rules of the game's present round, or of its last."""
    return _round_at(game.token, game.assignment_id, game.place, json.dumps(game.memory))


@lru_cache(256)  # Every answer needs it. The token is there since a restore may reuse the keys.
def _round_at(_token: str, assignment_pk: int, place: int, memory: str) -> Round:
    task = Task.objects.get(assignment=assignment_pk, place=place)
    return plugins.game(task.game).live_round(task, json.loads(memory))
