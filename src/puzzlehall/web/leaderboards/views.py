from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from puzzlehall.hall import boards, plugins
from puzzlehall.web.rooms import boards_by_room
from puzzlehall.web.visitors import player_of

PLACES = 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player, known = player_of(request), plugins.all_boards()
    key = request.GET.get("board") or (player and boards.latest_of(player)) or next(iter(known))
    if key not in known:
        raise Http404
    board, weekly = known[key], request.GET.get("period") == "week"
    period = boards.week_of(timezone.now()) if weekly else boards.ALL_TIME
    rows = boards.top_and_own(board, period, PLACES, player)
    groups = boards_by_room()
    context = {
        "groups": groups,
        "room": next(room for room, its_boards in groups if board in its_boards),
        "board": board,
        "weekly": weekly,
        "own": next((row for row in rows if row.player == player), None),
        "rows": rows,
    }
    return render(request, "leaderboards/index.html", context)
