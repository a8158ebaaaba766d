"""The pages on which a teacher takes the courses' exercises: one by one, or a lesson at once."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from puzzlehall.blanks.course import dealing, finding
from puzzlehall.games.learn import previews, setting
from puzzlehall.games.learn.forms import lesson_choices
from puzzlehall.games.learn.views.courses import lesson_or_404
from puzzlehall.hall.models import Assignment
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.classes import access
from puzzlehall.web.queues import Queue, runs_in

_PAGE = 18  # Every lesson fits on one page.


@runs_in(Queue.BULK, "POST")
def pick(request: HttpRequest, token: str) -> HttpResponse:
    """Lists what ?within= and ?q= find. A post's "add" is an exercise's address, or a lesson's."""
    draft = access.editable_draft(request, token)
    if request.method == "POST":
        return _add(request, draft)
    within, query = request.GET.get("within", "")[:100], request.GET.get("q", "")[:100]
    page = Paginator(finding.search(within, query), _PAGE).get_page(request.GET.get("page"))
    there = setting.keys_in(draft)
    context = {
        "assignment": draft,
        "size": draft.tasks.count(),
        "courses": lesson_choices(),
        "within": within,
        "query": query,
        "is_one_lesson": within.count("/") == 1 and not query,
        "page": page,
        "rows": [
            (
                each,
                setting.title_of(each.track, each.lesson),
                setting.key_for(each) in there,
                previews.preview_of(dealing.settings_for(*each), draft),
            )
            for each in page
        ],
    }
    return render(request, "learn/pick.html", context)


def _add(request: HttpRequest, draft: Assignment) -> HttpResponse:
    address, back = request.POST.get("add", ""), request.get_full_path()
    try:
        if "/" not in address or not (found := list(finding.within(address))):
            raise Refusal("add", _("The courses have no such exercise."))
        setting.add_new(draft, found)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    if len(found) > 1:
        return redirect("library:work", draft.token)
    return redirect(f"{back}#exercise-{found[0].exercise.id}")


@runs_in(Queue.BULK, "POST")
@require_POST
def set_lesson(request: HttpRequest, track: str, slug: str) -> HttpResponse:
    """Puts a whole lesson in the teacher's library, and leads on to choosing who gets it."""
    teacher = access.teacher(request)
    try:
        piece = setting.piece_for(teacher, track, lesson_or_404(track, slug))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("learn:lesson", track, slug)
    return redirect("library:set", piece.token)
