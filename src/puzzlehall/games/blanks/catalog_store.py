"""The catalog store: the catalog's file, the host's packs, and the threads that build it."""

import logging
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from filelock import FileLock, Timeout

from puzzlehall.blanks import building
from puzzlehall.blanks.catalog import Catalog
from puzzlehall.blanks.examples import Draft
from puzzlehall.blanks.pack_files import Fault, read_pack
from puzzlehall.blanks.tracks import TRACKS, Track
from puzzlehall.blanks.verifying import verify
from puzzlehall.hall import home
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import text_of_file
from puzzlehall.workers import Pool

_RETRY_SECONDS = 15


def catalog() -> Catalog:
    return Catalog(home.folder() / "catalog.sqlite3")


@contextmanager
def opened() -> Iterator[Catalog]:
    """Yields the catalog for writing, after creating its file or replacing a damaged one."""
    home.prepare()
    try:
        with FileLock(home.folder() / "catalog.lock"):
            catalog().prepare()
        yield catalog()
    except sqlite3.Error as error:
        raise home.unusable(f"{catalog().path.name}: {error}") from None


def packs() -> list[Draft]:
    drafts = []
    for file in sorted(home.folder().glob("packs/*.txt")):
        with suppress(Refusal):  # Only a file that was copied in by hand can be unreadable.
            drafts += read_pack(text_of_file(file))[0]
    return drafts


def add_pack(name: str, text: str) -> tuple[int, list[Fault]]:
    """Verifies a pack, and returns the number of sound exercises and the faults.

    If any is sound, the pack is stored, replacing any of the same name.
    """
    drafts, faults = read_pack(text)
    sound = {}
    for draft in drafts:
        verified = verify(draft, TRACKS[draft.track].pool)
        if verified.example and verified.example.blanks:
            sound[draft] = verified
        else:
            no_blank = _("Nothing can be blanked: each symbol is idle, protected or in the result.")
            faults.append(Fault(draft.line, verified.fault or no_blank))
    if sound:
        with opened() as writable:
            stem = re.sub(r"[^\w-]", "_", Path(name).stem)[:80] or "pack"
            home.put_own_file(f"packs/{stem}.txt", text.encode())
            for track in {TRACKS[draft.track] for draft in sound}:
                building.prepare(writable, track, packs())
            for draft, verified in sound.items():
                writable.record_verification(draft, verified.example, verified.titles)
    return len(sound), sorted(faults)


@contextmanager
def build_lock(track: Track, while_waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Holds a track's build lock across processes. Calls `while_waiting` each second until then."""
    lock = FileLock(home.folder() / f"catalog-{track.name}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=1)
        except Timeout:
            while_waiting()
    try:
        yield
    finally:
        lock.release()


class CatalogWatcher:
    """Keeps a server's catalog complete, and in step with the host's packs."""

    def __init__(self) -> None:
        self._builders: dict[str, Thread] = {}
        self._packs: object = None
        self._checked: object = None

    def check(self) -> None:
        """Replaces a file that is damaged or gone, and starts to build whatever it lacks."""
        if not (stamp := _stamps_of(catalog().path.name)) or stamp != self._checked:
            with opened():  # This reads the whole file, so it is done only after a change.
                self._checked = stamp
        packs_now = _stamps_of("packs/*.txt")
        for track in TRACKS.values():
            builder = self._builders.get(track.name)
            is_complete = catalog().progress(track.name).is_complete
            is_stalled = not is_complete and not (builder and builder.is_alive())
            if is_stalled or packs_now != self._packs:
                self._builders[track.name] = _start_building(track)
        self._packs = packs_now


def _stamps_of(pattern: str) -> set[tuple[str, int, int]]:
    found = {each.name: each.stat() for each in home.folder().glob(pattern)}
    return {(name, each.st_mtime_ns, each.st_size) for name, each in found.items()}


def _start_building(track: Track) -> Thread:
    builder = Thread(target=_keep_building, args=[track], daemon=True)
    builder.start()
    return builder


def _keep_building(track: Track) -> None:
    while True:
        try:
            with opened() as writable, build_lock(track):
                building.build(writable, track, packs())
            return
        except (Refusal, OSError) as error:
            if Pool.is_shut_down():
                return
            logging.getLogger(__name__).warning("The %s catalog has paused: %s", track.title, error)
            time.sleep(_RETRY_SECONDS)
