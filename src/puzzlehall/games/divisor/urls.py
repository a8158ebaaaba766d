from django.urls import path

from puzzlehall.games.divisor.views import lobby, play

urlpatterns = [
    path("", lobby.lobby, name="index"),
    path("new/", lobby.new, name="new"),
    path("look/", lobby.look, name="look"),
    *play.routes_of("divisor"),
]
