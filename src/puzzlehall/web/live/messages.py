"""The messages that `live/screen.js` shows on players' screens.

A screen's HTML is the same for many players, so it is rendered once for each kind. What is a
player's own, such as their score, goes in `values`, and fills the elements with `data-value`.
"""

import math
from collections.abc import Collection
from copy import copy
from functools import cache, cached_property
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from puzzlehall import i18n
from puzzlehall.hall.live import clock, games
from puzzlehall.hall.models import LiveGame, Player, Seat
from puzzlehall.protocol import Json
from puzzlehall.web.live.display import Display, team_of

Phase = LiveGame.Phase

_FEW = 50  # With more players than this, it is quicker to read every seat than to name them.
_KEPT = 200


class OwnSeat(NamedTuple):
    player_id: int
    name: str
    team: int
    is_removed: bool
    answered: int
    answer: list[str]
    judged: int
    percent: int
    gained: int
    points: int
    streak: int
    extra_percent: int | None

    @classmethod
    def of(cls, seat: Seat, player: Player) -> "OwnSeat":
        stored = (getattr(seat, name) for name in cls._fields[:-1])
        return cls._make([*stored, clock.extra_percent_of(player)])


def seats_of(game: LiveGame, players: Collection[int]) -> list[OwnSeat]:
    seats = game.seats.annotate(extra_percent=games.EXTRA_PERCENT)
    if len(players) <= _FEW:
        seats = seats.filter(player__in=players)
    own = map(OwnSeat._make, seats.values_list(*OwnSeat._fields))
    return [seat for seat in own if seat.player_id in players]


class Screens:
    """What all players' messages have in common, in one state of a game and in one language."""

    def __init__(self, game: LiveGame, template: str) -> None:
        self._game, self._template, self._display = game, template, Display(game)
        self._html_for, self._number = cache(self._render), cache(i18n.number)

    def message_for(self, seat: OwnSeat, elapsed: float) -> Json:
        game, places = self._game, self._places
        has_answered = 0 < game.round == seat.answered
        # A game that ends within a round may lose that round's task, so the podium has no answer.
        shows_answer = has_answered and not game.is_over
        place = places.get(seat.player_id, len(places) + 1)  # They may have only just joined.
        return {
            "order": 2 * game.serial + has_answered,
            "html": self._html_for(
                _status_of(game, seat), seat.team, seat.player_id == game.host_id
            ),
            "values": {
                "name": seat.name,
                "points": self._number(seat.points),
                "gained": self._number(seat.gained),
                "streak": seat.streak if seat.streak > 1 else "",
                "percent": seat.percent,
                "place": place,
                "players": max(place, len(places)),
                "answer": self._display.text_of(tuple(seat.answer)) if shows_answer else "",
            },
            **clock_of(game, seat.extra_percent, elapsed),
        }

    @cached_property
    def _places(self) -> dict[int, int]:
        ranked = self._display.ranked if self._game.phase in (Phase.REVEAL, Phase.PODIUM) else ()
        return {each.player: place for place, each in ranked}

    def _render(self, status: str, team: int, is_host: bool) -> str:
        context = {"display": self._display, "game": self._game, "team": team_of(team)}
        return render_to_string(self._template, {**context, "status": status, "is_host": is_host})


_kept: dict[tuple[object, ...], Screens] = {}


def screens_of(game: LiveGame, template: str) -> Screens:
    """A room's players ask one by one as well, so screens are kept until the game changes."""
    if game.phase in (Phase.ASKING, Phase.JUDGING) and games.round_of(game).is_race:
        return Screens(game, template)  # These show each move.
    key = game.token, game.serial, game.changed_at, template, get_language()
    if len(_kept) > _KEPT:
        _kept.clear()
    return _kept.setdefault(key, Screens(copy(game), template))


def _status_of(game: LiveGame, seat: OwnSeat) -> str:
    if seat.is_removed:
        return "removed"
    if game.phase in (Phase.ASKING, Phase.JUDGING):
        is_asked = game.phase == Phase.ASKING and seat.answered != game.round
        return "asked" if is_asked else "answered" if seat.answered == game.round else "missed"
    if game.phase != Phase.REVEAL:
        return game.phase
    if seat.judged != game.round:
        return "none"
    return {100: "right", 0: "wrong"}.get(seat.percent, "partly")


def elapsed_in(game: LiveGame) -> float:
    return clock.elapsed_at(game, timezone.now()) if game.opened_at else 0


def clock_of(game: LiveGame, extra_percent: int | None, elapsed: float) -> Json:
    allowed = clock.seconds_allowed(game, extra_percent)
    is_paused = game.phase == Phase.ASKING and bool(game.paused_at)
    if game.phase != Phase.ASKING or allowed == math.inf:
        return {"isPaused": is_paused}
    return {"isPaused": is_paused, "left": round(allowed - elapsed, 2), "allowed": allowed}
