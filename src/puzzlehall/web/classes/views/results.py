"""What a teacher sees of the work: the results, one play, the projector and the downloads."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzlehall import sheets
from puzzlehall.hall import plays
from puzzlehall.hall.contexts import FOR_TEACHERS, context_of
from puzzlehall.hall.models import Assignment, Class, Play
from puzzlehall.hall.school import assignments, late_work
from puzzlehall.hall.school.enrolment import taught_pupil
from puzzlehall.hall.school.marks import percent_of
from puzzlehall.hall.school.results import PupilResult, Results, results_of
from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web import languages
from puzzlehall.web.classes import access, projector, tables
from puzzlehall.web.classes.views.classes import joining_context
from puzzlehall.web.downloads import attachment
from puzzlehall.web.feeds import FeedResponse
from puzzlehall.web.forms import number_of
from puzzlehall.web.links import link_to, qr_code
from puzzlehall.web.queues import Queue, runs_in, serves_a_feed
from puzzlehall.web.rooms import game_room

_ShownCell = tuple[str | None, tables.Verdict, str]  # These are its link, verdict and mark.

_MISTAKES_SHOWN = 8


@require_safe
def results(request: HttpRequest, token: str) -> HttpResponse:
    assignment = access.taught_assignment(request, token)
    found = results_of(assignment, access.signed_in(request))
    sat = [row for row in found.rows if row.attempt]
    context = {
        "assignment": assignment,
        "klass": assignment.klass,
        "columns": [
            {
                "room": game_room(task.game),
                "title": game_room(task.game).task_title(task),
                "question": tables.question_of(task),
                "percent": sat
                and percent_of(sum(row.cells[task.place].credit for row in sat) / len(sat)),
            }
            for task in found.tasks
        ],
        "marks_url": reverse("gradebook:mark", args=[token, 0]).removesuffix("0/"),
        "rows": list(_rows_of(found)),
        "late": [
            {"name": row.name, "cell": cell, "mark": tables.late_mark_of(cell)}
            for row in found.rows
            for cell in row.cells
            if cell.late
        ],
        "sat": len(sat),
        "size": len(found.rows),
        "mistakes": [(room, each[:_MISTAKES_SHOWN]) for room, each in tables.mistakes_in(found)],
    }
    return render(request, "classes/results.html", context)


def _rows_of(found: Results) -> Iterator[tuple[PupilResult, Text, list[_ShownCell]]]:
    records = reverse("classes:record", args=["x"]).removesuffix("x/")  # Reversing each is slow.
    for row in found.rows:
        cells = [
            (
                f"{records}{cell.counted.token}/" if cell.counted else None,
                tables.verdict_of(cell),
                tables.mark_of(cell),
            )
            for cell in row.cells
        ]
        yield row, tables.STAGES[row.stage], cells


@runs_in(Queue.BULK, "GET")
@require_safe
def download(request: HttpRequest, token: str, name: str) -> HttpResponse:
    assignment = access.taught_assignment(request, token)
    found = results_of(assignment, access.signed_in(request))
    scores, moves = tables.results_sheet(found), tables.moves_sheet(found, assignment)
    if name == "results.xlsx":
        book = {
            _("Results"): scores,
            _("Moves"): moves,
            _("Mistakes"): tables.mistakes_sheet(found),
        }
        content = sheets.as_xlsx(book)
    elif table := {"results.csv": scores, "moves.csv": moves}.get(name):
        content = sheets.as_csv(table)
    else:
        raise Http404
    return attachment(content, f"{assignment.klass} {assignment.title}", name)


@require_safe
def record(request: HttpRequest, token: str) -> HttpResponse:
    """Shows one play of an assignment, to its teachers or its player."""
    viewer = access.signed_in(request)
    play = get_object_or_404(Play, token=token, attempt__isnull=False)
    if not play.attempt or not context_of(play).may_watch(viewer):
        raise Http404
    attempt, late = play.attempt, late_work.waiting_for(play)
    play = late_work.including(play, late)
    room, is_own = game_room(play.game), viewer == play.player
    try:
        view = plays.resume(play, None if is_own else FOR_TEACHERS).view
    except Refusal:
        raise Http404 from None
    pupil = taught_pupil(play.player, set(viewer.classes.values_list("pk", flat=True)))
    goes = attempt.plays.filter(place=play.place).order_by("pk")
    context = {
        **room.record_context(view),
        "play": play,
        "room": room,
        "who": pupil.real_name if pupil else play.player.name,
        "assignment": attempt.assignment,
        "late": late,
        "back": reverse(
            "classes:work" if is_own else "classes:results", args=[attempt.assignment.token]
        ),
        "goes": goes.values_list("token", flat=True),
        "moves": list(tables.moves_of(play)),
    }
    return render(request, [f"{play.game}/record.html", "classes/record.html"], context)


@require_POST
def accept(request: HttpRequest, token: str) -> HttpResponse:
    """Accepts a play's late work, so that it counts."""
    taught = Play.objects.filter(attempt__assignment__klass__teachers=access.signed_in(request))
    play = get_object_or_404(taught, token=token)
    assert play.attempt
    try:
        late_work.accept(play, number_of(request))
        messages.success(request, _("The late work is accepted, and now counts."))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("classes:results", play.attempt.assignment.token)


@require_safe
def live(request: HttpRequest, token: str) -> HttpResponse:
    """Shows the joining code and live standings."""
    klass = access.taught_class(request, token)
    chosen = _chosen_in(request, klass)
    languages.follow_class(request, klass)
    link = link_to(request, reverse("classes:join", args=[klass.code]))
    context = {
        **joining_context(request, klass),
        **projector.standings_context(klass, chosen or assignments.current_in(klass)),
        "qr": qr_code(link),
        "chosen": chosen,
        "stamp": projector.joining_stamp(klass),
    }
    return render(request, "classes/live.html", context)


@serves_a_feed
@require_safe
def live_feed(request: HttpRequest, token: str) -> HttpResponse:
    klass = access.taught_class(request, token)
    chosen = _chosen_in(request, klass)
    languages.follow_class(request, klass)
    feed = projector.ProjectorFeed(klass.pk, chosen.pk if chosen else None)
    return FeedResponse(feed, access.signed_in(request))


def _chosen_in(request: HttpRequest, klass: Class) -> Assignment | None:
    token = request.GET.get("assignment")
    return get_object_or_404(klass.assignments, token=token) if token else None
