"""The statistical audit of the machine's random walks, which each server process runs once."""

from contextlib import closing
from functools import cache
from threading import Lock

from puzzlehall.games.squigby.jobs import Audit, AuditReport
from puzzlehall.workers import Pool

_making = Lock()


def audit() -> AuditReport:
    """Returns the cached audit, running it the first time. Raises a Refusal if the worker fails."""
    with _making:
        return _made()


@cache
def _made() -> AuditReport:
    # The audit takes seconds, so it has its own worker. In the playground's low-priority one it
    # would block visitors, and on a busy server it would time out and restart for each of them.
    with closing(Pool("puzzlehall.games.squigby.jobs")) as pool:
        return pool.call(Audit(), seconds=60)
