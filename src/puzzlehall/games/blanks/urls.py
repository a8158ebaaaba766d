from django.urls import path

from puzzlehall.games.blanks.views import lobby, play, reference

urlpatterns = [
    path("", lobby.lobby, name="index"),
    path("new/", lobby.new, name="new"),
    path("exercise/<slug:address>/", play.ExercisePage.as_view(), name="exercise"),
    path("play/<slug:token>/", play.BlanksPage.as_view(), name="play"),
    path("reference/<slug:track>/", reference.search, name="reference"),
    path("reference/<slug:track>/<str:title>/", reference.symbol, name="symbol"),
]
