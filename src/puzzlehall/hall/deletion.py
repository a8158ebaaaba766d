"""Deleting players and assignments while others are adding plays to them.

Django lists the rows that depend on a row, and then deletes them, so one that is added in between
would fail the deletion. Locks keep such rows out. They are taken in the order in which a move or
a start takes its own, so that neither waits for the other for good.
"""

from django.db.models import Model, QuerySet
from django.dispatch import Signal

from puzzlehall.hall.database import atomic_with_retries
from puzzlehall.hall.models import Assignment, Attempt, Play, Player

finished = Signal()  # sent in the thread that has deleted something


@atomic_with_retries
def delete_players(players: QuerySet[Player]) -> int:
    """Deletes those who still match once they are locked, with their plays. Returns how many."""
    lock(Play.objects.filter(player__in=players), Attempt.objects.filter(player__in=players))
    return delete_rows(players)


@atomic_with_retries
def delete_assignments(assignments: QuerySet[Assignment]) -> int:
    """Deletes them with all that was played in them. Returns how many."""
    _lock_with_plays(Attempt.objects.filter(assignment__in=assignments))
    return delete_rows(assignments)


@atomic_with_retries
def delete_attempts(attempts: QuerySet[Attempt]) -> int:
    """Deletes them with their plays. Returns how many."""
    _lock_with_plays(attempts)
    return delete_rows(attempts)


def lock(*querysets: QuerySet[Model]) -> None:
    """Until the transaction ends, nobody else can change these rows, or refer to them anew."""
    for rows in querysets:
        list(rows.select_for_update(of=["self"]).order_by("pk").values_list("pk"))


def delete_rows(rows: QuerySet[Model]) -> int:
    """Locks and deletes them, within the caller's transaction. Returns how many."""
    lock(rows)
    _total, counts = rows.delete()
    finished.send(rows.model)
    return counts.get(rows.model._meta.label, 0)


def _lock_with_plays(attempts: QuerySet[Attempt]) -> None:
    lock(Play.objects.filter(attempt__isnull=False, attempt__in=attempts), attempts)
