"""The game's page, its result, and its replay."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.divisor.game import VERIFIER, State
from puzzlehall.divisor.replay import FORMAT, Replay, parsed
from puzzlehall.divisor.world import TUNING
from puzzlehall.hall import boards, journeys, plays
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import Sitting
from puzzlehall.hall.school import late_work
from puzzlehall.hall.terms import may_watch
from puzzlehall.protocol import Json, Refusal
from puzzlehall.web import visitors
from puzzlehall.web.divisor import wording
from puzzlehall.web.forms import REFUSED
from puzzlehall.web.links import link_to
from puzzlehall.web.occasions import occasion_of, when_time_is_up

# The same replay may be taken later, so the page must keep it. One that seems too soon may be
# honest, if the clock has been set back.
_TEMPORARY = ("busy", "too-soon", "set-aside", "newer")


@require_safe
def play(request: HttpRequest, token: str) -> HttpResponse:
    record = visitors.own_play(request, "divisor", token)
    if away := when_time_is_up(record):
        return away
    if record.status in plays.FINISHED:
        return redirect("divisor:replay", token)
    try:
        sitting = plays.resume(record)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("divisor:index")
    state = sitting.view
    if late := late_work.waiting_for(record):  # given more time, the pupil goes on from there
        state = _sitting_of(late_work.including(record, late)).view
    VERIFIER.warm()
    game = _for_scripts(record, state) | {
        "format": FORMAT,
        "result": reverse("divisor:result", args=[token]),
        "isWork": bool(record.attempt_id),
        "mastered": list(journeys.progress(record.player).mastery),
    }
    context = {
        "game": game,
        "record": record,
        "title": wording.summary_of(state).title,
        "occasion": occasion_of(request, record, sitting),
    }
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
        sitting = _hand_in(record, parsed(request.body))
    except Refusal as refusal:
        is_overtaken = refusal.code == "out-of-turn" and record.status == Play.Status.OPEN
        status = 503 if refusal.code in _TEMPORARY or is_overtaken else REFUSED
        context = {"problem": refusal.message, "code": refusal.code}
        return render(request, "divisor/result.html", context, status=status)
    if not sitting:
        assert record.attempt
        return render(request, "divisor/late.html", {"work": record.attempt.assignment}, status=202)
    if not sitting.outcome:
        return HttpResponse(status=204)
    about = _about(request, record, sitting) | {
        "rank": boards.ranks_of(record).get(boards.ALL_TIME),
        "board": sitting.outcome and sitting.outcome.board,
        "reached": journeys.progress(record.player).reached,
    }
    return render(request, "divisor/result.html", about)


def _hand_in(record: Play, sent: Json) -> Sitting[State] | None:
    """Makes the move, or keeps it as late work and returns None."""
    # The last move's number, once it has ended, so that sending the ending again changes nothing.
    number = record.move_count - (record.status in plays.FINISHED)
    try:
        return plays.move(record, number, sent)
    except Refusal as refusal:
        if refusal.code != "time-up":
            raise
    late_work.keep(record, sent)
    return None


@require_safe
def replay(request: HttpRequest, token: str) -> HttpResponse:
    record, sitting = handed_in(request, token)
    context = _about(request, record, sitting) | {
        "game": _for_scripts(record, sitting.view),
        "late": late_work.waiting_for(record),
    }
    return render(request, "divisor/replay.html", context)


@require_safe
def download(request: HttpRequest, token: str) -> HttpResponse:
    state = handed_in(request, token)[1].view
    assert state.summary
    file = Replay(state.settings, state.seed, state.inputs or [], state.summary["score"]).as_json()
    return JsonResponse(file, headers={"Content-Disposition": 'attachment; filename="replay.json"'})


def handed_in(request: HttpRequest, token: str) -> tuple[Play, Sitting[State]]:
    """A game that has a replay, which anyone with its link may see, unless its terms say not."""
    record = get_object_or_404(Play, game="divisor", token=token)
    whole = late_work.including(record, late_work.waiting_for(record))
    if not whole.move_count or not (record.finished_at or record.attempt_id):
        raise Http404  # a journey that goes on is its player's alone
    if not may_watch(visitors.player_of(request), record):
        raise PermissionDenied(
            _("A daily replay opens after your own run, and a pupil's for their teachers.")
        )
    return record, _sitting_of(whole)


def _sitting_of(record: Play) -> Sitting[State]:
    try:
        return plays.resume(record)
    except Refusal:
        raise Http404 from None


def _for_scripts(record: Play, state: State) -> dict[str, Any]:
    return {
        "settings": asdict(state.settings),
        "seed": state.seed,
        "inputs": state.inputs or [],
        "look": journeys.looks_of(record.player)[0],
        "tuning": TUNING,
        "words": wording.FOR_SCRIPTS,
    }


def _about(request: HttpRequest, record: Play, sitting: Sitting[State]) -> dict[str, Any]:
    summary, is_own = wording.summary_of(sitting.view), record.player == visitors.player_of(request)
    link = link_to(request, reverse("divisor:challenge", args=[record.token]))
    share = f"LuckyDivisor · {summary.title}\n{summary.progress}\n{link}"
    return {
        "record": record,
        "summary": summary,
        "share": sitting.terms.public and share,
        "results": not is_own and record.attempt and record.attempt.assignment,
        "occasion": is_own and occasion_of(request, record, sitting),
    }
