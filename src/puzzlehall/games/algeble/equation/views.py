"""Equation's lobby, which starts a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from puzzlehall.algeble import wording
from puzzlehall.algeble.equation.settings import MODES, EquationSettings
from puzzlehall.games.algeble import tiles
from puzzlehall.games.algeble.equation.forms import NewGame
from puzzlehall.hall import plays
from puzzlehall.web import visitors
from puzzlehall.web.forms import posted
from puzzlehall.web.listings import left_open


def lobby(request: HttpRequest) -> HttpResponse:
    form = NewGame(*posted(request))
    if form.is_valid():
        player = visitors.get_or_create_player(request)
        play = plays.start(player, "equation", form.settings, ranked=True)
        return redirect("equation:play", play.token)
    context = {
        "form": form,
        "modes": [(mode, label, wording.EQUATION_MODES[mode]) for mode, label in MODES.items()],
        "left": left_open(request, "equation"),
        "lesson": tiles.lesson(EquationSettings()),
    }
    return render(request, "equation/lobby.html", context, status=form.status)
