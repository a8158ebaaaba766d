from django.urls import path

from puzzlehall.games.divisor.calm.plugin import plugin
from puzzlehall.games.divisor.calm.views import CalmPage
from puzzlehall.games.divisor.factorise import views

urlpatterns = [
    path("", views.lobby, {"room": plugin}, name="index"),
    path("new/", views.new, {"room": plugin}, name="new"),
    path("play/<slug:token>/", CalmPage.as_view(), name="play"),
]
