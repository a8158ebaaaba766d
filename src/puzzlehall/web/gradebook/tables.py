"""The gradebook as rows for spreadsheets."""

from collections.abc import Iterator

from django.utils import timezone

from puzzlehall.hall.models import Assignment
from puzzlehall.hall.school.gradebook import Gradebook, GradebookRow, mastery_of
from puzzlehall.hall.school.grades import Status
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import pgettext
from puzzlehall.sheets import Identifier, Value
from puzzlehall.web.gradebook import wording


def marks_sheet(book: Gradebook) -> Iterator[list[Value]]:
    """Has a row for each pupil, and only numbers for marks, as other systems expect."""
    titles = (f"{work.title} ({_day_of(work)})" for work in book.assignments)
    yield [*_headings(), _("Average (%)"), _("Missing"), _("Late"), *titles]
    for row in book.rows:
        percents = (grade.percent for grade in row.grades)
        yield [*_identity_of(row), row.average, row.missing, row.late, *percents]


def details_sheet(book: Gradebook) -> Iterator[list[Value]]:
    about = [
        pgettext("one piece", "Work"),
        _("Opened"),
        _("Mark (%)"),
        _("Earned (%)"),
        _("Status"),
        _("Note"),
    ]
    yield [*_headings(), *about]
    days = [Identifier(_day_of(work)) for work in book.assignments]
    for row in book.rows:
        for work, day, grade in zip(book.assignments, days, row.grades, strict=True):
            if grade.status != Status.NOT_SET:
                status = wording.remarks_on(grade) or str(wording.STATUSES[grade.status])
                marks = [grade.percent, grade.earned, status, grade.note]
                yield [*_identity_of(row), work.title, day, *marks]


def topics_sheet(book: Gradebook) -> Iterator[list[Value]]:
    topics = book.topics
    yield [*_headings(), *(f"{wording.title_of(topic)} (%)" for topic in topics)]
    for row in book.rows:
        masteries = (mastery_of(topic, [row]) for topic in topics)
        yield [*_identity_of(row), *(each.percent if each else None for each in masteries)]


def _headings() -> list[Value]:
    return [_("Name"), _("ID"), _("Email")]


def _identity_of(row: GradebookRow) -> list[Value]:
    if not row.pupil:
        return [row.name, None, None]
    return [row.name, Identifier(row.pupil.school_id), Identifier(row.pupil.email)]


def _day_of(work: Assignment) -> str:
    return timezone.localdate(work.opens_at).isoformat()
