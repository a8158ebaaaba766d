"""The game's page, its result, and its replay."""

from dataclasses import asdict
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.divisor.game import State
from puzzlehall.divisor.replay import FORMAT, Replay, parsed
from puzzlehall.divisor.world import TUNING
from puzzlehall.hall import boards, journeys, plays
from puzzlehall.hall.models import Play
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.divisor import wording
from puzzlehall.web.forms import REFUSED
from puzzlehall.web.turns import standing_aside


@require_safe
def play(request: HttpRequest, token: str) -> HttpResponse:
    record = visitors.own_play(request, "divisor", token)
    if record.status != Play.Status.OPEN:
        return redirect("divisor:replay", token)
    state = _state_of(record)
    game = _for_scripts(record, state) | {
        "format": FORMAT,
        "result": reverse("divisor:result", args=[token]),
        "mastered": list(journeys.progress(record.player).mastery),
    }
    context = {"game": game, "record": record, "title": wording.summary_of(state).title}
    return render(request, "divisor/play.html", context)


@require_POST
def result(request: HttpRequest, token: str) -> HttpResponse:
    """Takes the replay, and answers with a fragment for the ending."""
    record = get_object_or_404(Play, game="divisor", token=token)
    if record.player != visitors.player_of(request):
        return render(
            request,
            "divisor/result.html",
            {"problem": _("That game is another player's.")},
            status=403,
        )
    try:
        with standing_aside():
            sitting = plays.move(record, 0, parsed(request.body))
    except Refusal as refusal:
        status = 503 if refusal.code == "busy" else REFUSED
        return render(request, "divisor/result.html", {"problem": refusal.message}, status=status)
    context = _about(request, record, sitting.view) | {
        "rank": boards.ranks_of(record).get(boards.ALL_TIME),
        "board": sitting.outcome and sitting.outcome.board,
        "reached": journeys.progress(record.player).reached,
    }
    return render(request, "divisor/result.html", context)


@require_safe
def replay(request: HttpRequest, token: str) -> HttpResponse:
    record, state = finished(token)
    game = _for_scripts(record, state) | {"inputs": state.inputs}
    return render(request, "divisor/replay.html", _about(request, record, state) | {"game": game})


@require_safe
def download(request: HttpRequest, token: str) -> HttpResponse:
    record, state = finished(token)
    file = Replay(state.settings, state.seed, state.inputs or [], record.score).as_json()
    return JsonResponse(file, headers={"Content-Disposition": 'attachment; filename="replay.json"'})


def finished(token: str) -> tuple[Play, State]:
    """A game that has ended, which anyone with its link may see."""
    record = get_object_or_404(Play, game="divisor", token=token, status__in=plays.FINISHED)
    return record, _state_of(record)


def _state_of(record: Play) -> State:
    try:
        state: State = plays.resume(record).view
    except Refusal:
        raise Http404 from None
    return state


def _for_scripts(record: Play, state: State) -> dict[str, Any]:
    return {
        "settings": asdict(state.settings),
        "seed": state.seed,
        "look": journeys.looks_of(record.player)[0],
        "tuning": TUNING,
        "words": wording.FOR_SCRIPTS,
    }


def _about(request: HttpRequest, record: Play, state: State) -> dict[str, Any]:
    summary = wording.summary_of(state)
    link = request.build_absolute_uri(reverse("divisor:challenge", args=[record.token]))
    share = f"LuckyDivisor · {summary.title}\n{summary.progress}\n{link}"
    return {"record": record, "summary": summary, "share": share}
