from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.hall import boards, daily
from puzzlehall.protocol import Refusal
from puzzlehall.web import occasions, visitors
from puzzlehall.web.rooms import all_rooms

PLACES = 10

_OFFERS = {
    "algeble": gettext_lazy("One game of Standard 8."),
    "blanks": gettext_lazy("Five blanks, in Python and Wolfram Language."),
    "divisor": gettext_lazy("One run of Classic."),
}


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
        "cards": [_card_of(request, day, game) for game in daily.MENUS],
    }
    return render(request, "daily/index.html", context)


@require_POST
def play(request: HttpRequest, day: date, game: str) -> HttpResponse:
    if game not in daily.MENUS or not daily.is_open(day):
        raise Http404
    if "today" in request.POST and day != timezone.localdate():
        messages.info(request, _("A new day has begun. Here are its puzzles."))
        return redirect("daily:index")
    try:
        record = daily.go_on(visitors.admit(request), day, game)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("daily:day", day)
    return redirect(f"{game}:play", record.token)


def _card_of(request: HttpRequest, day: date, game: str) -> dict[str, Any]:
    player, board, room = visitors.player_of(request), boards.daily_board(game), all_rooms()[game]
    played = daily.plays_of(player, day, game)
    is_finished = daily.is_finished(played)
    return {
        "room": room,
        "offer": _OFFERS.get(game, room.tagline),
        "progress": played and occasions.progress_of(played),
        "is_finished": is_finished,
        "share": is_finished and occasions.share_of(request, played),
        "streak": daily.streak_of(player, game),
        "board": board,
        "rows": boards.top_and_own(board, day.isoformat(), PLACES, player),
        "replays": room.replays and (is_finished or day < timezone.localdate()),
    }
