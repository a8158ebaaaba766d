"""Logging. It names routes and never paths, which may hold an invitation or a pupil's code."""

import logging
import os
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from puzzlehall.text import excerpt

REFUSED_WITH = "puzzlehall.refused_with"  # The server puts a status here to turn a request away.
_SLOW_SECONDS = 3
_log = logging.getLogger(__name__)


def level() -> str:
    named = os.environ.get("PUZZLEHALL_LOG_LEVEL", "").upper()
    return named if named in ("DEBUG", "WARNING", "ERROR") else "INFO"


class Formatter(logging.Formatter):
    """Removes secrets and row values from logged exceptions, which may quote their input."""

    def format(self, record: logging.LogRecord) -> str:
        if not record.exc_info:
            return super().format(record)
        lines = super().format(record).splitlines()
        # PostgreSQL quotes rows' values in its DETAIL lines.
        text = "\n".join(line for line in lines if not line.startswith("DETAIL:"))
        for secret in (settings.SECRET_KEY, settings.DATABASES["default"].get("PASSWORD")):
            text = text.replace(str(secret), "[hidden]") if secret else text
        return text


def requests(handler: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    """Middleware that logs slow or rejected requests, and at the debug level, every request."""

    def handle(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = handler(request)
        seconds, status = time.monotonic() - began, response.status_code
        is_odd = seconds > _SLOW_SECONDS or status == 429 or REFUSED_WITH in request.META
        if is_odd or _log.isEnabledFor(logging.DEBUG):
            line = f"{_route_of(request)}: {status} in {seconds * 1000:.0f} ms"
            _log.log(logging.WARNING if is_odd else logging.DEBUG, line)
        return response

    return handle


def failure(request: HttpRequest, error: BaseException | None) -> None:
    if isinstance(error, DisallowedHost):
        host = excerpt(request.META.get("HTTP_HOST", ""))
        _log.warning("Refused a request for “%s”: PUZZLEHALL_SITE_URL can allow that name", host)
    elif isinstance(error, OperationalError | InterfaceError):
        cause = excerpt(str(error).partition("\n")[0], 200)
        _log.error("%s: the database failed: %s", _route_of(request), cause)
    else:
        _log.error("%s failed", _route_of(request), exc_info=error)


def _route_of(request: HttpRequest) -> str:
    route = f"/{request.resolver_match.route}" if request.resolver_match else "(no page)"
    return f"{excerpt(request.method or '', 10)} {route}"
