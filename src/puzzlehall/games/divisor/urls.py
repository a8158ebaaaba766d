from django.urls import path

from puzzlehall.games.divisor.views import lobby, play
from puzzlehall.web.challenges.views import challenge

urlpatterns = [
    path("", lobby.lobby, name="index"),
    path("new/", lobby.new, name="new"),
    path("look/", lobby.look, name="look"),
    path("challenge/<slug:token>/", challenge, name="challenge"),
    path("play/<slug:token>/", play.DivisorPage.as_view(), name="play"),
    path("play/<slug:token>/result/", play.result, name="result"),
    path("replay/<slug:token>/", play.replay, name="replay"),
    path("replay/<slug:token>/download/", play.download, name="download"),
]
