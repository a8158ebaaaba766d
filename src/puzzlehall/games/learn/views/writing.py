"""The page on which a teacher writes an exercise for a draft, or rewrites one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from puzzlehall.blanks import highlighting
from puzzlehall.blanks.course import translating
from puzzlehall.blanks.course.game import GAME, Course, Settings
from puzzlehall.blanks.course.vetting import Findings
from puzzlehall.games.learn import authoring, previews, setting
from puzzlehall.games.learn.advice import advice_for
from puzzlehall.games.learn.writing_form import WritingForm, fields_of
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.school import drafts
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.classes import access
from puzzlehall.web.forms import REFUSED, posted
from puzzlehall.web.library.views.editor import redirect_to_puzzle
from puzzlehall.web.queues import Queue, runs_in


@runs_in(Queue.BULK, "POST")
def write(request: HttpRequest, token: str, pk: int | None = None) -> HttpResponse:
    """A post checks the exercise. With the field "save", it also stores one that has no faults."""
    draft, teacher = access.editable_draft(request, token), access.teacher(request)
    old = draft.tasks.filter(pk=pk, game=Course.name).first() if pk is not None else None
    stored = old and GAME.read_settings(old.settings)
    is_gone = pk is not None and not stored
    if (stored and not stored.is_written) or (is_gone and request.method != "POST"):
        raise Http404
    form = WritingForm(*posted(request), initial=fields_of(stored) if stored else {})
    settings, findings = stored, Findings([str(each[0]) for each in form.errors.values()])
    if form.is_valid():
        typed = form.cleaned_data
        try:
            settings, findings = authoring.check(
                teacher, typed["track"], form.exercise(), typed["topic"]
            )
            if settings and "save" in request.POST:
                return redirect_to_puzzle(
                    draft, _store(draft, old, settings, is_gone=is_gone).place
                )
        except Refusal as refusal:
            findings = Findings([refusal.message])
    context = {
        "assignment": draft,
        "form": form,
        "action": request.path if old else reverse("learn:write", args=[token]),
        "is_stored": bool(old),
        "has_leave": authoring.may_write(teacher, "wolfram"),
        "topics": translating.units(),
        "findings": findings,
        "gave": highlighting.shown(findings.result),
        "advice": advice_for(findings.result),
        "preview": settings and not findings.faults and previews.preview_of(settings, draft),
    }
    return render(request, "learn/write.html", context, status=REFUSED if findings.faults else 200)


def _store(draft: Assignment, old: Task | None, settings: Settings, *, is_gone: bool) -> Task:
    """Returns the task with these settings, which a second press finds already there."""
    for task in draft.tasks.filter(game=Course.name):
        if GAME.read_settings(task.settings) == settings and (not old or task == old):
            return task
    if is_gone:
        message = _("That puzzle was changed in another tab. You can add this as a new one.")
        raise Refusal("gone", message)
    new = setting.task_with(settings)
    if old:
        drafts.replace(old, new)
    else:
        drafts.add(draft, [new])
    return new
