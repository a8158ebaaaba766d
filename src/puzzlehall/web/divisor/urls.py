from django.urls import path

from puzzlehall.web.divisor import playing, starting

urlpatterns = [
    path("", starting.lobby, name="index"),
    path("new/", starting.new, name="new"),
    path("look/", starting.look, name="look"),
    path("challenge/<slug:token>/", starting.challenge, name="challenge"),
    path("play/<slug:token>/", playing.play, name="play"),
    path("play/<slug:token>/result/", playing.result, name="result"),
    path("replay/<slug:token>/", playing.replay, name="replay"),
    path("replay/<slug:token>/download/", playing.download, name="download"),
]
