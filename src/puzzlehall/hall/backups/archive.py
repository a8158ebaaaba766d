"""A backup is a zip file: a manifest, the database as SQLite, the key, and the host's own files.

The manifest has the format's number and the SHA-256 of every other member. Every later version must
read this format.
"""

import errno
import hashlib
import json
import pkgutil
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from puzzlehall import __version__
from puzzlehall.hall import home, migrations
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import LARGEST_FILE

FORMAT = 1
_MANIFEST, _DATABASE, _KEY = "manifest.json", "hall.sqlite3", "secret-key"
_LARGEST_MANIFEST = 10_000_000
# What a zip file, JSON or SQLite may raise when its bytes are wrong.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OverflowError),
    *(ValueError, LookupError, TypeError, AttributeError, sqlite3.DatabaseError),
)


class Contents(NamedTuple):
    database: Path
    key: str
    files: Mapping[str, bytes]  # These are the host's lists and packs, by path in the data folder.

    @property
    def summary(self) -> str:
        with closing(sqlite3.connect(self.database)) as database:
            players, plays = (
                database.execute(f"SELECT count(*) FROM hall_{table}").fetchone()[0]
                for table in ("player", "play")
            )
        summary = _("players: {players:,}; plays: {plays:,}; lists and packs: {files}")
        return summary.format(players=players, plays=plays, files=len(self.files))


def write(contents: Contents, file: BinaryIO) -> None:
    small = {_KEY: contents.key.encode(), **contents.files}
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in small.items()}
    manifest = {
        "format": FORMAT,
        "version": __version__,
        "made_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "sha256": digests | {_DATABASE: _digest_of(contents.database)},
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        archive.write(contents.database, _DATABASE)
        for name, data in {**small, _MANIFEST: json.dumps(manifest, indent=1).encode()}.items():
            archive.writestr(name, data)


def read(file: BinaryIO, scratch: Path) -> Contents:
    """Checks all of a backup, and unpacks its database into the scratch folder."""
    try:
        with zipfile.ZipFile(file) as archive:
            return _unpacked(archive, scratch / _DATABASE)
    except Refusal:
        raise
    except _DAMAGE:
        raise _damaged() from None
    except OSError as error:
        # These mean a bad stream, or a seek to before the file's start.
        if error.errno in (None, errno.EINVAL):
            raise _damaged() from None
        raise


def _unpacked(archive: zipfile.ZipFile, database: Path) -> Contents:
    with archive.open(_MANIFEST) as member:
        manifest = json.loads(member.read(_LARGEST_MANIFEST))
    if manifest["format"] > FORMAT:
        raise _newer()
    digests, small = dict(manifest["sha256"]), {}
    if archive.getinfo(_DATABASE).file_size > shutil.disk_usage(database.parent).free:
        raise Refusal(
            "space",
            _("There is too little room to unpack it in {folder}.").format(
                folder=database.parent.parent
            ),
        )
    with archive.open(_DATABASE) as member, database.open("wb") as copy:
        shutil.copyfileobj(member, copy)
    if _digest_of(database) != digests.pop(_DATABASE):
        raise _damaged()
    for name, digest in digests.items():
        with archive.open(name) as member:
            small[name] = member.read(LARGEST_FILE)
        is_known = name == _KEY or home.is_own_file(name)
        if not is_known or hashlib.sha256(small[name]).hexdigest() != digest:
            raise _damaged()
    _check(database)
    return Contents(database, small.pop(_KEY).decode(), small)


def _check(file: Path) -> None:
    with closing(sqlite3.connect(file)) as database:
        if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise _damaged()
        rows = database.execute("SELECT name FROM django_migrations WHERE app = 'hall'").fetchall()
    if not rows:
        raise _damaged()
    if {name for (name,) in rows} - {
        each.name for each in pkgutil.iter_modules(migrations.__path__)
    }:
        raise _newer()


def _digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _damaged() -> Refusal:
    return Refusal("damaged", _("It is damaged, or it is not a backup of a hall."))


def _newer() -> Refusal:
    return Refusal("newer", _("It is from a newer Puzzlehall: upgrade first."))
