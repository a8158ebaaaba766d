"""The data folder, and the settings that come from the environment."""

import os
import re
import secrets
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from zoneinfo import ZoneInfo

import platformdirs

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import LARGEST_FILE, excerpt

SETTINGS = ("HOME", "DATABASE_URL", "SITE_URL", "SECRET_KEY", "TIME_ZONE", "LOG_LEVEL")
LISTS_FOLDER = "equations"  # The host's own files are in this folder, and in "packs".

_OWN_FILE = re.compile(rf"({LISTS_FOLDER}|packs)/[^/\\\0]+\.txt")
# This matches the characters that Windows forbids in names, and the start of a device's name.
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x01-\x1f]|(?<=/)(?=(?i:con|prn|aux|nul|com\d|lpt\d) *\.)')
_REPLACE_TRIES = 20


def folder() -> Path:
    if named := os.environ.get("PUZZLEHALL_HOME"):
        return Path(os.path.expanduser(named)).absolute()  # noqa: PTH111 (never raises)
    return platformdirs.user_data_path("puzzlehall", appauthor=False)


def database_file() -> Path:
    return folder() / "hall.sqlite3"


def key_file() -> Path:
    return folder() / "secret-key"


def is_own_file(name: str) -> bool:
    """Returns whether a path within the data folder names an equation list or a pack."""
    return bool(_OWN_FILE.fullmatch(name))


def own_files() -> dict[str, bytes]:
    """Returns the contents of the host's lists and packs by path, skipping oversized files."""
    paths = {
        # Characters that a zip file or another system cannot have in a name are replaced.
        re.sub(r"[\\\ud800-\udfff]", "_", path.relative_to(folder()).as_posix()): path
        for path in folder().glob("*/*.txt")
    }
    return {
        name: path.read_bytes()
        for name, path in sorted(paths.items())
        if is_own_file(name) and path.is_file() and path.stat().st_size <= LARGEST_FILE
    }


def put_own_file(name: str, data: bytes | None) -> None:
    """Writes one of the host's files atomically, or deletes it if `data` is None."""
    assert is_own_file(name)
    path = folder() / (_NOT_ON_WINDOWS.sub("_", name) if sys.platform == "win32" else name)
    if data is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as file:
        file.write(data)


def prepare() -> None:
    """Creates the data folder, and raises a Refusal if it cannot be written to."""
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder() / LISTS_FOLDER).mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder()).close()
        if database_file().exists() and not os.access(database_file(), os.R_OK | os.W_OK):
            raise PermissionError(0, _("its database is read-only"))
    except OSError as error:
        raise unusable(error.strerror) from None


def unusable(cause: object) -> Refusal:
    message = _("Cannot use the data folder {folder}: {cause}. PUZZLEHALL_HOME can name another.")
    return Refusal("home", message.format(folder=excerpt(str(folder()), 200), cause=cause))


def has_key() -> bool:
    """Returns whether the data folder and a secret key exist, so that neither need be created."""
    is_given = bool(os.environ.get("PUZZLEHALL_SECRET_KEY"))
    return os.path.exists(folder() if is_given else key_file())  # noqa: PTH110 (never raises)


def secret_key() -> str:
    if given := os.environ.get("PUZZLEHALL_SECRET_KEY"):
        return given
    path = key_file()
    try:
        if not path.exists() or not path.read_bytes().strip():
            replace_file(path, secrets.token_urlsafe(48))
        return path.read_text(encoding="latin-1").strip()
    except OSError as error:
        raise unusable(f"{path.name}: {error.strerror}") from None


def replace_file(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yields a file that atomically replaces `path` on success. Only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            _sync(handle)
        _move(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)
    # The new name is on disk only once its folder is. Windows and some shares cannot sync one.
    with suppress(OSError):
        handle = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":  # On macOS, fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # Network shares do not support this.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _move(draft: Path, path: Path) -> None:
    """Renames a file, retrying on Windows, where that fails while anyone has either file open."""
    for _try in range(_REPLACE_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.1)
    draft.replace(path)


def time_zone() -> str:
    named = os.environ.get("PUZZLEHALL_TIME_ZONE")
    try:
        return ZoneInfo(named or _machine_zone()).key
    except (LookupError, ValueError, OSError):
        if not named:
            return "UTC"
        message = _("PUZZLEHALL_TIME_ZONE is “{name}”, which is not a zone such as Europe/Paris.")
        raise Refusal("time-zone", message.format(name=excerpt(named))) from None


def _machine_zone() -> str:
    import tzlocal

    return tzlocal.get_localzone_name() or "UTC"
