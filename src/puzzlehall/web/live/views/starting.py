"""Choosing a live game, and opening it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.hall import limits
from puzzlehall.hall.live import hosting, seating
from puzzlehall.hall.models import Class, LiveGame, Player
from puzzlehall.hall.school import library
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import ngettext
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.live import access, offers
from puzzlehall.web.queues import Queue, runs_in


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player, listed = visitors.player_of(request), offers.all_offers().values()
    context: dict[str, object] = {
        "may_host": hosting.may_host(player),
        "ready_sets": offers.ready_sets().values(),
        "ticked": request.GET.get("class", ""),
        **{
            kind: [(room, offer) for room, offer in listed if offer.kind == kind]
            for kind in ("rounds", "race", "together")
        },
    }
    if player:
        seated = player.seats.filter(is_removed=False).values("game")
        own = hosting.open_games().filter(Q(host=player) | Q(pk__in=seated))
        context["own_games"] = own.select_related("assignment").order_by("-pk")
    if player and player.may_teach:
        context["classes"] = player.classes.filter(is_archived=False).order_by("name")
        context["pieces"] = library.pieces_for(player)
    return render(request, "live/index.html", context)


@runs_in(Queue.BULK, "POST")
@require_POST
def create(request: HttpRequest) -> HttpResponse:
    host, is_duel = _host(request), "duel" in request.POST
    klass = None if is_duel else _class_in(request, host)
    try:
        title, tasks, options, left_out = _deal(request, host)
        game = hosting.create(host, title, tasks, options, klass, is_duel=is_duel)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("live:index")
    if left_out := left_out + len(tasks) - game.size:
        said = ngettext(
            "One puzzle is left out, since it does not suit a live game, or is in an open test, "
            "or is past the thirtieth.",
            "{count} puzzles are left out, since they do not suit a live game, or are in an open "
            "test, or are past the thirtieth.",
            left_out,
        )
        messages.warning(request, said.format(count=left_out))
    if is_duel:
        seating.join(game, host)
    return _screen_of(game)


@runs_in(Queue.BULK, "POST")
@require_POST
def rematch(request: HttpRequest, token: str) -> HttpResponse:
    """Deals the same kind of game afresh. The host may ask for that, or either player of a duel."""
    is_duel = access.any_game(token).is_duel
    game = access.own_seat(request, token)[0] if is_duel else access.hosted_game(request, token)[0]
    if not game.is_over or "offer" not in game.options:
        raise Http404
    host = _host(request)
    try:
        dealt = offers.from_offer(host, game.options["offer"], game.options["level"])
        game = hosting.rematch(game, host, dealt.tasks)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return _screen_of(game)


def _host(request: HttpRequest) -> Player:
    if not hosting.may_host(visitors.player_of(request)):
        raise PermissionDenied(_("In this hall, only teachers host live games."))
    host = visitors.get_or_create_player(request)
    if not host.may_teach:
        limits.spend(limits.LIVE_GAMES_AT_AN_ADDRESS, visitors.address_of(request))
    return host


def _class_in(request: HttpRequest, host: Player) -> Class | None:
    token = request.POST.get("class")
    return get_object_or_404(host.classes, token=token) if token else None


def _deal(request: HttpRequest, host: Player) -> offers.Dealt:
    asked = request.POST
    if "host_piece" in asked:
        return offers.from_piece(
            get_object_or_404(library.usable_by(host), token=asked.get("piece"))
        )
    if "host_ready" in asked:
        return offers.from_ready_set(host, asked.get("ready", ""))
    slug = asked.get("duel") or asked.get("offer", "")
    races = {offer.slug for _room, offer in offers.all_offers().values() if offer.kind == "race"}
    if "duel" in asked and slug not in races:
        raise Http404
    return offers.from_offer(host, slug, asked.get(f"level-{slug}", ""))


def _screen_of(game: LiveGame) -> HttpResponse:
    return redirect("live:player" if game.is_duel else "live:host", game.token)
