"""Choosing a track, a category and a level."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.blanks import highlighting
from puzzlehall.blanks.game import LEVELS
from puzzlehall.games.blanks import addresses, catalog_store, exercises
from puzzlehall.games.blanks.subjects import SUBJECTS
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.listings import left_open

_LESSONS = {
    "wolfram": ([("", 0), ("[{3, 1, 2}]", None)], "{1, 2, 3}", "Sort", "Union"),
    "python": ([("", 0), ("([3, 1, 2])", None)], "3", "max", "len"),
    "numpy": ([("np.", 0), ("([3, 1, 2])", None)], "array([1, 2, 3])", "sort", "unique"),
}


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    player = visitors.player_of(request)
    subject = SUBJECTS.get(request.GET.get("track", ""), SUBJECTS["wolfram"])
    checked = catalog_store.catalog().progress(subject.track)
    pieces, result, answer, other = _LESSONS[subject.name]
    progress = exercises.progress(player, subject.track)
    context = {
        "subjects": SUBJECTS.values(),
        "subject": subject,
        "is_newcomer": not subject.is_numpy and not exercises.has_played(player),
        "levels": LEVELS,
        "categories": {name: progress[name] for name in subject.own(progress)},
        "building": None if checked.is_complete else checked,
        "due": len(exercises.due(player, subject.track, numpy=subject.is_numpy)),
        "left": left_open(request, "blanks"),
        "lesson": {
            "spans": [(span, None) for span in highlighting.spans_of(subject.track, pieces)],
            "result": {"text": result},
        },
        "lesson_answers": (answer, other),
    }
    return render(request, "blanks/lobby.html", context)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    track, level = request.POST.get("track", ""), request.POST.get("level", "easy")
    category, player = request.POST.get("category", ""), visitors.player_of(request)
    try:
        if track not in SUBJECTS or level not in LEVELS:
            raise Refusal("choice", _("Choose a track and a level."))
        subject = SUBJECTS[track]
        category = category or subject.everything
        if "review" in request.POST and player:
            deal = exercises.draw_review(player, subject.track, numpy=subject.is_numpy)
        elif level == "easy" and category and not exercises.ids_at(subject.track, category, level):
            deal = exercises.draw(player, subject.track, category, "medium")
            messages.info(request, _("That category has nothing easy, so this is at Medium."))
        else:
            deal = exercises.draw(player, subject.track, category, level)
    except Refusal as refusal:
        messages.info(request, refusal.message)
        return redirect(reverse("blanks:index", query={"track": track[:20]}))
    # "Keep going" stays with what was chosen, which may be wider than the example's own category.
    request.session["blanks"] = {"category": category, "review": "review" in request.POST}
    return redirect(
        addresses.url_of(exercises.begin(visitors.get_or_create_player(request), *deal))
    )
