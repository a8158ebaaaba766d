"""Sets up Django and the database, for the server and for terminal commands alike."""

import atexit
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

from puzzlehall import i18n
from puzzlehall.hall import home
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

# These environment variables pass the allowed hosts and the LAN URL to server processes.
HOSTS_VARIABLE = "_PUZZLEHALL_HOSTS"
LAN_VARIABLE = "_PUZZLEHALL_LAN"


def set_up(host: str = "", lan_url: str = "", *, restoring: bool = False) -> None:
    """Sets Django up, without migrating. `host` is added to ALLOWED_HOSTS."""
    home.prepare()
    with startup_lock():
        _set_django_up(host, lan_url)
        if not restoring:
            _check_for_an_emptied_file()


def set_up_to_read() -> None:
    """Does what `set_up` does, but lets an existing hall be in a full or read-only folder."""
    if home.has_key():
        _set_django_up("", "")
        _check_for_an_emptied_file()
    else:
        set_up()


def open_hall(host: str = "", lan_url: str = "") -> None:
    """Calls `set_up`, applies pending migrations, and reopens set-aside plays that now replay."""
    set_up(host, lan_url)
    from django.db import connection

    from puzzlehall.hall import database, plays

    with startup_lock(), database.errors_as_refusals():
        if database.pending(connection):
            if not database.is_shared() and database.is_in_use():
                _back_up()
            database.migrate(connection)
        plays.reopen_all()


def _set_django_up(host: str, lan_url: str) -> None:
    import django
    from django.utils import translation

    terminal_locale = i18n.current_locale()
    os.environ[HOSTS_VARIABLE], os.environ[LAN_VARIABLE] = host, lan_url
    os.environ["DJANGO_SETTINGS_MODULE"] = "puzzlehall.project.settings"
    django.setup()
    if terminal_locale:  # This holds for the command's own thread. A request has its own language.
        translation.activate(translation.to_language(terminal_locale))
    atexit.register(_close)


def _check_for_an_emptied_file() -> None:
    """Refuses an empty hall.sqlite3, which a failed copy leaves and SQLite would take as new."""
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
    # A custom path only gets a warning, since a script may have just created the file.
    logging.getLogger(__name__).warning("%s is empty, so this is a new hall", file)


def _close() -> None:
    """Closes all connections, so that SQLite merges its write-ahead log into the one file."""
    from django.db import connections

    connections.close_all()


def _back_up() -> None:
    from puzzlehall.hall.backups import operations

    try:
        path = operations.store_in_data_folder("upgrade")
    except OSError as error:
        cause = _("the backup before an upgrade failed: {cause}").format(cause=error.strerror)
        raise home.unusable(cause) from None
    logging.getLogger(__name__).info("Before the upgrade, the hall is backed up to %s", path)


@contextmanager
def startup_lock() -> Iterator[None]:
    """Holds a file lock, so that two starts at once cannot make two keys or migrate twice."""
    from filelock import FileLock

    try:
        lock = FileLock(home.folder() / "startup.lock").acquire()
    except OSError as error:
        raise home.unusable(error.strerror) from None
    with lock:
        yield
