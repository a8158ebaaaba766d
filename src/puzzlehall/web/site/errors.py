"""The error pages. They use no session and no database, either of which may be what failed."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from puzzlehall.hall.limits import TooMany
from puzzlehall.i18n import gettext as _
from puzzlehall.text import size
from puzzlehall.web.rooms import all_rooms


def page(status: int, title: str, advice: str, **context: object) -> HttpResponse:
    context |= {"status": status, "title": title, "advice": advice, "rooms": all_rooms().values()}
    return HttpResponse(render_to_string("site/error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SessionInterrupted):  # The session's row could not be written.
        return _unavailable()
    advice = _("It was malformed, or used a name for this hall that its host has not allowed.")
    return page(400, _("That request could not be read"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or _("Sign in to an account that may see it.")
    return page(403, _("This page is not open to you"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Go back, reload the page and try again. The hall needs cookies to be allowed.")
    return page(403, _("That form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    route = request.resolver_match.route if request.resolver_match else ""
    if "<slug:token>" in route:  # The page must not reveal whether the token exists.
        advice = _("A game or a class opens only for those in it. You may have been signed out.")
        return page(404, _("There is no such page for you"), advice, is_private=True)
    return page(404, _("There is no such page"), _("Check the address."))


def too_large(request: HttpRequest) -> HttpResponse:
    advice = _("The hall takes at most {size} at once. Go back, and send less.")
    limit = size(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return page(413, _("That is too large"), advice.format(size=limit))


def refused_by_server(request: HttpRequest, status: HTTPStatus) -> HttpResponse:
    """Explains why the server did not run a request."""
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return too_large(request)
    if status == HTTPStatus.REQUEST_TIMEOUT:
        title, cause = (
            _("That did not arrive"),
            _("The connection stalled while it was being sent."),
        )
    elif status == HTTPStatus.TOO_MANY_REQUESTS:
        title, cause = _("Not so fast"), _("This browser has too many requests under way.")
    else:
        title, cause = _("The hall is busy"), _("Too many people have asked for this at once.")
    advice = _("Nothing was changed. Reload this page in a moment to send it again.")
    response = page(status, title, f"{cause} {advice}")
    response.headers["Retry-After"] = "5"
    return response


def too_many(refusal: TooMany) -> HttpResponse:
    response = page(429, _("Not so fast"), refusal.message)
    response.headers["Retry-After"] = str(refusal.seconds)
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return _unavailable()
    return page(500, _("Something went wrong"), _("The fault is the hall's. Your games are safe."))


def _unavailable() -> HttpResponse:
    advice = _("Its database is busy, full or away. Earlier moves are safe: try again.")
    response = page(503, _("The hall could not store or fetch that"), advice)
    response.headers["Retry-After"] = "5"
    return response
