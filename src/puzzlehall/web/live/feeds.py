"""The feeds of a live game's screens."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from django.template.loader import get_template, render_to_string
from django.urls import reverse
from django.utils.translation import get_language

from puzzlehall.hall import notifications
from puzzlehall.hall.live import clock, flow, games, races
from puzzlehall.hall.models import LiveGame, Play, Player, Seat
from puzzlehall.protocol import Json, Refusal
from puzzlehall.web.feeds import Feed, Update
from puzzlehall.web.links import is_local, qr_code
from puzzlehall.web.live import messages
from puzzlehall.web.live.display import TEAMS, Display, puzzle_html_of
from puzzlehall.web.live.messages import OwnSeat


@dataclass(frozen=True)
class LiveFeed(Feed):
    game_pk: int

    @property
    def channels(self) -> Sequence[str]:
        return [games.channel_of(self.game_pk)]

    @property
    def slow_channels(self) -> Sequence[str]:
        return [notifications.progress_of(games.channel_of(self.game_pk))]

    def update_for(self, players: Collection[int]) -> Update:
        if not (game := games.find(self.game_pk)):
            return Update({})
        if game.phase == LiveGame.Phase.LOBBY:
            _warm_up(game)
        stale_in = self.catch_up(game, players)
        return Update(self.messages_for(game, players), stale_in)

    def catch_up(self, game: LiveGame, players: Collection[int]) -> float | None:
        """Does what has become due, and returns when to look again."""
        for_host = game.host_id in players
        stale_in = flow.catch_up(game, for_host=for_host)
        if for_host and game.phase == LiveGame.Phase.ASKING:
            # The count is read afresh, since a notification would double each answer's writes.
            return min(self.slow_seconds, math.inf if stale_in is None else stale_in)
        return stale_in

    def messages_for(self, game: LiveGame, players: Collection[int]) -> dict[int, Json]:
        raise NotImplementedError


@dataclass(frozen=True)
class HostFeed(LiveFeed):
    address: str  # The PIN is typed there.
    link: str  # This joins without the PIN.

    def messages_for(self, game: LiveGame, players: Collection[int]) -> dict[int, Json]:
        context = {
            "display": Display(game),
            "game": game,
            "address": self.address,
            "is_local": is_local(self.address),
            "qr": lambda: qr_code(self.link),
            "team_counts": range(2, len(TEAMS) + 1),
        }
        message = {
            "order": game.serial,
            "html": render_to_string("live/host/screen.html", context),
            "go": game.rematch and reverse("live:host", args=[game.rematch.token]),
            **messages.clock_of(game, 0, messages.elapsed_in(game)),
        }
        return dict.fromkeys(players, message)


@dataclass(frozen=True)
class PlayerFeed(LiveFeed):
    template: ClassVar[str] = "live/player/screen.html"
    # A race or a duel needs to hear of the others. To tell a thousand players of each who comes or
    # goes would be a waste.
    follows_progress: bool

    @property
    def slow_channels(self) -> Sequence[str]:
        return super().slow_channels if self.follows_progress else ()

    @property
    def presence(self) -> Sequence[str]:
        return self.channels

    def messages_for(self, game: LiveGame, players: Collection[int]) -> dict[int, Json]:
        return self._messages_at(game, messages.seats_of(game, players))

    def update_at(self, game: LiveGame, seat: Seat, player: Player) -> Update:
        """Does what `update_for` does for one player, whose rows a view has read already."""
        serial, stale_in = game.serial, self.catch_up(game, [player.pk])
        if game.serial != serial:
            seat.refresh_from_db()
        return Update({player.pk: self.message_at(game, seat, player)}, stale_in)

    def message_at(self, game: LiveGame, seat: Seat, player: Player) -> Json:
        return self._messages_at(game, [OwnSeat.of(seat, player)])[player.pk]

    def addresses_for(self, game: LiveGame, seats: Sequence[OwnSeat]) -> dict[int, str]:
        """Returns where these players belong now, if it is not on this page."""
        if game.rematch and not game.is_duel:
            address = reverse("live:player", args=[game.rematch.token])
            return {seat.player_id: address for seat in seats if not seat.is_removed}
        if game.phase != LiveGame.Phase.ASKING or not games.round_of(game).is_race:
            return {}
        elapsed = messages.elapsed_in(game)
        in_time = [
            seat.player_id
            for seat in seats
            if not seat.is_removed and elapsed < clock.seconds_allowed(game, seat.extra_percent)
        ]
        plays = races.plays_in(game).filter(player__in=in_time, status=Play.Status.OPEN)
        return {
            player: reverse(f"{name}:play", args=[token])
            for player, name, token in plays.values_list("player", "game", "token")
        }

    def _messages_at(self, game: LiveGame, seats: Sequence[OwnSeat]) -> dict[int, Json]:
        screens, elapsed = messages.screens_of(game, self.template), messages.elapsed_in(game)
        onward = self.addresses_for(game, seats)
        return {
            seat.player_id: screens.message_for(seat, elapsed) | {"go": onward.get(seat.player_id)}
            for seat in seats
        }


@dataclass(frozen=True)
class StripFeed(PlayerFeed):
    """This is for the strip above a racer's own play, whose place is `place`."""

    template = "live/player/strip.html"
    place: int

    def addresses_for(self, game: LiveGame, seats: Sequence[OwnSeat]) -> dict[int, str]:
        is_on = game.phase == LiveGame.Phase.ASKING and game.place == self.place
        address = reverse("live:player", args=[game.token])
        return {seat.player_id: address for seat in seats if seat.is_removed or not is_on}


def _warm_up(game: LiveGame) -> None:
    """Loads what the first round needs while the room gathers, so that it opens at once."""
    get_template("live/player/asking.html")
    if question := Display(game).question:
        with suppress(Refusal):
            puzzle_html_of(question, get_language())
