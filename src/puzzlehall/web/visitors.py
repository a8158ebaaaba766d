"""Who is asking, and what is theirs."""

from django.contrib import auth
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from puzzlehall.hall import players
from puzzlehall.hall.models import Play, Player


def player_of(request: HttpRequest) -> Player | None:
    """None for someone who has only looked so far."""
    return request.user if request.user.is_authenticated else None


def admit(request: HttpRequest) -> Player:
    """The player who is about to play: a new guest, if need be."""
    player = player_of(request)
    if player is None:
        player = players.new_guest()
        auth.login(request, player)
    request.session.modified = True  # so it lasts a year from their last game, not their first
    return player


def own_play(request: HttpRequest, game: str, token: str) -> Play:
    player = player_of(request)
    if player is None:
        raise Http404
    return get_object_or_404(player.plays, game=game, token=token)
