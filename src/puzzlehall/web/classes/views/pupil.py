"""The first page of /classes/, and a pupil's work."""

import zlib

from django.contrib import messages
from django.core.cache import cache
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.hall.models import LateWork, Play, Pupil, pupil_of
from puzzlehall.hall.school import assignments, codes
from puzzlehall.hall.school.deadlines import deadline_of, is_past, seconds_until, time_allowed
from puzzlehall.protocol import Refusal
from puzzlehall.web.classes import access
from puzzlehall.web.rooms import game_room
from puzzlehall.web.visitors import player_of

_LISTED, _FRESH_SECONDS = 30, 2


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if pupil := pupil_of(player):
        return _pupil_home(request, pupil)
    if player and player.may_teach:
        taught = player.classes.annotate(size=Count("pupils")).order_by("name")
        return render(request, "classes/index.html", {"classes": taught})
    return render(request, "classes/join.html")


def _pupil_home(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    """Renders a pupil's assignments. Polls get a 204, often from the cache, if nothing changed."""
    key = f"work-stamp/{pupil.klass_id}"
    if (seen := request.META.get("HTTP_X_STAMP")) and seen == cache.get(key):
        return HttpResponse(status=204)
    listed = list(pupil.klass.assignments.filter(is_draft=False).order_by("-opens_at")[:_LISTED])
    shown = [(a.pk, a.title, a.phase, a.opens_at, a.closes_at, a.is_released) for a in listed]
    stamp = f"{zlib.crc32(repr(shown).encode()):x}"
    cache.set(key, stamp, _FRESH_SECONDS)
    if seen == stamp:
        return HttpResponse(status=204)
    begun = set(pupil.player.attempts.values_list("assignment", flat=True))
    listed.sort(key=lambda each: ("open", "coming", "closed").index(each.phase))
    context = {
        "klass": pupil.klass,
        "stamp": stamp,
        "work": [(each, each.pk in begun) for each in listed],
        "real_name": pupil.real_name,
        "card": request.session.get("shows_card") and codes.spaced(pupil.card),
    }
    return render(request, "classes/pupil_home.html", context)


@require_safe
def work(request: HttpRequest, token: str) -> HttpResponse:
    assignment, attempt = access.own_work(request, token)
    deadline = deadline_of(attempt) if attempt else None
    is_late = is_past(deadline)
    may_play = not is_late and (assignment.phase == "open" or bool(attempt and attempt.is_trial))
    latest = assignments.latest_plays(attempt)
    late_work = list(LateWork.objects.filter(play__in=latest.values())) if latest else []
    steps = []
    tasks = list(assignment.tasks.defer("settings", "pool"))
    for task in tasks:
        play = latest.get(task.place)
        is_due = (
            not play or play.status == Play.Status.OPEN or assignments.may_retry(play, assignment)
        )
        late = [each for each in late_work if play and each.play_id == play.pk]
        steps.append(
            {
                "task": task,
                "room": game_room(task.game),
                "play": play,
                "is_due": is_due,
                "is_waiting": play and any(each.after == play.move_count for each in late),
                "was_late": any(each.is_accepted for each in late),
            }
        )
    is_finished = sum(play.status != Play.Status.OPEN for play in latest.values()) == len(steps)
    allowed = time_allowed(assignment.minutes, pupil_of(player_of(request)))
    context = {
        "assignment": assignment,
        "attempt": attempt,
        "steps": steps,
        "test_notes": dict.fromkeys(str(game_room(task.game).test_note) for task in tasks),
        "may_play": may_play,
        "is_late": is_late,
        "is_finished": is_finished,
        "solved": sum(play.status == Play.Status.WON for play in latest.values()),
        "minutes": allowed and allowed.total_seconds() / 60,
        "seconds_left": seconds_until(deadline) if may_play and not is_finished else None,
    }
    return render(request, "classes/work.html", context)


@require_POST
def play(request: HttpRequest, token: str, place: int) -> HttpResponse:
    assignment, _attempt = access.own_work(request, token)
    task = get_object_or_404(assignment.tasks, place=place)
    try:
        record = assignments.start_or_resume(access.signed_in(request), task)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("classes:work", token)
    return redirect(f"{record.game}:play", record.token)


@require_safe
def clock(request: HttpRequest, token: str) -> HttpResponse:
    """Returns the seconds left as JSON. Countdowns poll it, since a teacher may change them."""
    _assignment, attempt = access.own_work(request, token)
    return JsonResponse({"seconds": seconds_until(deadline_of(attempt) if attempt else None)})
