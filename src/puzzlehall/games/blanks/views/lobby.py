"""Choosing a track, a category and a level."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.blanks import highlighting
from puzzlehall.blanks.game import LEVELS
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.games.blanks import addresses, catalog_store, exercises
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.listings import left_open

_LESSONS = {
    "wolfram": ([("", 0), ("[{3, 1, 2}]", None)], "{1, 2, 3}", "Sort", "Union"),
    "python": ([("", 0), ("([3, 1, 2])", None)], "3", "max", "len"),
}


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    player = visitors.player_of(request)
    track = TRACKS.get(request.GET.get("track", ""), TRACKS["wolfram"])
    done, total = catalog_store.catalog().progress(track.name)
    pieces, result, answer, other = _LESSONS[track.name]
    context = {
        "tracks": TRACKS.values(),
        "track": track,
        "levels": LEVELS,
        "categories": exercises.progress(player, track.name),
        "building": {"done": done, "total": total} if done < total or not total else None,
        "due": len(exercises.due(player, track.name)),
        "left": left_open(request, "blanks"),
        "lesson": {
            "spans": [(span, None) for span in highlighting.spans_of(track.name, pieces)],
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
        if track not in TRACKS or level not in LEVELS:
            raise Refusal("choice", _("Choose a track and a level."))
        if "review" in request.POST and player:
            deal = exercises.draw_review(player, track)
        else:
            deal = exercises.draw(player, track, category, level)
    except Refusal as refusal:
        messages.info(request, refusal.message)
        return redirect(reverse("blanks:index", query={"track": track[:20]}))
    # "Keep going" stays with what was chosen, which may be wider than the example's own category.
    request.session["blanks"] = {"category": category, "review": "review" in request.POST}
    return redirect(
        addresses.url_of(exercises.begin(visitors.get_or_create_player(request), *deal))
    )
