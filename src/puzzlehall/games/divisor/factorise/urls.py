from django.urls import path

from puzzlehall.games.divisor.factorise import views
from puzzlehall.games.divisor.factorise.plugin import plugin
from puzzlehall.games.divisor.views import play

urlpatterns = [
    path("", views.lobby, {"room": plugin}, name="index"),
    path("new/", views.new, {"room": plugin}, name="new"),
    path("class/<slug:token>/", views.class_heat_map, name="class"),
    *play.routes_of(plugin.name),
]
