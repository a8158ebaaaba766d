from django.urls import path

from puzzlehall.web.blanks import playing, reference, starting

urlpatterns = [
    path("", starting.lobby, name="index"),
    path("new/", starting.new, name="new"),
    path("exercise/<slug:address>/", playing.exercise, name="exercise"),
    path("play/<slug:token>/", playing.play, name="play"),
    path("reference/<slug:track>/", reference.search, name="reference"),
    path("reference/<slug:track>/<str:title>/", reference.symbol, name="symbol"),
]
