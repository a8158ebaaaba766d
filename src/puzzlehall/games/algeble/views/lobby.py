"""The lobby, and the views that start a game."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from puzzlehall import chance
from puzzlehall.algeble import wording
from puzzlehall.algeble.equations import Equations
from puzzlehall.algeble.gameseed import SEEDS, read_gameseed, write_gameseed
from puzzlehall.algeble.guide import PARTS
from puzzlehall.algeble.puzzles import fitted_to, from_list, puzzle_for
from puzzlehall.algeble.settings import RANGES, Settings, settings_for
from puzzlehall.games.algeble import forms, guided, kept_lists, tiles
from puzzlehall.hall import challenges, plays
from puzzlehall.hall.models import Play
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.challenges.standings import standings_of
from puzzlehall.web.forms import REFUSED, posted
from puzzlehall.web.listings import left_open
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.site import errors

SHOWN_REJECTIONS = 50


@require_safe
def lobby(request: HttpRequest, typed: str = "", problem: str = "") -> HttpResponse:
    context = {
        "modes": wording.MODES,
        "lengths": RANGES["length"],
        "left": left_open(request, "algeble"),
        "lesson": tiles.lesson(Settings()),
        "typed": typed,
        "problem": problem,
    }
    return render(request, "algeble/lobby.html", context, status=REFUSED if problem else 200)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    form = forms.NewGame(request.POST)
    if not form.is_valid():
        messages.error(request, _("Choose a standard or variant game of length 8, 9 or 10."))
        return redirect("algeble:index")
    return _start(request, settings_for(**form.cleaned_data))


@runs_in(Queue.BULK, "POST")
def custom(request: HttpRequest) -> HttpResponse:
    form = forms.CustomGame(*posted(request), initial=_fields_like(request))
    if not form.is_valid():
        return render(request, "algeble/custom.html", {"form": form}, status=form.status)
    settings, seed, unread = form.settings, chance.new_seed(SEEDS), ""
    try:
        source = form.cleaned_data["source"]
        found = form.equations(source) if source else None
    except Refusal as refusal:
        found, unread = Equations(), refusal.message
    details = {}
    if found is not None:
        settings, seed = from_list(fitted_to(found.accepted, settings, seed), found.accepted, seed)
        details = kept_lists.details_for(found.accepted, seed, source) if settings.listed else {}
        summary = wording.summary_of(found, settings.length)
        if (found.rejected or not settings.listed) and "anyway" not in request.POST:
            context = {
                "form": form,
                "unread": unread,
                "summary": summary,
                "rejected": found.rejected[:SHOWN_REJECTIONS],
                "unshown": len(found.rejected[SHOWN_REJECTIONS:]),
            }
            return render(request, "algeble/custom.html", context)
        messages.info(request, summary)
    return _start(request, settings, seed, details=details)


@require_POST
def guide(request: HttpRequest) -> HttpResponse:
    """Starts a part of the guided first game, which by default is the first."""
    part = {str(each.number): each for each in PARTS}.get(request.POST.get("part", ""), PARTS[0])
    play = guided.start(visitors.get_or_create_player(request), part)
    return redirect(f"{part.game}:play", play.token)


@require_safe
def gameseed(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("gameseed", "")[:1000]
    last_part = typed.strip().rstrip("/").rpartition("/")[2]  # A whole link may be pasted.
    try:
        key = write_gameseed(*_checked(last_part))
    except Refusal as refusal:
        return lobby(request, typed, refusal.message)
    return redirect("algeble:challenge", key)


def challenge(request: HttpRequest, typed: str) -> HttpResponse:
    try:
        settings, seed = _checked(typed)
    except Refusal as refusal:
        return errors.page(404, _("That challenge link is broken"), refusal.message)
    key, player = write_gameseed(settings, seed), visitors.player_of(request)
    begun = player and plays.open_plays("algeble").filter(player=player, puzzle_key=key).first()
    if request.method == "POST":
        if begun:
            return redirect("algeble:play", begun.token)
        return _start(request, settings, seed, unranked_by=Play.UnrankedBy.CHALLENGE)
    context = {
        "begun": begun,
        "key": key,
        "title": wording.title_of(settings),
        "settings": tiles.settings_table(settings),
        "standings": standings_of("algeble", challenges.first_attempts("algeble", key)),
    }
    return render(request, "algeble/challenge.html", context)


def _fields_like(request: HttpRequest) -> dict[str, object]:
    """Returns the settings of the gameseed in "like", with the list if the visitor played it."""
    key, like, player = request.GET.get("like", ""), Settings(), visitors.player_of(request)
    with suppress(Refusal):
        like, seed = read_gameseed(key)
        key = write_gameseed(like, seed)
    played = None
    if player and like.listed:
        played = player.plays.filter(game="algeble", puzzle_key=key).order_by("pk").first()
    return forms.CustomGame.initial_for(like) | kept_lists.fields_from(played)


def _checked(typed: str) -> tuple[Settings, int]:
    settings, seed = read_gameseed(typed)
    if settings.listed:
        puzzle_for(settings, seed)  # Only a gameseed from a list can hold an invalid secret.
    return settings, seed


def _start(
    request: HttpRequest, settings: Settings, seed: int | None = None, **fields: Any
) -> HttpResponse:
    player = visitors.get_or_create_player(request)
    play = plays.start(player, "algeble", settings, ranked=seed is None, seed=seed, **fields)
    return redirect("algeble:play", play.token)
