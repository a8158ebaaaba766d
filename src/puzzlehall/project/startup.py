"""What comes before the first query, in the server and in the terminal alike."""

import atexit
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from puzzlehall.hall import home
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

HOSTS_VARIABLE = "_PUZZLEHALL_HOSTS"  # how the server's workers learn the names to answer to
LAN_VARIABLE = "_PUZZLEHALL_LAN"  # and the address at which other devices reach it


def set_up(host: str = "", lan_url: str = "", *, restoring: bool = False) -> None:
    """Sets Django up, and leaves the database alone. Pages answer on loopback, and to `host`."""
    home.prepare()
    with startup_lock():
        _set_django_up(host, lan_url)
        if not restoring:
            _check_for_an_emptied_file()


def set_up_to_read() -> None:
    """As `set_up`, but a hall that is already there may be in a full or read-only folder."""
    if home.has_key():
        _set_django_up("", "")
        _check_for_an_emptied_file()
    else:
        set_up()


def open_hall(host: str = "", lan_url: str = "") -> None:
    """As `set_up`, and then brings the database up to date."""
    set_up(host, lan_url)
    from django.db import connection

    from puzzlehall.hall import database, plays

    with startup_lock(), database.explaining():
        if database.pending(connection):
            if not database.is_shared() and database.is_in_use():
                _back_up()
            database.migrate(connection)
        plays.reopen_all()


def _set_django_up(host: str, lan_url: str) -> None:
    import django

    os.environ[HOSTS_VARIABLE], os.environ[LAN_VARIABLE] = host, lan_url
    os.environ["DJANGO_SETTINGS_MODULE"] = "puzzlehall.project.settings"
    django.setup()
    atexit.register(_close)


def _check_for_an_emptied_file() -> None:
    """A failed copy leaves a file of no bytes, which SQLite would take for a new database."""
    from django.db import connection

    file = connection.settings_dict["NAME"]
    if connection.vendor != "sqlite" or not os.path.isfile(file) or file.stat().st_size:  # noqa: PTH113
        return
    if file == home.database_file():
        message = _(
            "{file} is empty, so the hall that it held is not there. Put a copy back, run "
            "puzzlehall restore with a backup, or delete the file to start a new hall."
        )
        raise Refusal("database", message.format(file=file))
    # A script may well name a file that it has just made.
    logging.getLogger(__name__).warning("%s is empty, so this is a new hall", file)


def _close() -> None:
    """The last connection to close folds SQLite's journal in, which leaves one whole file."""
    from django.db import connections

    connections.close_all()


def _back_up() -> None:
    from puzzlehall.hall.backups import operations

    try:
        path = operations.store_in_data_folder("upgrade")
    except OSError as error:
        raise home.unusable(f"the backup before an upgrade failed: {error.strerror}") from None
    logging.getLogger(__name__).info("Before the upgrade, the hall is backed up to %s", path)


@contextmanager
def startup_lock() -> Iterator[None]:
    """Two first starts at once must not make two keys, or run one migration twice."""
    from filelock import FileLock

    try:
        lock = FileLock(home.folder() / "startup.lock").acquire()
    except OSError as error:
        raise home.unusable(error.strerror) from None
    with lock:
        yield
