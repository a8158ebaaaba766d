import sys

from django.apps import apps
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path
from django.utils.module_loading import module_has_submodule
from django.views.generic import RedirectView

from puzzlehall.project import logs
from puzzlehall.web import languages
from puzzlehall.web.site import errors, manifest, views

# Each of the hall's own apps is served under its label, which is also its URL namespace.
_pages: list[URLPattern | URLResolver] = [
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("language/", languages.choose, name="language"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("healthz", views.health),
    *(
        path(f"{app.label}/", include((f"{app.name}.urls", app.label)))
        for app in apps.get_app_configs()
        if not app.name.startswith("django.") and module_has_submodule(app.module, "urls")
    ),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path(settings.SITE.path.removeprefix("/"), include(_pages))
]
if settings.SITE.path != "/":  # These are for requests that bypass the proxy.
    urlpatterns += [
        path("", RedirectView.as_view(pattern_name="home")),
        path("healthz", views.health),
    ]


def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        logs.failure(request, exception)
    return errors.bad_request(request, exception)


def handler500(request: HttpRequest) -> HttpResponse:
    logs.failure(request, sys.exception())
    return errors.server_error(request)


handler403 = errors.forbidden
handler404 = errors.not_found
