"""An exercise's page. Its address is the link to share: each visitor sees their own play of it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from puzzlehall.blanks.game import LEVELS, RULES, View, next_level
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.hall import exercises, plays, shelves
from puzzlehall.hall.models import Play
from puzzlehall.hall.terms import is_free
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.blanks import addresses, showing
from puzzlehall.web.blanks.reference import VIEWING
from puzzlehall.web.forms import REFUSED, number_of
from puzzlehall.web.links import link_to
from puzzlehall.web.occasions import occasion_of, when_time_is_up
from puzzlehall.web.site import errors


def play(request: HttpRequest, token: str) -> HttpResponse:
    """An exercise in a set has no link to share, so it is played here."""
    record = visitors.own_play(request, "blanks", token)
    if away := when_time_is_up(record):
        return away
    if is_free(record):
        return redirect(addresses.url_of(record))
    if record.day and record.settings["example"]["id"] in exercises.sealed_from(record.player):
        return _put_away()
    return _page(request, record)


def exercise(request: HttpRequest, address: str) -> HttpResponse:
    where, player = addresses.read_address(address), visitors.player_of(request)
    record = exercises.own_play(player, *where) if player else None
    if not (settings := record.settings if record else exercises.settings_at(*where)):
        raise Http404
    if where.example_id in exercises.withheld_from(player):
        return _put_away()
    if not record and request.method == "POST":
        record = exercises.begin(visitors.admit(request), settings, where.seed)
    if record:
        response = _page(request, record)
        if request.COOKIES.get(VIEWING) == where.example_id:
            visitors.remember(response, VIEWING, "", 0)
        return response
    game = RULES[-1]
    view = game.view(game.start(settings, game.deal(settings, where.seed)))
    context = context_of(view, []) | {"number": 0, "for_points": True, "hints": True}
    response = render(request, "blanks/exercise.html", context)
    visitors.remember(response, VIEWING, where.example_id)
    return response


def _put_away() -> HttpResponse:
    advice = _("It is part of a daily puzzle or a test that is under way.")
    return errors.page(403, _("That exercise is put away for now"), advice)


def _page(request: HttpRequest, record: Play) -> HttpResponse:
    typed, problem = request.POST.getlist("answer")[:2], ""
    if request.method == "POST":
        kind = request.POST.get("kind", "answer")
        try:
            exercises.move(record, number_of(request), {"kind": kind, "answers": typed})
        except Refusal as refusal:
            problem = refusal.message
        else:
            # A script takes the page at once, so that a second request cannot fail to fetch it.
            if "X-Fragment" not in request.headers:
                return redirect(request.path)
            typed = typed if kind == "hint" else []  # an answer is shown as it was stored
    try:
        sitting: plays.Sitting[View] = plays.resume(record)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("blanks:index")
    TRACKS[sitting.view.track].pool.warm()  # while the player thinks
    occasion = occasion_of(request, record, sitting)
    context = context_of(sitting.view, typed) | {
        "number": sitting.number,
        "for_points": sitting.ranked,
        "is_assigned": bool(record.attempt_id),
        "hints": sitting.terms.hints,
        "occasion": occasion,
        "problem": problem,
    }
    if sitting.outcome and not occasion:
        context |= _what_next(request, sitting.view)
    page = "blanks/ending.html" if sitting.outcome else "blanks/exercise.html"
    return render(request, page, context, status=REFUSED if problem else 200)


def context_of(view: View, typed: list[str]) -> dict[str, Any]:
    last = view.tries[-1] if view.tries else None
    typed = typed or (list(last.answers) if last else [])
    if view.solution:
        typed = [hidden.name for hidden in view.solution]
    fields = [
        {"number": index + 1, "help": known, "value": "".join(typed[index : index + 1])[:60]}
        for index, known in enumerate(view.helps)
    ]
    spans = showing.spans_of(view.track, view.pieces)
    return {
        "view": view,
        "track": TRACKS[view.track],
        "level": LEVELS[view.level],
        "fields": fields,
        "spans": [(span, fields[span.blank - 1] if span.blank else None) for span in spans],
        "wanted": showing.shown(view.wanted),
        "last": last,
        "gave": showing.shown(last.gave if last else None),
        "is_equivalent": view.phase == "won" and last and list(last.answers) != typed,
    }


def _what_next(request: HttpRequest, view: View) -> dict[str, Any]:
    chosen = request.session.get("blanks", {})
    category, onward = chosen.get("category", view.category), next_level(view)
    if not shelves.catalog().ids(view.track, category, LEVELS[onward].blanks):
        category, onward = "", view.level
    headline = _("Complete the Expression · {track} · {level}").format(
        track=TRACKS[view.track].title, level=LEVELS[view.level].title
    )
    return {
        "category": category,
        "onward": onward,
        "onward_title": LEVELS[onward].title,
        "reviewing": chosen.get("review")
        and exercises.due(visitors.player_of(request), view.track),
        "share": f"{headline}\n{link_to(request, request.path)}",
    }
