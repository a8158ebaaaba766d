"""Setting an assignment, and what its teacher may do with it afterwards."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from puzzlehall.hall import dates
from puzzlehall.hall.models import Assignment
from puzzlehall.hall.school import assignments
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.classes import access, forms, warnings
from puzzlehall.web.classes.formsets import SectionFormSet
from puzzlehall.web.forms import REFUSED, posted
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.rooms import game_rooms

_ACTS = {
    "publish": assignments.publish,
    "open": assignments.open_now,
    "close": assignments.close,
    "release": assignments.release,
}


@runs_in(Queue.BULK, "POST")
def create(request: HttpRequest, token: str) -> HttpResponse:
    """Shows and saves a new assignment. Adding, removing or moving a section reposts the form."""
    klass = access.taught_class(request, token)
    title = _("Puzzles of {day}").format(day=dates.local_date(timezone.localdate(), "j F"))
    wanted = request.POST.get("save")
    assignment = Assignment(klass=klass, is_draft=wanted == "try")
    initial = {"title": title, "counts_best": True}
    form = forms.AssignmentDetails(*posted(request), instance=assignment, initial=initial)
    sections = SectionFormSet(*posted(request))
    is_valid = wanted and all([form.is_valid(), sections.is_valid()])
    if is_valid and (tasks := sections.tasks(assignment)) is not None:
        with form.refusals_as_errors():
            assignments.create(assignment, tasks)
            if assignment.is_draft:
                return begin_trial(request, assignment)
            warnings.after_setting(request, [assignment])
            return _page_of(assignment)
    context = {
        "klass": klass,
        "form": form,
        "sections": sections,
        "games": game_rooms().values(),
        "refused": wanted,
    }
    return render(request, "classes/assign.html", context, status=REFUSED if wanted else 200)


def edit(request: HttpRequest, token: str) -> HttpResponse:
    assignment = access.taught_assignment(request, token)
    klass = assignment.klass
    assert klass
    if "delete" in request.POST:
        assignments.delete(assignment)
        return redirect("classes:class", klass.token)
    form = forms.AssignmentDetails(*posted(request), instance=assignment)
    if form.is_valid():
        with form.refusals_as_errors():
            return _page_of(form.save())
    context = {"assignment": assignment, "klass": klass, "form": form}
    return render(request, "classes/edit.html", context, status=form.status)


@require_POST
def act(request: HttpRequest, token: str) -> HttpResponse:
    assignment, action = access.taught_assignment(request, token), request.POST.get("action", "")
    if action == "try":
        return begin_trial(request, assignment)
    if action not in _ACTS:
        raise Http404
    try:
        _ACTS[action](assignment)
        if action == "publish":
            warnings.after_setting(request, [assignment])
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return _page_of(assignment)


def begin_trial(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    assignments.begin_trial(access.signed_in(request), assignment)
    return redirect("classes:work", assignment.token)


def _page_of(assignment: Assignment) -> HttpResponse:
    """Leads to a class's work. A draft has no results yet, so its page is the editor."""
    return redirect("library:work" if assignment.is_draft else "classes:results", assignment.token)
