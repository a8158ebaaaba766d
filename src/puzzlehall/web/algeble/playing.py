"""The play page. It is a plain form; its script sends the same form, and gets only what changed."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from puzzlehall.algeble import coach, wording
from puzzlehall.algeble.clues import RIGHT
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.game import View
from puzzlehall.hall import boards, plays
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import Sitting
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.algeble import coaching, tiles
from puzzlehall.web.forms import REFUSED, number_of
from puzzlehall.web.links import link_to
from puzzlehall.web.occasions import occasion_of, when_time_is_up

# In cookies, since they belong to the screen more than to the player. The first is the default.
_PREFERENCES = {"layout": ("under", "beside"), "display": ("detailed", "simple")}


def play(request: HttpRequest, token: str) -> HttpResponse:
    record = visitors.own_play(request, "algeble", token)
    if away := when_time_is_up(record):
        return away
    problem = ""
    if "number" in request.POST:
        sent = {name: request.POST[name] for name in ("kind", "text") if name in request.POST}
        number = number_of(request)
        is_scripted_entry = "HTTP_X_FRAGMENT" in request.META and sent.get("kind") == "entry"
        try:
            sitting = plays.move(record, number, sent)
            if is_scripted_entry and sitting.view.phase == "clues" and sitting.number == number + 1:
                return JsonResponse(_round_in(sitting))
        except Refusal as refusal:
            if is_scripted_entry and isinstance(refusal, AlgebleError):
                return JsonResponse({"problem": refusal.message})
            problem = refusal.message
    hint = coaching.hint_for(request, record) if "hint" in request.POST else {}
    try:
        sitting = plays.resume(record)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("algeble:index")

    preferences = {name: _preference(request, name) for name in _PREFERENCES}
    context = _context_of(request, record, sitting) | preferences | {"problem": problem} | hint
    if problem:
        context["typed"] = request.POST.get("text", "")[:100]
    if "HTTP_X_FRAGMENT" in request.META:
        response = render(request, "algeble/table.html", context)
    elif request.method == "POST" and not problem and not hint:
        response = redirect(request.path)
    else:
        response = render(request, "algeble/play.html", context, status=REFUSED if problem else 200)
    for name in preferences.keys() & request.POST.keys():
        age = settings.SESSION_COOKIE_AGE
        visitors.remember(response, f"puzzlehall_{name}", preferences[name], age)
    return response


def _round_in(sitting: Sitting[View]) -> dict[str, object]:
    """All that a round changes on the page. Most moves are rounds, so the rest is not redrawn."""
    view = sitting.view
    return {
        "number": sitting.number,
        "row": tiles.row_of(view.clues[-1]).html,
        "secret": tiles.secret_of(view).html if RIGHT in view.clues[-1].marks else "",
        "keys": "".join(tiles.keys_of(view, set(view.clues[-1].entry))),
        "target": view.target,
        "progress": wording.progress_of(view),
        "summary": tiles.summary_of(view, ""),
    }


def _preference(request: HttpRequest, name: str) -> str:
    chosen = request.POST.get(name) or request.COOKIES.get(f"puzzlehall_{name}", "")
    return chosen if chosen in _PREFERENCES[name] else _PREFERENCES[name][0]


def _context_of(request: HttpRequest, record: Play, sitting: Sitting[View]) -> dict[str, Any]:
    view = sitting.view
    rows, secret = [tiles.row_of(clue) for clue in view.clues], tiles.secret_of(view)
    context: dict[str, Any] = {
        "sitting": sitting,
        "says_unranked": not sitting.ranked and not record.attempt_id,
        "view": view,
        "title": wording.title_of(view.settings),
        "progress": wording.progress_of(view),
        "rows": rows,
        "secret": secret,
        "slots": secret.tiles if view.phase == "clues" else [tiles.Tile("")] * 3,
        "keys": tiles.keys_of(view),
        "lesson": tiles.LESSON,
        "hints": coach.hints_for(view) if sitting.terms.hints and not sitting.outcome else {},
        "occasion": occasion_of(request, record, sitting),
    }
    if view.phase == "guesses" and view.guesses:
        missed = _("{guess} is not the result.")
        context["news"] = missed.format(guess=record.moves[-1]["move"]["text"])
    context["summary"] = tiles.summary_of(view, context.get("news", ""))
    if sitting.puzzle_key:
        link = reverse("algeble:challenge", args=[sitting.puzzle_key])
        context["link"] = link_to(request, link)
    context["won_at_once"] = view.guesses == (view.result,)
    if sitting.outcome and not context["occasion"]:
        ranks = boards.ranks_of(record)
        context["rank"] = ranks.pop(boards.ALL_TIME, None)
        context["weekly_rank"] = next(iter(ranks.values()), None)
        headline = f"Algeble · {context['title']}\n{context['progress']}"
        context["share"] = "\n".join([headline, *tiles.squares_of(view), context["link"]])
    return context
