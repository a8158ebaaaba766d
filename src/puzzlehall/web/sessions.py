"""A session engine, auth backend and middleware that are cheap enough for a busy server.

Sessions store the name of `Backend`, so moving or renaming it would sign everyone out.
"""

from typing import Any

from django.conf import settings
from django.contrib.auth.backends import BaseBackend
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import timezone

from puzzlehall.hall import home
from puzzlehall.hall.models import Enrolment, Player, pupil_of
from puzzlehall.hall.prepared import Lookup, Values

_NAMES = [
    settings.SESSION_COOKIE_NAME + suffix for suffix in ("", *(f"_{n}" for n in range(2, 10)))
]
_OWN_NAME = "puzzlehall.session_cookie"

_session_with = Lookup(Session.objects.all(), "session_key")
_player_with = Lookup(Player.objects.select_related("pupil"), "pk")
_classes_of = Values(
    Enrolment.objects.order_by("-pk").values_list("klass", "klass__language"), "pupil"
)


def reload_secret_key() -> bool:
    """Reloads SECRET_KEY, which a restore may have replaced. Returns whether it changed."""
    key = home.secret_key()
    is_new, settings.SECRET_KEY = key != settings.SECRET_KEY, key
    return is_new


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        stored = key.isalnum() and _session_with(key)
        if stored and stored.expire_date > timezone.now():
            data: dict[str, Any] = self.decode(stored.session_data)
            if data or (reload_secret_key() and (data := self.decode(stored.session_data))):
                return data
        self._session_key = None  # A new session is then made, and an unreadable row is left alone.
        return {}


class Backend(BaseBackend):
    def get_user(self, user_id: int) -> Player | None:
        player = _player_with(user_id)
        if pupil := pupil_of(player):  # Nearly every request of a pupil's needs these.
            languages = {pk: language for pk, language in _classes_of(pupil.pk)}  # noqa: C416
            pupil.class_pks = set(languages)
            pupil.class_language = next(filter(None, languages.values()), "")
        return player


class SessionMiddleware(middleware.SessionMiddleware):
    """Session middleware that leaves other halls' cookies alone.

    Cookies ignore the port, so a browser sends a hall those of every hall on the same host name.
    This uses the one whose session it knows, and gives a new session a name that is still free.
    """

    def process_request(self, request: HttpRequest) -> None:
        offered = _session_cookies(request.META.get("HTTP_COOKIE", ""))
        for name, key in offered:
            request.session = SessionStore(key)
            if request.session.keys():
                request.META[_OWN_NAME], request.COOKIES[_NAMES[0]] = name, key
                return
        taken = {name for name, _key in offered}
        request.session = SessionStore()
        request.META[_OWN_NAME] = next((each for each in _NAMES if each not in taken), _NAMES[-1])
        request.COOKIES.pop(_NAMES[0], None)  # Django would delete it, as a session that has ended.

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if cookie := response.cookies.pop(_NAMES[0], None):
            cookie.set(request.META[_OWN_NAME], cookie.value, cookie.coded_value)
            response.cookies[cookie.key] = cookie
        return response


def browser_of(cookie_header: str) -> str:
    """Returns text that tells one browser from another, or "" if it has no cookies yet."""
    keys = "".join(key for _name, key in _session_cookies(cookie_header))
    return keys or parse_cookie(cookie_header).get(settings.CSRF_COOKIE_NAME, "")


def _session_cookies(header: str) -> list[tuple[str, str]]:
    """Returns the session cookies' (name, key) pairs. Halls on other paths may reuse a name."""
    pairs = (each.strip().partition("=")[::2] for each in header.split(";"))
    return [(name, key) for name, key in pairs if key and name in _NAMES][: 2 * len(_NAMES)]
