"""A teacher's session keeps the form behind their latest draft, so that it can be changed."""

from collections.abc import Iterable

from django.http import HttpRequest

from puzzlehall.hall import deletion
from puzzlehall.hall.models import Assignment
from puzzlehall.web.sections import SectionForm

_KEY = "draft"
_NOT_KEPT = ("csrfmiddlewaretoken", "save", "replaces")


def replace(request: HttpRequest, assignment: Assignment, parts: Iterable[SectionForm]) -> None:
    """The new assignment takes the place of the draft that its form came from, if any."""
    drafts = assignment.klass.assignments.filter(is_draft=True)
    deletion.delete_assignments(drafts.filter(token=request.POST.get("replaces", "")))
    request.session.pop(_KEY, None)
    if assignment.is_draft:
        sent = {name: values for name, values in request.POST.lists() if name not in _NOT_KEPT}
        for part in parts:  # an upload has become text in these
            names = filter(part.data.__contains__, map(part.add_prefix, part.fields))
            sent |= {name: [part.data[name]] for name in names}
        request.session[_KEY] = {**sent, "replaces": [assignment.token]}


def saved_fields(request: HttpRequest, assignment: Assignment) -> list[tuple[str, str]]:
    """The fields to send for that form again; none if they are not kept."""
    sent = request.session.get(_KEY, {})
    if sent.get("replaces") != [assignment.token]:
        return []
    return [(name, value) for name, values in sent.items() for value in values]


def forget(request: HttpRequest, assignment: Assignment) -> None:
    if saved_fields(request, assignment):
        del request.session[_KEY]
