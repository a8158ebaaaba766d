"""An exercise's page. Its address is the link to share: each visitor sees their own play of it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from puzzlehall.blanks.game import LEVELS, RULES, View, next_level
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.hall import exercises, plays, shelves
from puzzlehall.hall.models import Play
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.blanks import addresses, showing
from puzzlehall.web.blanks.reference import VIEWING
from puzzlehall.web.forms import REFUSED, number_of
from puzzlehall.web.turns import standing_aside


@require_safe
def play(request: HttpRequest, token: str) -> HttpResponse:
    return redirect(addresses.url_of(visitors.own_play(request, "blanks", token)))


def exercise(request: HttpRequest, address: str) -> HttpResponse:
    where, player = addresses.read_address(address), visitors.player_of(request)
    record = exercises.own_play(player, *where) if player else None
    if not (settings := record.settings if record else exercises.settings_at(*where)):
        raise Http404
    typed, problem = request.POST.getlist("answer")[:2], ""
    if request.method == "POST":
        record = record or exercises.begin(visitors.admit(request), settings, where.seed)
        kind = request.POST.get("kind", "answer")
        try:
            with standing_aside():
                exercises.move(record, number_of(request), {"kind": kind, "answers": typed})
            return redirect(request.path)
        except Refusal as refusal:
            problem = refusal.message
    try:
        game = RULES[-1]
        view = (
            plays.resume(record).view
            if record
            else game.view(game.start(settings, game.deal(settings, where.seed)))
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("blanks:index")
    context = _context_of(request, view, record, typed) | {"problem": problem}
    page = "blanks/exercise.html" if view.phase == "open" else "blanks/ending.html"
    response = render(request, page, context, status=REFUSED if problem else 200)
    if not record:
        response.set_cookie(VIEWING, where.example_id, httponly=True, samesite="Lax")
    elif request.COOKIES.get(VIEWING) == where.example_id:
        response.delete_cookie(VIEWING, samesite="Lax")
    return response


def _context_of(
    request: HttpRequest, view: View, record: Play | None, typed: list[str]
) -> dict[str, Any]:
    track, level, last = (
        TRACKS[view.track],
        LEVELS[view.level],
        view.tries[-1] if view.tries else None,
    )
    typed = typed or (list(last.answers) if last else [])
    if view.solution:
        typed = [hidden.name for hidden in view.solution]
    fields = [
        {"number": index + 1, "help": known, "value": "".join(typed[index : index + 1])[:60]}
        for index, known in enumerate(view.helps)
    ]
    spans = showing.spans_of(view.track, view.pieces)
    context = {
        "view": view,
        "track": track,
        "level": level,
        "number": record.move_count if record else 0,
        "for_points": record.ranked if record else True,
        "fields": fields,
        "spans": [(span, fields[span.blank - 1] if span.blank else None) for span in spans],
        "wanted": showing.shown(view.wanted),
        "last": last,
        "gave": showing.shown(last.gave if last else None),
    }
    if view.solution:
        chosen = request.session.get("blanks", {})
        category, onward = chosen.get("category", view.category), next_level(view)
        if not shelves.catalog().ids(view.track, category, LEVELS[onward].blanks):
            category, onward = "", view.level
        headline = _("Complete the Expression · {track} · {level}")
        context |= {
            "is_equivalent": view.phase == "won" and last and list(last.answers) != typed,
            "category": category,
            "onward": onward,
            "onward_title": LEVELS[onward].title,
            "reviewing": chosen.get("review")
            and exercises.due(visitors.player_of(request), view.track),
            "share": headline.format(track=track.title, level=level.title)
            + "\n"
            + request.build_absolute_uri(request.path),
        }
    return context
