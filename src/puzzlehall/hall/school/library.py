"""Teachers' libraries. A piece is built once, and setting it gives each class its own copy."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from puzzlehall.hall.models import Assignment, Class, Player, Pupil, Task
from puzzlehall.hall.school import assignments
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

MOST_PIECES = 1000
# These fields belong to the work itself, and not to the class or the day that it is set for.
CONTENT = ("title", "instructions", "is_test", "is_varied", "minutes", "counts_best")


def usable_by(teacher: Player) -> QuerySet[Assignment]:
    """Returns all that a teacher may look at, try, copy and set."""
    if not teacher.may_teach:
        return Assignment.objects.none()
    return Assignment.objects.filter(
        Q(author=teacher) | Q(is_shared=True) | Q(klass__in=teacher.classes.all())
    )


def pieces_for(teacher: Player) -> QuerySet[Assignment]:
    """Returns a teacher's own pieces and the shared ones, newest first."""
    return Assignment.objects.filter(Q(author=teacher) | Q(is_shared=True)).order_by("-pk")


def may_edit(teacher: Player, work: Assignment) -> bool:
    """Returns whether a teacher may change the puzzles of work that is usable by them."""
    return work.author_id == teacher.pk if work.is_piece else work.is_draft


def new_piece(teacher: Player, **content: object) -> Assignment:
    """Returns a piece for `store`, with these fields of CONTENT."""
    return Assignment(author=teacher, is_draft=True, **{"counts_best": True, **content})


def store(piece: Assignment, tasks: Sequence[Task] = ()) -> Assignment:
    if Assignment.objects.filter(author=piece.author).count() >= MOST_PIECES:
        message = _("A library has at most {most:,} pieces. Delete some first.")
        raise Refusal("too-many", message.format(most=MOST_PIECES))
    assignments.create(piece, tasks)
    return piece


def copy(work: Assignment, teacher: Player) -> Assignment:
    """Copies any work into a teacher's library, with the very same puzzles."""
    piece = new_piece(teacher, **content_of(work))
    if work.author_id == teacher.pk:
        piece.title = _("{title} (copy)").format(title=work.title[:60])
    return store(piece, _copies_of(work.tasks.all()))


def share(piece: Assignment, *, is_shared: bool) -> None:
    piece.is_shared = is_shared
    piece.save(update_fields=["is_shared"])


@transaction.atomic
def set_for(
    work: Assignment, classes: Mapping[Class, Sequence[Pupil] | None], **times: datetime | None
) -> list[Assignment]:
    """Sets work for each class: for its chosen pupils, or with None for all. Raises a Refusal.

    `times` are `opens_at`, `due_at` and `closes_at`.
    """
    tasks, made = list(work.tasks.all()), []
    for klass, chosen in classes.items():
        assignment = Assignment(klass=klass, is_for_all=chosen is None, **content_of(work), **times)
        assignments.create(assignment, _copies_of(tasks))
        assignment.chosen.set(pupil.pk for pupil in chosen or ())
        made.append(assignment)
    return made


def content_of(work: object) -> dict[str, Any]:
    return {name: getattr(work, name) for name in CONTENT}


def _copies_of(tasks: Iterable[Task]) -> list[Task]:
    return [task.copy() for task in tasks]
