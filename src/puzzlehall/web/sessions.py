"""Django's sessions and accounts, made cheap for a busy server.

Sessions store the name of `Backend`, so moving or renaming it would sign everyone out.
"""

from threading import Lock
from typing import Any

from django.conf import settings
from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from puzzlehall.hall import home
from puzzlehall.hall.models import Player
from puzzlehall.hall.prepared import Lookup
from puzzlehall.workers import Pool

_session_with = Lookup(Session.objects.all(), "session_key")
_player_with = Lookup(Player.objects.select_related("pupil"), "pk")


def follow_key() -> bool:
    """Takes up the key that a restore has put in the data folder. Returns whether it is new."""
    key = home.secret_key()
    is_new, settings.SECRET_KEY = key != settings.SECRET_KEY, key
    return is_new


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        stored = key.isalnum() and _session_with(key)
        if stored and stored.expire_date > timezone.now():
            data: dict[str, Any] = self.decode(stored.session_data)
            if data or (follow_key() and (data := self.decode(stored.session_data))):
                return data
        self._session_key = None  # so a new one is made, and a row that cannot be read is kept
        return {}


class Backend(BaseBackend):
    def get_user(self, user_id: int) -> Player | None:
        return _player_with(user_id)


class Hasher(PBKDF2PasswordHasher):
    """A hash takes half a second, so hashes go one at a time, and hold up no other request."""

    _one_at_a_time = Lock()

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with Pool.while_waiting(), self._one_at_a_time:
            return super().encode(password, salt, iterations)
