from django.urls import path

from puzzlehall.web.classes import desk, enrolling, joining, managing, reports, setting

urlpatterns = [
    path("", desk.index, name="index"),
    path("join/", joining.join, name="join"),
    path("join/<str:code>/", joining.join, name="join"),
    path("work/<slug:token>/", desk.work, name="work"),
    path("work/<slug:token>/clock/", desk.clock, name="clock"),
    path("work/<slug:token>/<int:place>/", desk.play, name="play"),
    path("record/<slug:token>/", reports.record, name="record"),
    path("record/<slug:token>/accept/", reports.accept, name="accept"),
    path("new/", managing.create, name="new"),
    path("class/<slug:token>/", managing.overview, name="class"),
    path("class/<slug:token>/settings/", managing.settings, name="settings"),
    path("class/<slug:token>/joining/", managing.joining, name="joining"),
    path("class/<slug:token>/list/", enrolling.add, name="add"),
    path("class/<slug:token>/cards/", enrolling.cards, name="cards"),
    path("class/<slug:token>/pupils/", enrolling.in_bulk, name="pupils"),
    path("class/<slug:token>/pupils/<int:pk>/", enrolling.pupil, name="pupil"),
    path("class/<slug:token>/live/", reports.live, name="live"),
    path("class/<slug:token>/assign/", setting.create, name="assign"),
    path("assignment/<slug:token>/", reports.results, name="results"),
    path("assignment/<slug:token>/edit/", setting.edit, name="edit"),
    path("assignment/<slug:token>/act/", setting.act, name="act"),
    path("assignment/<slug:token>/<str:name>", reports.download, name="download"),
]
