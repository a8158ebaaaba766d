from django.urls import path

from puzzlehall.games.algeble.views import lobby, play, review

urlpatterns = [
    path("", lobby.lobby, name="index"),
    path("new/", lobby.new, name="new"),
    path("guide/", lobby.guide, name="guide"),
    path("custom/", lobby.custom, name="custom"),
    path("gameseed/", lobby.gameseed, name="gameseed"),
    path("challenge/<str:typed>/", lobby.challenge, name="challenge"),
    path("play/<slug:token>/", play.AlgeblePage.as_view(), name="play"),
    path("play/<slug:token>/review/", review.review, {"game": "algeble"}, name="review"),
]
