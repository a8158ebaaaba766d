"""What comes before the first query, in the server and in the terminal alike."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from puzzlehall.hall import home

HOSTS_VARIABLE = "_PUZZLEHALL_HOSTS"  # how the server's workers learn the names to answer to
LAN_VARIABLE = "_PUZZLEHALL_LAN"  # and the address at which other devices reach it


def open_hall(host: str = "", lan_url: str = "") -> None:
    """Sets Django up on a database that is up to date. Pages answer on loopback, and to `host`."""
    import django

    os.environ[HOSTS_VARIABLE], os.environ[LAN_VARIABLE] = host, lan_url
    os.environ["DJANGO_SETTINGS_MODULE"] = "puzzlehall.web.settings"
    home.prepare()
    with _alone():
        django.setup()
        from puzzlehall.hall import database

        database.migrate()


@contextmanager
def _alone() -> Iterator[None]:
    """Two first starts at once must not make two keys, or run one migration twice."""
    from filelock import FileLock

    try:
        lock = FileLock(home.folder() / "startup.lock").acquire()
    except OSError as error:
        raise home.unusable(error.strerror) from None
    with lock:
        yield
