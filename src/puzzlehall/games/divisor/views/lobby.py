"""The lobby, and the views that start a game or buy a look."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.divisor.world import Settings
from puzzlehall.games.divisor import journeys, wording
from puzzlehall.hall import plays
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.listings import left_open

_TUTORIAL = Settings("journey", level=3, timed=False, numbers=(6, 20), pace="tutorial")


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    player = visitors.player_of(request)
    progress = journeys.progress(player)
    context = {
        "progress": progress,
        "levels": [
            (number, title, progress.mastery.get(number, 0))
            for number, title in wording.level_titles().items()
        ],
        "left": left_open(request, "divisor"),
    }
    return render(request, "divisor/lobby.html", context)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    progress, asked = journeys.progress(visitors.player_of(request)), request.POST
    mode, timed = asked.get("mode", "journey"), "untimed" not in asked
    pace = "slow" * ("slow" in asked)
    levels = {str(level): level for level in range(1, progress.reached + 1)}
    if mode == "tutorial":
        settings = _TUTORIAL
    elif mode == "mistakes" and progress.weak_numbers:
        settings = Settings("journey", 4, timed, tuple(progress.weak_numbers), pace)
    elif mode in ("classic", "journey") and (level := levels.get(asked.get("level", "1"))):
        settings = Settings(mode, level, timed, pace=pace)
    else:
        messages.error(request, _("Choose a mode, or a level that you have reached."))
        return redirect("divisor:index")
    ranked = timed and not pace and not settings.numbers
    play = plays.start(visitors.get_or_create_player(request), "divisor", settings, ranked=ranked)
    return redirect("divisor:play", play.token)


@require_POST
def look(request: HttpRequest) -> HttpResponse:
    try:
        journeys.wear(visitors.get_or_create_player(request), request.POST.get("look", ""))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(reverse("profile:index", fragment="looks"))
