from django.urls import include, path

from puzzlehall.web import rooms
from puzzlehall.web.site import errors, views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health),
    *(
        path(f"{name}/", include((f"puzzlehall.web.{name}.urls", name)))
        for name in (*rooms.NAMES, *rooms.TOPICS)
    ),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
