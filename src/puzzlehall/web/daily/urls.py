from datetime import date

from django.urls import path, register_converter

from puzzlehall.web.daily import views


class Day:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(Day, "day")

urlpatterns = [
    path("", views.index, name="index"),
    path("<day:day>/", views.index, name="day"),
    path("<day:day>/<slug:game>/", views.play, name="play"),
]
