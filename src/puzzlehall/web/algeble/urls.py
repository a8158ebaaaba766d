from django.urls import path

from puzzlehall.web.algeble import coaching, playing, starting

urlpatterns = [
    path("", starting.lobby, name="index"),
    path("new/", starting.new, name="new"),
    path("custom/", starting.custom, name="custom"),
    path("gameseed/", starting.gameseed, name="gameseed"),
    path("challenge/<str:typed>/", starting.challenge, name="challenge"),
    path("play/<slug:token>/", playing.play, name="play"),
    path("play/<slug:token>/review/", coaching.review, name="review"),
]
