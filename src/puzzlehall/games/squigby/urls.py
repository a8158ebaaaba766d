from django.urls import path

from puzzlehall.games.squigby import views

urlpatterns = [
    path("", views.index, name="index"),
    path("window/", views.window, name="window"),
    path("machine.js", views.machine, name="machine"),
    path("audit/", views.audit, name="audit"),
    path("results/", views.results, name="results"),
    path("download/<slug:what>/", views.download, name="download"),
]
