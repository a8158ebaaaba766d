"""The page on which a teacher chooses exercises. Each choice goes into the draft at once."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from puzzlehall.blanks.game import LEVELS, Blanks
from puzzlehall.blanks.questions import Preview, Question, preview_of
from puzzlehall.games.blanks import catalog_store, exercises, picking, set_work
from puzzlehall.games.blanks.forms import SearchForm
from puzzlehall.games.blanks.subjects import SUBJECTS, subject_of
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.school import drafts
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.classes import access
from puzzlehall.web.forms import whole_number
from puzzlehall.web.library.views.editor import redirect_to_puzzle

PAGE_SIZE = 12


class Card(NamedTuple):
    question: Question
    kind: str
    preview: Preview
    task: Task | None  # The draft has this task with the same example.
    is_advanced: bool
    is_met_elsewhere: bool  # It is in the class's practice if this is a test, and vice versa.


@require_http_methods(["GET", "HEAD", "POST"])
def pick(request: HttpRequest, token: str) -> HttpResponse:
    draft, old = access.editable_draft(request, token), None
    if "replace" in request.GET:
        pk = whole_number(request.GET["replace"])
        if not (old := draft.tasks.filter(game=Blanks.name, pk=pk).first()):
            messages.error(request, _("That puzzle has just been changed, in another tab."))
            return redirect("library:work", token)
    if request.method == "POST":
        return _change(request, draft, old)
    if old and "track" not in request.GET:
        return _redirect_to_kind_of(old)
    form = SearchForm(request.GET)
    choice = form.choice
    summaries = {each.title: each.summary for each in exercises.symbols_of(choice.track)}
    found = picking.search(choice, form.query, summaries)
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "assignment": draft,
        "size": draft.tasks.count(),
        "old": old,
        "form": form,
        "subjects": SUBJECTS.values(),
        "level": LEVELS[choice.level],
        "page": page,
        "cards": list(_cards_for(list(page), draft, old, choice.level, summaries)),
        "is_building": not catalog_store.catalog().progress(choice.track).is_complete,
    }
    return render(request, "blanks/picker.html", context)


def _change(request: HttpRequest, draft: Assignment, old: Task | None) -> HttpResponse:
    example_id, level = request.POST.get("example", ""), SearchForm(request.GET).choice.level
    try:
        if "remove" in request.POST:
            if task := picking.tasks_by_example(draft).get(example_id):
                drafts.remove(task)
        else:
            new = picking.task_for(example_id, level, request.POST.getlist("blank"))
            if old:
                picking.replace(old, new)
                return redirect_to_puzzle(draft, new.place)
            picking.add(draft, new)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        # Without a fragment of its own, a redirect would keep the form's, and hide the message.
        return redirect(f"{request.get_full_path()}#main")
    return redirect(request.get_full_path())


def _redirect_to_kind_of(task: Task) -> HttpResponse:
    track, category, level = set_work.choice_of(task)
    subject = subject_of(track, set_work.question_of(task).example.code)
    query = {"replace": str(task.pk), "track": subject.name, "level": level}
    if category in subject.own(catalog_store.catalog().counts(track)):
        query["topic"] = category
    return redirect(reverse("blanks:pick", args=[task.assignment.token], query=query))


def _cards_for(
    found: list[Question],
    draft: Assignment,
    old: Task | None,
    level: str,
    summaries: Mapping[str, str],
) -> Iterator[Card]:
    tasks, unwanted = picking.tasks_by_example(draft), exercises.overlap_for(draft).unwanted
    for question in found:
        example, task = question.example, tasks.get(question.example.id)
        shown, kind = question, set_work.Choice(example.track, example.category, level)
        if task and task != old:  # The draft may have it with other blanks, or at another level.
            shown, kind = set_work.question_of(task), set_work.choice_of(task)
        own = {name: summaries.get(blank.title, "") for name, blank in example.blanks.items()}
        is_advanced = example.id not in exercises.ids_at(example.track, example.category, "easy")
        yield Card(
            shown, kind.title, preview_of(shown, own), task, is_advanced, example.id in unwanted
        )
