"""Servers that share only PostgreSQL still have the same lists and packs: it holds a copy of each.

A file that the host adds, changes or deletes on one machine reaches the others at their next sync.
"""

import hashlib
import json
import logging
from collections.abc import Mapping
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.utils.crypto import salted_hmac
from filelock import FileLock

from puzzlehall.hall import database, home
from puzzlehall.hall.models import Shared, new_token

_SETTINGS, _EPOCH = ".settings", ".epoch"  # rows that are not files


def sync() -> None:
    """Where a file has changed both here and elsewhere, this machine's is kept as NAME.replaced."""
    if not database.is_shared():
        return
    with FileLock(home.folder() / "sync.lock"):
        epoch = Shared.objects.get_or_create(name=_EPOCH, defaults={"digest": new_token()})[
            0
        ].digest
        agreed, here = _agreed(epoch), home.own_files()
        there = dict(Shared.objects.filter(name__contains="/").values_list("name", "digest"))
        now = dict(there)
        for name in here.keys() | there.keys():
            mine, theirs = _digest_of(here.get(name)), there.get(name)
            if mine == theirs:
                continue
            if theirs == agreed.get(name):
                _store(name, here.get(name))
                now[name] = mine or ""
                continue
            if mine and mine != agreed.get(name):
                (home.folder() / name).replace(home.folder() / f"{name}.replaced")
                logging.getLogger(__name__).warning("%s gives way to another server's", name)
            row = Shared.objects.filter(name=name).first()
            home.put_own_file(name, bytes(row.data) if row else None)
        if (now := {name: digest for name, digest in now.items() if digest}) != agreed:
            home.replace_file(home.folder() / "synced.json", json.dumps({epoch: now}))


def own_files() -> dict[str, bytes]:
    """Those of the whole hall."""
    if Shared._meta.db_table in database.table_names():
        sync()
    return home.own_files()


@transaction.atomic
def publish(files: Mapping[str, bytes]) -> None:
    """Makes these the hall's files, after a restore."""
    Shared.objects.exclude(name=_EPOCH).delete()
    for name, data in files.items() if database.is_shared() else ():
        _store(name, data)


def settings_agree() -> bool:
    """Whether the last server to start had this one's key and time zone."""
    return not Shared.objects.filter(name=_SETTINGS).exclude(digest=_fingerprint()).exists()


def note_settings() -> None:
    if database.is_shared():
        Shared.objects.update_or_create(name=_SETTINGS, defaults={"digest": _fingerprint()})


def _fingerprint() -> str:
    return salted_hmac("puzzlehall.sharing", settings.TIME_ZONE, algorithm="sha256").hexdigest()


def _agreed(epoch: str) -> dict[str, str]:
    """The digests as of the last sync. With another database, nothing is agreed, or deleted."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(json.loads((home.folder() / "synced.json").read_bytes())[epoch])
    return {}


def _store(name: str, data: bytes | None) -> None:
    if data is None:
        Shared.objects.filter(name=name).delete()
    else:
        Shared.objects.update_or_create(
            name=name, defaults={"data": data, "digest": _digest_of(data) or ""}
        )


def _digest_of(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()
