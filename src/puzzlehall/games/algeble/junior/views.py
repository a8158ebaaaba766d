"""Junior's lobby, and the views that start a game."""

from collections.abc import Sequence
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from puzzlehall.algeble.junior.game import GAME
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.games.algeble import kept_lists, tiles
from puzzlehall.games.algeble.junior.deals import listed_deal
from puzzlehall.games.algeble.junior.forms import NewGame
from puzzlehall.hall import plays
from puzzlehall.web import visitors
from puzzlehall.web.forms import posted
from puzzlehall.web.listings import left_open
from puzzlehall.web.queues import Queue, runs_in


@runs_in(Queue.BULK, "POST")
def lobby(request: HttpRequest) -> HttpResponse:
    form = NewGame(*posted(request))
    if form.is_valid():
        with form.refusals_as_errors():
            return _start(request, form.settings, form.own_secrets())
    context = {
        "form": form,
        "left": left_open(request, "junior"),
        "lesson": tiles.lesson(JuniorSettings()),
    }
    return render(request, "junior/lobby.html", context, status=form.status)


@require_POST
def again(request: HttpRequest, token: str) -> HttpResponse:
    """Starts a new game with the settings of one of the visitor's own, and from the same list."""
    play = visitors.get_own_play_or_404(request, "junior", token)
    secrets = kept_lists.fields_from(play).get("pasted", "").split()
    settings = replace(GAME.read_settings(play.settings), listed=False)
    return _start(request, settings, secrets, last=play.puzzle["secret"])


def _start(
    request: HttpRequest, settings: JuniorSettings, secrets: Sequence[str], last: str = ""
) -> HttpResponse:
    """Deals from the list if there is one, avoiding the last game's secret if it can."""
    seed, details = None, {}
    if secrets:
        settings, seed = listed_deal(
            settings, [each for each in secrets if each != last] or secrets
        )
        details = kept_lists.details_for(secrets, seed)
    player, is_ranked = visitors.get_or_create_player(request), settings.mode != "custom"
    play = plays.start(player, "junior", settings, ranked=is_ranked, seed=seed, details=details)
    return redirect("junior:play", play.token)
