"""The marks that pupils earn, which are stored as they earn them, and teachers' overrides."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction

from puzzlehall.hall import plugins, prepared
from puzzlehall.hall.models import Assignment, Attempt, Override, Play, Player, Task
from puzzlehall.hall.school import announcements
from puzzlehall.text import without_controls

_UNREAD = ("settings", "puzzle", "moves")
_locked_attempt = prepared.Lookup(Attempt.objects.select_for_update(no_key=True), "pk")
_task_at = prepared.Lookup(Task.objects.defer("pool"), "assignment", "place")
_goes_at = prepared.Listing(Play.objects.defer(*_UNREAD).order_by("pk"), "attempt", "place")


class Mark(NamedTuple):
    """What a pupil has earned for one task. `Attempt.marks` has one for each."""

    credit: float = 0  # This is from 0 to 1.
    is_done: bool = False


def percent_of(share: float) -> int:
    """Rounds as a school does, with halves going up. Python's `round` gives 62 for 62.5."""
    return math.floor(round(100 * share, 6) + 0.5)


def percent_earned(attempt: Attempt) -> int:
    credits = [credit for credit, _is_done in attempt.marks or [Mark()]]
    return percent_of(sum(credits) / len(credits))


def counted_go(task: Task, goes: Sequence[Play]) -> Play:
    """Returns the one that counts, of a pupil's plays of a task. They must be oldest first."""
    if len(goes) == 1 or not task.assignment.counts_best:
        return goes[-1]
    plugin = plugins.game(task.game)
    return max(goes, key=lambda go: (plugin.credit(task, go), go.is_finished))


def update(attempt: Attempt, place: int) -> None:
    """Stores the mark for one task afresh. The caller's transaction has changed a play of it."""
    stored, task = _locked_attempt(attempt.pk), _task_at(attempt.assignment_id, place)
    if not stored or not task:
        raise Attempt.DoesNotExist
    announcements.progressed(attempt.assignment)
    if stored.marks is None:
        fill_in([attempt.pk])
        return
    task.assignment = attempt.assignment
    _mark(stored, task, _goes_at(attempt.pk, place))
    prepared.update(stored, {"marks": stored.marks, "marked_at": stored.marked_at})


def fill_in(attempt_pks: Collection[int]) -> list[Attempt]:
    """Works out and stores all the marks of these attempts, and returns the attempts.

    Readers call this for those whose marks are NULL, such as all that older releases stored.
    """
    return _mark_whole(attempt_pks) if attempt_pks else []


def override(assignment: Assignment, player: Player, percent: int | None, note: str) -> None:
    """Gives a pupil a mark in place of what they earned. With None, they are excused."""
    fields = {"percent": percent, "note": without_controls(" ".join(note.split()))}
    Override.objects.update_or_create(fields, assignment=assignment, player=player)
    announcements.class_changed(assignment.klass_id)


def remove_override(assignment: Assignment, player: Player) -> None:
    assignment.overrides.filter(player=player).delete()
    announcements.class_changed(assignment.klass_id)


@transaction.atomic
def _mark_whole(attempt_pks: Collection[int]) -> list[Attempt]:
    wanted = Attempt.objects.filter(pk__in=attempt_pks).order_by("pk")
    attempts = list(wanted.select_for_update(no_key=True))
    tasks, goes = defaultdict(list), defaultdict(list)
    of_them = Task.objects.filter(assignment__in={each.assignment_id for each in attempts})
    for task in of_them.select_related("assignment").defer("pool"):
        tasks[task.assignment_id].append(task)
    played = Play.objects.filter(attempt__isnull=False, attempt__in=attempt_pks)
    for play in played.defer(*_UNREAD).order_by("pk"):
        goes[play.attempt_id, play.place].append(play)
    for attempt in attempts:
        attempt.marks, attempt.marked_at = [Mark()] * len(tasks[attempt.assignment_id]), None
        for task in tasks[attempt.assignment_id]:
            _mark(attempt, task, goes[attempt.pk, task.place])
    Attempt.objects.bulk_update(attempts, ["marks", "marked_at"], batch_size=200)
    return attempts


def _mark(attempt: Attempt, task: Task, goes: Sequence[Play]) -> None:
    assert attempt.marks is not None
    if goes:
        go = counted_go(task, goes)
        attempt.marks[task.place] = Mark(plugins.game(task.game).credit(task, go), go.is_finished)
        attempt.marked_at = max(filter(None, [attempt.marked_at, go.finished_at]), default=None)
