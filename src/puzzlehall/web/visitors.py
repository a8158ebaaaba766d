"""Helpers that find a request's player, plays and IP address."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.http import Http404, HttpRequest, HttpResponse

from puzzlehall.hall import limits, players, plays
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play, Player
from puzzlehall.web.queues import give_priority


def player_of(request: HttpRequest) -> Player | None:
    """Returns the signed-in player or guest, or None for a visitor who has not played yet."""
    return request.user if request.user.is_authenticated else None


def get_or_create_player(request: HttpRequest) -> Player:
    """Returns the player who is starting a play, signing in a new guest if need be.

    Each call counts against a rate limit, and may raise TooMany.
    """
    player = player_of(request)
    if player is None:
        limits.spend(limits.NEW_GUESTS_AT_AN_ADDRESS, address_of(request))
        player = players.new_guest()
        auth.login(request, player)
    else:
        limits.spend(limits.STARTS_BY_A_PLAYER, str(player.pk))
    request.session.modified = True  # The session then lasts a year from their latest game.
    return player


def get_own_play_or_404(request: HttpRequest, game: str, token: str) -> Play:
    player = player_of(request)
    if not player or not (play := plays.find_own(player, token)) or play.game != game:
        raise Http404
    if context_of(play).is_set_work:
        give_priority()
    return play


def address_of(request: HttpRequest) -> str:
    """Returns the client's IP address for rate limits, or its /64 (one subscriber) for IPv6."""
    peer = request.META.get("REMOTE_ADDR", "")
    # The header is trusted only from a proxy, and only its last address, which the proxy added.
    if settings.SITE.is_secure or (settings.SITE.origin and peer in ("127.0.0.1", "::1")):
        peer = request.META.get("HTTP_X_FORWARDED_FOR", peer).rpartition(",")[2].strip()
    try:
        is_bare_ipv6 = peer.count(":") > 1 and "[" not in peer
        # Some proxies add the port, as in 192.0.2.1:4711 or [2001:db8::1]:4711.
        address = ipaddress.ip_address(
            peer if is_bare_ipv6 else urlsplit(f"//{peer}").hostname or ""
        )
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
    return str(address)


def set_cookie(response: HttpResponse, name: str, value: str, seconds: int | None = None) -> None:
    """Sets a cookie on the hall's own path. Without `seconds`, it ends when the browser closes."""
    path, secure = settings.SITE.path, settings.SITE.is_secure
    response.set_cookie(
        name, value, seconds, path=path, secure=secure, httponly=True, samesite="Lax"
    )
