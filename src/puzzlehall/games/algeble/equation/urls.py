from django.urls import path

from puzzlehall.games.algeble.equation import views
from puzzlehall.games.algeble.views.play import TilePage
from puzzlehall.games.algeble.views.review import review

urlpatterns = [
    path("", views.lobby, name="index"),
    path("play/<slug:token>/", TilePage.as_view(game="equation"), name="play"),
    path("play/<slug:token>/review/", review, {"game": "equation"}, name="review"),
]
