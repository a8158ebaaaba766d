"""Setting aside a play that fails to replay, and reopening it once it replays again.

The fault may be in the code and not in the play, so being set aside is never final.
"""

import logging
import traceback

from django.db.models import Exists, OuterRef, QuerySet

from puzzlehall.hall.models import Play

_log = logging.getLogger(__name__)
_logged_faults: set[tuple[object, ...]] = set()


def mark(play: Play) -> None:
    """Sets a play aside if it is open. A finished play keeps its result."""
    Play.objects.filter(pk=play.pk, status=Play.Status.OPEN).update(status=Play.Status.SET_ASIDE)


def log_failure(play: Play, error: Exception) -> None:
    """Logs each fault once in a process, since one bad release may break every play."""
    raised_at = traceback.extract_tb(error.__traceback__)[-1]
    fault = (play.game, play.rules_version, type(error), raised_at.filename, raised_at.lineno)
    is_new = fault not in _logged_faults
    _logged_faults.add(fault)
    # A play's token gives access to its replay, so the log has its id instead.
    _log.log(
        logging.ERROR if is_new else logging.DEBUG,
        "Play %s (%s, rules %s) does not replay. Any play with this fault waits for a fix.",
        *(play.pk, play.game, play.rules_version),
        exc_info=error if is_new else None,
    )


def reopenable() -> QuerySet[Play]:
    """Returns the set-aside plays, except those of a task that the pupil has since retried."""
    retries = Play.objects.filter(
        attempt__isnull=False,
        attempt=OuterRef("attempt"),
        place=OuterRef("place"),
        pk__gt=OuterRef("pk"),
    )
    return Play.objects.filter(~Exists(retries), status=Play.Status.SET_ASIDE)


def reopen(play: Play) -> bool:
    """Reopens a play that has just replayed, unless a retry has taken its place."""
    is_reopened = bool(reopenable().filter(pk=play.pk).update(status=Play.Status.OPEN))
    play.refresh_from_db(fields=["status"])  # Another request may have reopened it first.
    return is_reopened
