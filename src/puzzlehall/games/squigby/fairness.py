"""The audit of the machine's walks, which a server makes once."""

from contextlib import closing
from functools import cache
from threading import Lock

from puzzlehall.games.squigby.jobs import Audit, AuditReport
from puzzlehall.workers import Pool

_making = Lock()


def audit() -> AuditReport:
    """Raises a Refusal if the worker fails. Visitors who come meanwhile wait for the same one."""
    with _making:
        return _made()


@cache
def _made() -> AuditReport:
    # It takes seconds, for which the playground's worker cannot be spared. At that one's low
    # priority, a busy server would run out of time and start again for every visitor.
    with closing(Pool("puzzlehall.games.squigby.jobs")) as pool:
        return pool.call(Audit(), seconds=60)
