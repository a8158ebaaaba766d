"""The gradebook's cells as HTML. A template is too slow for a term's thousands of them."""

from collections.abc import Iterator
from functools import cache

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from puzzlehall.hall.school.gradebook import Gradebook, GradebookRow
from puzzlehall.hall.school.grades import Grade, Status
from puzzlehall.i18n import percent
from puzzlehall.web.gradebook import wording


def rows_of(book: Gradebook) -> Iterator[tuple[GradebookRow, SafeString]]:
    """Yields each row with its cells, newest work first. Each cell links to that mark's page."""
    start = escape(reverse("gradebook:mark", args=["x", 0]).removesuffix("x/0/"))
    rest_of = cache(_rest_of_cell)  # It is made for each request, which has its own language.
    for row in book.rows:
        cells = [
            "<td></td>"
            if grade.status == Status.NOT_SET
            else f'<td><a href="{start}{work.token}/{row.player.pk}/"{rest_of(grade)}</a></td>'
            for work, grade in zip(book.assignments, row.grades, strict=True)
        ]
        yield row, SafeString("".join(reversed(cells)))


def _rest_of_cell(grade: Grade) -> SafeString:
    is_missing = grade.status == Status.MISSING
    return format_html(
        ' class="grade {}">{}<small>{}</small>',
        "missing" if is_missing else wording.band_of(grade.percent),
        "" if is_missing or grade.percent is None else percent(grade.percent),
        wording.remarks_on(grade),
    )
