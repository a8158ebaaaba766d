"""Setting an assignment, and what its teacher may do with it afterwards."""

import re
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from puzzlehall.hall import games
from puzzlehall.hall.models import Assignment
from puzzlehall.hall.school import assignments
from puzzlehall.hall.school.assignments import MOST_TASKS, Puzzle
from puzzlehall.protocol import Refusal
from puzzlehall.web.assigning import Part
from puzzlehall.web.classes import access, drafts, forms
from puzzlehall.web.forms import REFUSED
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.rooms import Room, all_rooms, assigning_of

_PART = re.compile(rf"({'|'.join(games.NAMES)})_([0-9]{{1,4}})")
_ACTS = {
    "publish": assignments.publish,
    "open": assignments.open_now,
    "close": assignments.close,
    "release": assignments.release,
}


class _Section(NamedTuple):
    key: str  # its game and a number, which is its form's prefix
    room: Room
    form: Part


@runs_in(Queue.BULK, "POST")
def create(request: HttpRequest, token: str) -> HttpResponse:
    """Its buttons add, remove and reorder sections by drawing the form again."""
    klass = access.taught_class(request, token)
    title = _("Puzzles of {day}").format(day=formats.date_format(timezone.localdate(), "j F"))
    form, sections = forms.NewAssignment(request, initial={"title": title}), _sections_of(request)
    wanted = request.POST.get("save")
    if wanted and all([form.is_valid(), *(each.form.is_valid() for each in sections)]):
        assignment = Assignment(klass=klass, is_draft=wanted == "try")
        form.fill(assignment)
        puzzles: list[Puzzle] = []
        for section in sections:
            section.form.assignment = assignment
            with section.form.showing_refusals():
                puzzles += section.form.puzzles(puzzles)
        with form.showing_refusals():
            if not any(each.form.errors for each in sections):
                assignments.create(assignment, puzzles)
                drafts.replace(request, assignment, [each.form for each in sections])
                return _trial(request, assignment) if assignment.is_draft else _results(assignment)
    rooms = [all_rooms()[name] for name in games.NAMES]
    context = {
        "klass": klass,
        "form": form,
        "sections": sections,
        "games": rooms,
        "refused": wanted,
        "replaces": request.POST.get("replaces"),
    }
    return render(request, "classes/assign.html", context, status=REFUSED if wanted else 200)


def _sections_of(request: HttpRequest) -> list[_Section]:
    asked = request.POST
    sent = [key for key in dict.fromkeys(asked.getlist("part")) if _PART.fullmatch(key)][
        :MOST_TASKS
    ]
    keys = [key for key in sent if key != asked.get("remove")] if asked else [f"{games.NAMES[0]}_0"]
    if asked.get("add") in games.NAMES:
        last = max((int(key.partition("_")[2]) for key in sent), default=0)
        keys.append(f"{asked['add']}_{last + 1}")
    if (key := asked.get("raise", "")) in keys[1:]:
        keys.insert(keys.index(key) - 1, keys.pop(keys.index(key)))
    sections = []
    for key in keys:
        game, blank = key.partition("_")[0], {} if key in sent else {"data": None, "files": None}
        form = assigning_of(game).part(request, prefix=key, **blank)
        form.keep_uploads()
        sections.append(_Section(key, all_rooms()[game], form))
    return sections


def edit(request: HttpRequest, token: str) -> HttpResponse:
    assignment = access.taught_assignment(request, token)
    if "delete" in request.POST:
        assignments.delete(assignment)
        return redirect("classes:class", assignment.klass.token)
    initial = {name: getattr(assignment, name) for name in forms.Schedule.base_fields}
    for name in ("opens_at", "closes_at"):  # as the form shows them
        initial[name] = initial[name] and initial[name].replace(second=0, microsecond=0)
    form = forms.Schedule(request, initial=initial)
    if form.is_valid():
        with form.showing_refusals(), assignments.editing(assignment):
            form.fill(assignment)
            assignments.save(assignment)
            return _results(assignment)
    context = {"assignment": assignment, "klass": assignment.klass, "form": form}
    return render(request, "classes/edit.html", context, status=form.status)


@require_POST
def act(request: HttpRequest, token: str) -> HttpResponse:
    assignment, action = access.taught_assignment(request, token), request.POST.get("action", "")
    if action == "try":
        return _trial(request, assignment)
    if action not in _ACTS:
        raise Http404
    try:
        _ACTS[action](assignment)
        drafts.forget(request, assignment)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return _results(assignment)


def _trial(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    assignments.begin_trial(access.signed_in(request), assignment)
    return redirect("classes:work", assignment.token)


def _results(assignment: Assignment) -> HttpResponse:
    return redirect("classes:results", assignment.token)
