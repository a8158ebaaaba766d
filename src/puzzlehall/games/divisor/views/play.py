"""The game's page, its result, and its replay."""

from dataclasses import asdict

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.divisor.game import VERIFIER, State, TooSoon
from puzzlehall.divisor.replay import FORMAT, Replay, parsed
from puzzlehall.divisor.world import TUNING
from puzzlehall.games.divisor import journeys, wording
from puzzlehall.hall import boards, plays
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import PlayView
from puzzlehall.hall.plugins import UnknownRules
from puzzlehall.hall.school import late_work
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal
from puzzlehall.web import visitors
from puzzlehall.web.endings import ending_context
from puzzlehall.web.forms import REFUSED
from puzzlehall.web.links import link_to
from puzzlehall.web.play import PlayPage, banner_context
from puzzlehall.web.rooms import TemplateContext
from puzzlehall.workers import Busy

# After these refusals the same replay may be accepted later, so the page must keep it. One that
# seems too soon may be honest, if the clock has been set back.
_TEMPORARY = (Busy, TooSoon, plays.SetAside, UnknownRules)


class DivisorPage(PlayPage[State]):
    game = "divisor"
    http_method_names = ["get", "head"]  # The page's script sends its moves to `result`.

    def intercept(self) -> HttpResponse | None:
        return redirect("divisor:replay", self.play.token) if self.play.is_finished else None

    def get_context_data(self, current: PlayView[State], problem: str) -> TemplateContext:
        record, state = self.play, current.view
        if late := late_work.waiting_for(record):  # Given more time, the pupil goes on from there.
            state = _resume_or_404(late_work.including(record, late)).view
        VERIFIER.warm()
        game = _for_scripts(record, state) | {
            "format": FORMAT,
            "result": reverse("divisor:result", args=[record.token]),
            "isWork": context_of(record).is_set_work,
            "mastered": list(journeys.progress(record.player).mastery),
        }
        return {"game": game, "record": record, "title": wording.summary_of(state).title}


@require_POST
def result(request: HttpRequest, token: str) -> HttpResponse:
    """Stores the posted replay as a move, and returns the ending's HTML fragment if it is over."""
    record = get_object_or_404(Play, game="divisor", token=token)
    if record.player != visitors.player_of(request):
        return render(
            request,
            "divisor/result.html",
            {"problem": _("That game is another player's.")},
            status=403,
        )
    try:
        current = _hand_in(record, parsed(request.body))
    except Refusal as refusal:
        is_overtaken = isinstance(refusal, plays.OutOfTurn) and record.status == Play.Status.OPEN
        status = 503 if isinstance(refusal, _TEMPORARY) or is_overtaken else REFUSED
        context = {"problem": refusal.message, "code": refusal.code}
        return render(request, "divisor/result.html", context, status=status)
    if not current:
        assert record.attempt
        return render(request, "divisor/late.html", {"work": record.attempt.assignment}, status=202)
    if not current.outcome:
        return HttpResponse(status=204)
    about = _about(request, record, current) | {
        "rank": boards.ranks_of(record).get(boards.ALL_TIME),
        "board": current.outcome and current.outcome.board,
        "reached": journeys.progress(record.player).reached,
    }
    return render(request, "divisor/result.html", about)


def _hand_in(record: Play, sent: Json) -> PlayView[State] | None:
    """Makes the move, or keeps it as late work and returns None."""
    # Once it has ended this is the last move's number, so that a repeat changes nothing.
    number = record.move_count - record.is_finished
    try:
        return plays.move(record, number, sent)
    except plays.TimeUp:
        late_work.keep(record, sent)
        return None


@require_safe
def replay(request: HttpRequest, token: str) -> HttpResponse:
    record, current = handed_in(request, token)
    context = _about(request, record, current) | {
        "game": _for_scripts(record, current.view),
        "late": late_work.waiting_for(record),
    }
    return render(request, "divisor/replay.html", context)


@require_safe
def download(request: HttpRequest, token: str) -> HttpResponse:
    state = handed_in(request, token)[1].view
    assert state.summary
    file = Replay(state.settings, state.seed, state.inputs or [], state.summary.score).as_json()
    return JsonResponse(file, headers={"Content-Disposition": 'attachment; filename="replay.json"'})


def handed_in(request: HttpRequest, token: str) -> tuple[Play, PlayView[State]]:
    """Returns a play that has a replay, and its view, if the visitor may watch it."""
    record = get_object_or_404(Play, game="divisor", token=token)
    whole = late_work.including(record, late_work.waiting_for(record))
    context = context_of(record)
    if not whole.move_count or not (record.finished_at or context.is_set_work):
        raise Http404  # Nobody may watch an unfinished free play.
    if not context.may_watch(visitors.player_of(request)):
        raise PermissionDenied(
            _("A daily replay opens after your own run, and a pupil's for their teachers.")
        )
    return record, _resume_or_404(whole)


def _resume_or_404(record: Play) -> PlayView[State]:
    try:
        return plays.resume(record)
    except Refusal:
        raise Http404 from None


def _for_scripts(record: Play, state: State) -> dict[str, object]:
    return {
        "settings": asdict(state.settings),
        "seed": state.seed,
        "inputs": state.inputs or [],
        "look": journeys.looks_of(record.player)[0],
        "tuning": TUNING,
        "words": wording.for_scripts(),
    }


def _about(request: HttpRequest, record: Play, current: PlayView[State]) -> dict[str, object]:
    summary, is_own = wording.summary_of(current.view), record.player == visitors.player_of(request)
    link = link_to(request, reverse("divisor:challenge", args=[record.token]))
    share = f"LuckyDivisor · {summary.title}\n{summary.progress}\n{link}"
    return {
        "record": record,
        "summary": summary,
        "share": current.policy.public and share,
        "results": not is_own and record.attempt and record.attempt.assignment,
        **(banner_context(request, record, current) if is_own else {}),
        **(ending_context(request, record) if is_own and current.outcome else {}),
    }
