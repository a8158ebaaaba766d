"""Taking and restoring backups."""

import os
import tempfile
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from puzzlehall.hall import database, file_sync, home
from puzzlehall.hall.backups import archive, copying
from puzzlehall.hall.backups.archive import Contents


def write_backup(file: BinaryIO, scratch_folder: Path | None = None) -> str:
    """Writes a backup to `file`, and returns a one-line summary of its contents.

    The scratch folder needs room for a copy of the database.
    """
    # The default is the data folder, since the system's temporary one may be small or in memory.
    with tempfile.TemporaryDirectory(
        prefix="backup-", dir=scratch_folder or home.folder()
    ) as scratch:
        copy = Path(scratch, "hall.sqlite3")
        copying.copy_out(copy)
        contents = Contents(copy, str(settings.SECRET_KEY), file_sync.own_files())
        archive.write(contents, file)
        return contents.summary


def store_in_data_folder(reason: str) -> Path:
    """Writes a backup into the data folder before an irreversible step, and returns its path."""
    folder = home.folder() / "backups"
    folder.mkdir(exist_ok=True)
    path = folder / f"{timezone.localtime():%Y-%m-%d-%H%M%S}-before-{reason}.zip"
    with home.replacing(path) as file:
        write_backup(file)
    return path


def restore(contents: Contents) -> Path | None:
    """Replaces the hall's data with a backup's. Returns where the old data was saved, if any."""
    copying.upgrade(contents.database)
    kept = _back_up_current()
    if database.is_shared():
        database.migrate(connection)
    with file_sync.restoring(contents.files):
        copying.copy_in(contents.database)
    home.replace_file(home.key_file(), contents.key)
    return kept


def _back_up_current() -> Path | None:
    try:
        return store_in_data_folder("restore") if database.is_in_use() else None
    except DatabaseError as error:
        code = getattr(error.__cause__, "sqlite_errorname", "")
        if not code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise
    # A damaged database cannot be backed up and must not block a restore, so it is renamed.
    connection.close()
    file, stamp = connection.settings_dict["NAME"], f"{timezone.localtime():%Y-%m-%d-%H%M%S}"
    for suffix in ("", "-wal", "-shm"):
        if os.path.exists(f"{file}{suffix}"):  # noqa: PTH110
            Path(f"{file}{suffix}").rename(f"{file}.damaged-{stamp}{suffix}")
    return Path(f"{file}.damaged-{stamp}")
