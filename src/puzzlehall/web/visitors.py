"""Who is asking, and what is theirs."""

import ipaddress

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


def address_of(request: HttpRequest) -> str:
    """Where a request comes from, for limits. One subscriber has a whole IPv6 network."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
    return str(address)
