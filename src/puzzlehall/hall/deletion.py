"""Deleting players and assignments while other requests are adding plays to them.

Django collects a row's dependants and then deletes them, so one that is added in between would fail
the deletion. Row locks prevent that. They are taken in the same order as when a play is started or
a move is made, to avoid deadlocks.
"""

from django.db.models import Model, QuerySet
from django.dispatch import Signal

from puzzlehall.hall.database import atomic_with_retries
from puzzlehall.hall.models import Assignment, Attempt, Play, Player

finished = Signal()  # This is sent after a deletion, in the thread that made it.


@atomic_with_retries
def delete_players(players: QuerySet[Player]) -> int:
    """Deletes the players that still match once locked, with their plays. Returns how many."""
    lock(Play.objects.filter(player__in=players), Attempt.objects.filter(player__in=players))
    return delete_rows(players)


@atomic_with_retries
def delete_assignments(assignments: QuerySet[Assignment]) -> int:
    """Deletes the assignments, with their attempts and plays. Returns how many assignments."""
    _lock_with_plays(Attempt.objects.filter(assignment__in=assignments))
    return delete_rows(assignments)


@atomic_with_retries
def delete_attempts(attempts: QuerySet[Attempt]) -> int:
    """Deletes the attempts, with their plays. Returns how many attempts."""
    _lock_with_plays(attempts)
    return delete_rows(attempts)


def lock(*querysets: QuerySet[Model]) -> None:
    """Locks these rows against changes and new foreign keys until the transaction ends."""
    for rows in querysets:
        list(rows.select_for_update(of=["self"]).order_by("pk").values_list("pk"))


def delete_rows(rows: QuerySet[Model]) -> int:
    """Locks and deletes the rows, within the caller's transaction. Returns how many."""
    lock(rows)
    _total, counts = rows.delete()
    finished.send(rows.model)
    return counts.get(rows.model._meta.label, 0)


def _lock_with_plays(attempts: QuerySet[Attempt]) -> None:
    lock(Play.objects.filter(attempt__isnull=False, attempt__in=attempts), attempts)
