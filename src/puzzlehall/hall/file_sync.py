"""Syncs the host's lists and packs between servers, through copies in PostgreSQL.

A file that the host adds, changes or deletes on one machine reaches the others at their next sync.
"""

import hashlib
import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac
from filelock import FileLock

from puzzlehall.hall import database, home
from puzzlehall.hall.models import SyncedFile, new_token

KEY, _ZONE, _EPOCH = ".key", ".zone", ".epoch"  # These name the rows that are not files.


def sync() -> None:
    """Syncs this machine's files with the database's, in both directions.

    If both have changed, the database wins. A local file that is overwritten or deleted is kept as
    NAME.replaced.
    """
    if not database.is_shared():
        return
    with _lock():
        epoch = SyncedFile.objects.get_or_create(name=_EPOCH, defaults={"digest": new_token()})[
            0
        ].digest
        agreed, here = _agreed(epoch), home.own_files()
        there = dict(SyncedFile.objects.filter(name__contains="/").values_list("name", "digest"))
        now = dict(there)
        for name in here.keys() | there.keys():
            mine, theirs = _digest_of(here.get(name)), there.get(name)
            if mine == theirs:
                continue
            if theirs == agreed.get(name):
                _store(name, here.get(name))
                now[name] = mine or ""
                continue
            if mine:
                (home.folder() / f"{name}.replaced").write_bytes(here[name])
                logging.getLogger(__name__).info("%s has changed elsewhere, and so here", name)
            row = SyncedFile.objects.filter(name=name).first()
            home.put_own_file(name, bytes(row.data) if row else None)
        if (now := {name: digest for name, digest in now.items() if digest}) != agreed:
            home.replace_file(home.folder() / "synced.json", json.dumps({epoch: now}))


def own_files() -> dict[str, bytes]:
    """Returns the whole hall's lists and packs by path, syncing first if that is possible."""
    if SyncedFile._meta.db_table in database.table_names():
        try:
            sync()
        except OSError:  # The data folder is full or read-only.
            return _as_if_synced()
    return home.own_files()


@contextmanager
def restoring(files: Mapping[str, bytes]) -> Iterator[None]:
    """Wraps a restore of the database, and then makes `files` the hall's on every machine."""
    with _lock():
        if database.is_shared():
            with transaction.atomic():
                epoch = list(SyncedFile.objects.filter(name=_EPOCH))
                yield
                SyncedFile.objects.all().delete()
                SyncedFile.objects.bulk_create(epoch)
                for name, data in files.items():
                    _store(name, data)
        else:
            yield
        # Deleting comes first, since on Windows and macOS two names can be those of one file.
        for name in [*(home.own_files().keys() - files.keys()), *files]:
            home.put_own_file(name, files.get(name))


def disagreements() -> list[str]:
    """Returns which settings (KEY, the time zone) differ from the last started server's."""
    if not database.is_shared() or SyncedFile._meta.db_table not in database.table_names():
        return []
    own = _fingerprints()
    return [
        each.name
        for each in SyncedFile.objects.filter(name__in=own)
        if each.digest != own[each.name]
    ]


def note_settings() -> None:
    for name, digest in _fingerprints().items() if database.is_shared() else ():
        SyncedFile.objects.update_or_create(name=name, defaults={"digest": digest})


def _as_if_synced() -> dict[str, bytes]:
    """Returns the files that a sync would leave on this machine, without writing anything."""
    rows = {each.name: each for each in SyncedFile.objects.all()}
    agreed, here = _agreed(rows[_EPOCH].digest) if _EPOCH in rows else {}, home.own_files()
    files = {}
    for name in sorted(filter(home.is_own_file, here.keys() | rows.keys())):
        row = rows.get(name)
        is_changed_elsewhere = (row and row.digest) != agreed.get(name)
        if row and is_changed_elsewhere:
            files[name] = bytes(row.data)
        elif name in here and not is_changed_elsewhere:
            files[name] = here[name]
    return files


def _fingerprints() -> dict[str, str]:
    key = salted_hmac("puzzlehall.sharing", "", algorithm="sha256").hexdigest()
    return {KEY: key, _ZONE: settings.TIME_ZONE}


def _lock() -> FileLock:
    return FileLock(home.folder() / "sync.lock")


def _agreed(epoch: str) -> dict[str, str]:
    """Returns each file's digest as of the last sync.

    It is empty if that sync was with another database, so that switching deletes no files.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(json.loads((home.folder() / "synced.json").read_bytes())[epoch])
    return {}


def _store(name: str, data: bytes | None) -> None:
    if data is None:
        SyncedFile.objects.filter(name=name).delete()
    else:
        SyncedFile.objects.update_or_create(
            name=name, defaults={"data": data, "digest": _digest_of(data) or ""}
        )


def _digest_of(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()
