"""What a server does by itself, now and then."""

import logging
import time
from threading import Thread

from django.db import connection

from puzzlehall.hall import home, pruning, sharing, shelves
from puzzlehall.web import sessions

_SYNC_SECONDS, _PRUNE_SECONDS = 5, 24 * 60 * 60
_log = logging.getLogger(__name__)


def start() -> None:
    Thread(target=_keep_house, daemon=True).start()


def _keep_house() -> None:
    packs, prune_at, is_failing = None, time.monotonic(), False
    while True:
        try:
            if (now := _packs()) != packs:
                packs = now
                shelves.build_in_background()
            sessions.follow_key()
            sharing.sync()
            if time.monotonic() >= prune_at:
                if pruned := pruning.prune():
                    _log.info("Old guests deleted: %s", pruned)
                prune_at = time.monotonic() + _PRUNE_SECONDS
            is_failing = False
        except Exception as error:  # whatever it is, there is another try
            if not is_failing:
                _log.warning("Housekeeping has paused: %s", str(error).partition("\n")[0])
            is_failing = True
            connection.close()
        time.sleep(_SYNC_SECONDS)


def _packs() -> set[tuple[str, int]]:
    return {(each.name, each.stat().st_mtime_ns) for each in home.folder().glob("packs/*.txt")}
