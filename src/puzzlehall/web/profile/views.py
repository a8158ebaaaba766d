from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzlehall.hall import daily, history
from puzzlehall.web.listings import listings_of
from puzzlehall.web.profile.chart import chart_of
from puzzlehall.web.rooms import all_rooms, daily_rooms
from puzzlehall.web.visitors import player_of

DAYS = 28
PAGE = 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if not player:
        return render(request, "profile/nobody.html")
    page = Paginator(player.plays.order_by("-started_at"), PAGE).get_page(request.GET.get("page"))
    context = {
        "tally": history.tally_of(player),
        "chart": chart_of(history.tallies_by_day(player, DAYS)),
        "streaks": [(room, daily.streak_of(player, game)) for game, room in daily_rooms().items()],
        "parts": [(room, room.profile_context(player)) for room in all_rooms().values()],
        "page": page,
        "listings": listings_of(page),
    }
    return render(request, "profile/index.html", context)
