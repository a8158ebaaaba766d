from django.urls import path

from puzzlehall.games.algeble.junior import views
from puzzlehall.games.algeble.views.play import TilePage
from puzzlehall.games.algeble.views.review import review

urlpatterns = [
    path("", views.lobby, name="index"),
    path("play/<slug:token>/again/", views.again, name="again"),
    path("play/<slug:token>/", TilePage.as_view(game="junior"), name="play"),
    path("play/<slug:token>/review/", review, {"game": "junior"}, name="review"),
]
