"""The library's list, and what a teacher does with a piece as a whole."""

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.hall import names
from puzzlehall.hall.school import assignments, library, work_files
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.classes import access
from puzzlehall.web.classes.forms import Details
from puzzlehall.web.classes.views.assignments import begin_trial
from puzzlehall.web.downloads import attachment
from puzzlehall.web.forms import posted
from puzzlehall.web.library.forms import ImportForm
from puzzlehall.web.library.views.assigning import ticked_class
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.rooms import all_ready_work, game_rooms


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    teacher, query = access.teacher(request), request.GET.get("q", "")[:100]
    words = names.collated(query).split()

    def matches(*texts: object) -> bool:
        return all(word in names.collated(" ".join(map(str, texts))) for word in words)

    listed = library.pieces_for(teacher).annotate(size=Count("tasks")).select_related("author")
    found = [each for each in listed if matches(each.title, each.instructions, each.author)]
    context = {
        **ticked_class(request),
        "query": query,
        "own": [each for each in found if each.author == teacher],
        "shared": [each for each in found if each.author != teacher],
        "ready": [
            (room, each)
            for room in game_rooms().values()
            for each in room.ready_work
            if matches(each.title, each.summary, room.title)
        ],
    }
    return render(request, "library/index.html", context)


def create(request: HttpRequest) -> HttpResponse:
    form = Details(*posted(request), instance=library.new_piece(access.teacher(request)))
    if form.is_valid():
        with form.refusals_as_errors():
            return redirect("library:work", library.store(form.instance).token)
    return render(request, "library/details.html", {"form": form}, status=form.status)


def details(request: HttpRequest, token: str) -> HttpResponse:
    piece = access.editable_draft(request, token)
    form = Details(*posted(request), instance=piece)
    if form.is_valid():
        with form.refusals_as_errors():
            return redirect("library:work", form.save().token)
    context = {"form": form, "assignment": piece}
    return render(request, "library/details.html", context, status=form.status)


@runs_in(Queue.BULK, "POST")
@require_POST
def take_ready(request: HttpRequest, slug: str) -> HttpResponse:
    """Deals one of the hall's ready pieces into the teacher's library."""
    teacher = access.teacher(request)
    if not (ready := all_ready_work().get(slug)):
        raise Http404
    piece = library.new_piece(
        teacher,
        title=str(ready.title),
        instructions=str(ready.instructions),
        is_test=ready.is_test,
        is_varied=ready.is_varied,
        minutes=ready.minutes,
    )
    try:
        library.store(piece, ready.deal(piece))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("library:index")
    return redirect(reverse("library:work", args=[piece.token], query=request.GET))


@require_POST
def act(request: HttpRequest, token: str) -> HttpResponse:
    work, teacher = access.usable_work(request, token), access.teacher(request)
    match action := request.POST.get("action"):
        case "try":
            return begin_trial(request, work)
        case "copy":
            try:
                work = library.copy(work, teacher)
                messages.success(request, _("This copy is in your library, and yours to change."))
            except Refusal as refusal:
                messages.error(request, refusal.message)
        case "share" | "unshare" if work.author == teacher:
            library.share(work, is_shared=action == "share")
        case "delete" if work.author == teacher:
            assignments.delete(work)
            return redirect("library:index")
        case _:
            raise Http404
    return redirect("library:work", work.token)


@require_safe
def export(request: HttpRequest, token: str) -> HttpResponse:
    work = access.usable_work(request, token)
    return attachment(work_files.export(work), work.title, "work.json")


@runs_in(Queue.BULK, "POST")
def import_file(request: HttpRequest) -> HttpResponse:
    teacher, form = access.teacher(request), ImportForm(*posted(request))
    if form.is_valid():
        with form.refusals_as_errors("file"):
            piece = work_files.import_into_library(form.cleaned_data["file"], teacher)
            messages.success(request, _("It is checked, and is now in your library."))
            return redirect("library:work", piece.token)
    return render(request, "library/import.html", {"form": form}, status=form.status)
