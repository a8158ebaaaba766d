"""Plays as lists show them, whatever their game."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from puzzlehall.hall import plays
from puzzlehall.hall.models import Play
from puzzlehall.protocol import Refusal
from puzzlehall.web.occasions import title_of
from puzzlehall.web.rooms import Room, Summary, all_rooms
from puzzlehall.web.visitors import player_of

_LEFT = 5


class Listing(NamedTuple):
    play: Play
    room: Room | None
    summary: Summary
    url: str | None


def listings_of(records: Iterable[Play]) -> list[Listing]:
    listings = []
    for play, sitting in plays.resume_all(records):
        room = all_rooms().get(play.game)
        if isinstance(sitting, Refusal):
            listings.append(Listing(play, room, Summary("", sitting.message), None))
        elif room and room.summarise:
            url = reverse(f"{room.name}:play", args=[play.token])
            title, progress = room.summarise(sitting.view)
            if play.day and not sitting.ranked:
                progress += f" ({_('unranked')})"
            listings.append(Listing(play, room, Summary(title_of(play) or title, progress), url))
    return listings


def left_open(request: HttpRequest, game: str = "") -> list[Listing]:
    """The visitor's latest games to continue: of one game, or of all."""
    player = player_of(request)
    return listings_of(plays.open_plays(game).filter(player=player)[:_LEFT] if player else [])
