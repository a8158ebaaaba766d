from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from puzzlehall.web import rooms
from puzzlehall.web.site import errors, views

_pages: list[URLPattern | URLResolver] = [
    path("", views.home, name="home"),
    path("healthz", views.health),
    *(
        path(f"{name}/", include((f"puzzlehall.web.{name}.urls", name)))
        for name in (*rooms.NAMES, *rooms.TOPICS)
    ),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path(settings.SITE.path.removeprefix("/"), include(_pages))
]
if settings.SITE.path != "/":  # for whoever comes straight to the server, past its proxy
    urlpatterns += [
        path("", RedirectView.as_view(pattern_name="home")),
        path("healthz", views.health),
    ]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
