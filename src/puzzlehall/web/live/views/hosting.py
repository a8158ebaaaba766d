"""The host's screen, and what the host does from it."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.hall.live import flow, games, seating
from puzzlehall.hall.models import LiveGame
from puzzlehall.web.feeds import FeedResponse
from puzzlehall.web.forms import whole_number
from puzzlehall.web.links import link_to
from puzzlehall.web.live import access
from puzzlehall.web.live.display import TEAMS, Display
from puzzlehall.web.live.feeds import HostFeed
from puzzlehall.web.queues import serves_a_feed


@ensure_csrf_cookie
@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    game, host = access.hosted_game(request, token)
    its_feed = _feed_of(request, game)
    context = {
        "game": game,
        "first": its_feed.message_for(host),
        "share": its_feed.link,
        "styles": access.styles_for(game),
    }
    return render(request, "live/host/page.html", context)


@serves_a_feed
@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    game, host = access.hosted_game(request, token)
    return FeedResponse(_feed_of(request, game), host)


@require_POST
def act(request: HttpRequest, token: str) -> HttpResponse:
    """Each action says what the host's screen showed, so a repeat or a second tab does no harm."""
    game, host = access.hosted_game(request, token)
    if not game.is_over:
        _act(game, request.POST)
    if "HTTP_X_FRAGMENT" not in request.META:
        return redirect("live:index")
    return FeedResponse(_feed_of(request, game), host)


@require_safe
def players(request: HttpRequest, token: str) -> HttpResponse:
    game, _host = access.hosted_game(request, token)
    context = {
        "game": game,
        "seats": games.seats_in(game).order_by("name"),
        "present": Display(game).present,
        "teams": TEAMS[: game.teams],
    }
    return render(request, "live/host/players.html", context)


def _act(game: LiveGame, asked: QueryDict) -> None:
    name = next(iter(asked.keys() - {"seat", "csrfmiddlewaretoken"}), "")
    value = whole_number(asked.get(name, ""))
    match name:
        case "next":
            flow.advance(game, value)
        case "skip":
            flow.close(game, value)
        case "pause":
            flow.pause(game, is_paused=value == 1)
        case "add_time":
            flow.add_time(game, value)
        case "is_locked" | "counts_speed":
            flow.configure(game, **{name: value == 1})
        case "pace" if value in flow.PACES:
            flow.configure(game, pace=value)
        case "teams":
            seating.make_teams(game, min(value, len(TEAMS)))
        case "team":
            seating.move_to_team(game, whole_number(asked.get("seat", "")), value)
        case "remove":
            seating.remove(game, value)
        case "end":
            flow.end(game)
        case _:
            raise Http404


def _feed_of(request: HttpRequest, game: LiveGame) -> HostFeed:
    paths = reverse("live:join"), reverse("live:enter", args=[game.token])
    return HostFeed(game.pk, *(link_to(request, path) for path in paths))
