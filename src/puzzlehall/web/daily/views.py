from datetime import date, timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.hall import boards, daily
from puzzlehall.hall.contexts.daily import daily_board, is_finished, plays_of
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web import sharing, visitors
from puzzlehall.web.rooms import AnyGameRoom, TemplateContext, daily_rooms

PLACES = 10


@require_safe
def index(request: HttpRequest, day: date | None = None) -> HttpResponse:
    today = timezone.localdate()
    if not daily.is_open(day := day or today):
        raise Http404
    before, after = day - timedelta(days=1), day + timedelta(days=1)
    context = {
        "day": day,
        "is_today": day == today,
        "is_past": day < today,
        "before": daily.is_open(before) and before,
        "after": daily.is_open(after) and after,
        "zone": timezone.get_current_timezone_name(),
        "cards": [_card_of(request, day, room) for room in daily_rooms().values()],
    }
    return render(request, "daily/index.html", context)


@require_POST
def play(request: HttpRequest, day: date, game: str) -> HttpResponse:
    if game not in daily_rooms() or not daily.is_open(day):
        raise Http404
    if "today" in request.POST and day != timezone.localdate():
        messages.info(request, _("A new day has begun. Here are its puzzles."))
        return redirect("daily:index")
    try:
        record = daily.start_or_resume(visitors.get_or_create_player(request), day, game)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("daily:day", day)
    return redirect(f"{game}:play", record.token)


def _card_of(request: HttpRequest, day: date, room: AnyGameRoom) -> TemplateContext:
    player, board = visitors.player_of(request), daily_board(room.name)
    played = plays_of(player, day, room.name)
    is_done = is_finished(played)
    return {
        "room": room,
        "offer": room.daily_offer or room.tagline,
        "progress": played and sharing.progress_of(played, room.daily_size),
        "is_finished": is_done,
        "share": is_done and sharing.share_text(request, played),
        "streak": daily.streak_of(player, room.name),
        "board": board,
        "rows": boards.top_and_own(board, day.isoformat(), PLACES, player),
        "replays": room.has_replays and (is_done or day < timezone.localdate()),
    }
