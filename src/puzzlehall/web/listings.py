"""Summaries of plays for lists, whatever their game."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from puzzlehall.hall import plays
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.rooms import Room, Summary, game_rooms
from puzzlehall.web.visitors import player_of

_LEFT = 5


class Listing(NamedTuple):
    play: Play
    room: Room | None
    summary: Summary
    url: str | None


def listings_of(records: Iterable[Play]) -> list[Listing]:
    listings = []
    for play, current in plays.resume_all(records):
        room = game_rooms().get(play.game)
        if isinstance(current, Refusal):
            listings.append(Listing(play, room, Summary("", current.message), None))
        elif room:
            url = reverse(f"{room.name}:play", args=[play.token])
            title, progress = room.summarise(current.view)
            context = context_of(play)
            if context.is_normally_ranked and not current.ranked:
                progress += f" ({_('unranked')})"
            listings.append(Listing(play, room, Summary(context.title or title, progress), url))
    return listings


def left_open(request: HttpRequest, game: str = "") -> list[Listing]:
    """Returns the visitor's latest plays that can be continued: of one game, or of all."""
    player = player_of(request)
    return listings_of(plays.open_plays(game).filter(player=player)[:_LEFT] if player else [])
