"""The page of a game of falling cubes, its result, and its replay."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.divisor import game as original
from puzzlehall.divisor.factorise import falling
from puzzlehall.divisor.replay import FORMAT, Replay, parsed
from puzzlehall.divisor.world import TUNING
from puzzlehall.games.divisor import journeys
from puzzlehall.games.divisor.arcade import ArcadeRoom
from puzzlehall.hall import boards, plays
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import PlayView
from puzzlehall.hall.plugins import UnknownRules
from puzzlehall.hall.school import late_work
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal
from puzzlehall.rules import as_json
from puzzlehall.web import visitors
from puzzlehall.web.celebration import celebration_for
from puzzlehall.web.challenges.views import challenge
from puzzlehall.web.endings import ending_context
from puzzlehall.web.forms import REFUSED
from puzzlehall.web.links import link_to
from puzzlehall.web.play import PlayPage, banner_context
from puzzlehall.web.rooms import TemplateContext, game_room
from puzzlehall.workers import Busy

State = original.State | falling.State

# After these refusals the same replay may be accepted later, so the page must keep it. One that
# seems too soon may be honest, if the clock has been set back.
_TEMPORARY = (Busy, original.TooSoon, plays.SetAside, UnknownRules)


def routes_of(game: str) -> list[URLPattern]:
    own = {"game": game}
    return [
        path("challenge/<slug:token>/", challenge, name="challenge"),
        path("play/<slug:token>/", ArcadePage.as_view(game=game), name="play"),
        path("play/<slug:token>/result/", result, own, name="result"),
        path("replay/<slug:token>/", replay, own, name="replay"),
        path("replay/<slug:token>/download/", download, own, name="download"),
    ]


class ArcadePage(PlayPage[State]):
    http_method_names = ["get", "head"]  # The page's script sends its moves to `result`.

    def intercept(self) -> HttpResponse | None:
        return redirect(f"{self.game}:replay", self.play.token) if self.play.is_finished else None

    def get_context_data(self, current: PlayView[State], problem: str) -> TemplateContext:
        record, state = self.play, current.view
        if late := late_work.waiting_for(record):  # Given more time, the pupil goes on from there.
            state = _resume_or_404(late_work.including(record, late)).view
        _room_of(record).verifier.warm()
        game = _for_scripts(record, state) | {
            "format": FORMAT,
            "result": reverse(f"{self.game}:result", args=[record.token]),
            "isWork": context_of(record).is_set_work,
        }
        return {"game": game, "record": record, "title": _room_of(record).summarise(state).title}


@require_POST
def result(request: HttpRequest, game: str, token: str) -> HttpResponse:
    """Stores the posted replay as a move, and returns the ending's HTML fragment if it is over."""
    player = visitors.player_of(request)
    record = plays.find_own(player, token) if player else None
    if not record or record.game != game:
        get_object_or_404(Play, game=game, token=token)
        return render(
            request,
            f"{game}/result.html",
            {"problem": _("That game is another player's.")},
            status=403,
        )
    try:
        current = _hand_in(record, parsed(request.body))
    except Refusal as refusal:
        is_overtaken = isinstance(refusal, plays.OutOfTurn) and record.status == Play.Status.OPEN
        status = 503 if isinstance(refusal, _TEMPORARY) or is_overtaken else REFUSED
        context = {"problem": refusal.message, "code": refusal.code}
        return render(request, f"{game}/result.html", context, status=status)
    if not current:
        assert record.attempt
        return render(request, "divisor/late.html", {"work": record.attempt.assignment}, status=202)
    if not current.outcome:
        return HttpResponse(status=204)
    about = _about(request, record, current) | {
        "rank": boards.ranks_of(record).get(boards.ALL_TIME),
        "celebration": celebration_for(record, current),
        "board": current.outcome and current.outcome.board,
        **_room_of(record).result_context(record, current.view),
    }
    return render(request, f"{game}/result.html", about)


def _hand_in(record: Play, sent: Json) -> PlayView[State] | None:
    """Makes the move, or keeps it as late work and returns None."""
    # Once it has ended this is the last move's number, so that a repeat changes nothing.
    number = record.move_count - record.is_finished
    try:
        return plays.move(record, number, sent)
    except plays.TimeUp:
        if not record.attempt:  # No teacher could accept it.
            raise
        late_work.keep(record, sent)
        return None


@require_safe
def replay(request: HttpRequest, game: str, token: str) -> HttpResponse:
    record, current = _handed_in(request, game, token)
    context = _about(request, record, current) | {
        "game": _for_scripts(record, current.view),
        "late": late_work.waiting_for(record),
    }
    return render(request, f"{game}/replay.html", context)


@require_safe
def download(request: HttpRequest, game: str, token: str) -> HttpResponse:
    state = _handed_in(request, game, token)[1].view
    assert state.summary
    file = Replay(state.settings, state.seed, state.inputs or [], state.summary.score).as_json()
    return JsonResponse(file, headers={"Content-Disposition": 'attachment; filename="replay.json"'})


def _handed_in(request: HttpRequest, game: str, token: str) -> tuple[Play, PlayView[State]]:
    """Returns a play that has a replay, and its view, if the visitor may watch it."""
    record = get_object_or_404(Play, game=game, token=token)
    whole = late_work.including(record, late_work.waiting_for(record))
    context = context_of(record)
    if not whole.move_count or not (record.finished_at or context.is_set_work):
        raise Http404  # Nobody may watch an unfinished free play.
    if not context.may_watch(visitors.player_of(request)):
        raise PermissionDenied(
            _("A daily replay opens after your own run, and a pupil's for their teachers.")
        )
    return record, _resume_or_404(whole)


def _room_of(record: Play) -> ArcadeRoom[Any, Any]:
    room = game_room(record.game)
    assert isinstance(room, ArcadeRoom)
    return room


def _resume_or_404(record: Play) -> PlayView[State]:
    try:
        return plays.resume(record)
    except Refusal:
        raise Http404 from None


def _for_scripts(record: Play, state: State) -> dict[str, object]:
    return {
        "settings": as_json(state.settings),
        "seed": state.seed,
        "inputs": state.inputs or [],
        "look": journeys.looks_of(record.player)[0],
        "tuning": TUNING,
        **_room_of(record).script_context(record, state),
    }


def _about(request: HttpRequest, record: Play, current: PlayView[State]) -> dict[str, object]:
    room, is_own = _room_of(record), record.player == visitors.player_of(request)
    summary = room.summarise(current.view)
    link = link_to(request, reverse(f"{record.game}:challenge", args=[record.token]))
    share = f"{room.title} · {summary.title}\n{summary.progress}\n{link}"
    return {
        "record": record,
        "summary": summary,
        "share": current.policy.public and share,
        "results": not is_own and record.attempt and record.attempt.assignment,
        **(banner_context(request, record, current) if is_own else {}),
        **(ending_context(request, record) if is_own and current.outcome else {}),
    }
