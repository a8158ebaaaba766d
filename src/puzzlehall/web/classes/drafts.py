"""Keeps the form data of a teacher's latest draft in their session, so that they can edit it."""

from collections.abc import Iterable

from django.http import HttpRequest

from puzzlehall.hall import deletion
from puzzlehall.hall.models import Assignment
from puzzlehall.web.sections import SectionForm

_KEY = "draft"
_NOT_KEPT = ("csrfmiddlewaretoken", "save", "replaces")


def replace(request: HttpRequest, assignment: Assignment, parts: Iterable[SectionForm]) -> None:
    """Deletes the draft that the posted form came from, and keeps the form if this is a draft."""
    drafts = assignment.klass.assignments.filter(is_draft=True)
    deletion.delete_assignments(drafts.filter(token=request.POST.get("replaces", "")))
    request.session.pop(_KEY, None)
    if assignment.is_draft:
        sent = {name: values for name, values in request.POST.lists() if name not in _NOT_KEPT}
        for part in parts:  # In these forms' data, uploads have been turned into text.
            names = filter(part.data.__contains__, map(part.add_prefix, part.fields))
            sent |= {name: [part.data[name]] for name in names}
        request.session[_KEY] = {**sent, "replaces": [assignment.token]}


def saved_fields(request: HttpRequest, assignment: Assignment) -> list[tuple[str, str]]:
    """Returns the (name, value) pairs that repost a draft's form, or [] if they are not kept."""
    sent = request.session.get(_KEY, {})
    if sent.get("replaces") != [assignment.token]:
        return []
    return [(name, value) for name, values in sent.items() for value in values]


def forget(request: HttpRequest, assignment: Assignment) -> None:
    if saved_fields(request, assignment):
        del request.session[_KEY]
