from django.shortcuts import redirect, render
from django.urls import path

from puzzlehall.hall import plays
from puzzlehall.web import visitors
from puzzlehall.web.play import PlayPage
from tests.hilo.rules import Settings


def index(request):
    if request.method != "POST":
        return render(request, "hilo/index.html")
    play = plays.start(visitors.get_or_create_player(request), "hilo", Settings(), ranked=True)
    return redirect("hilo:play", play.token)


urlpatterns = [
    path("", index, name="index"),
    path("play/<slug:token>/", PlayPage.as_view(game="hilo"), name="play"),
]
