from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzlehall.hall import database
from puzzlehall.hall.models import Play
from puzzlehall.web.listings import listings_of
from puzzlehall.web.visitors import player_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    left = (
        player.plays.filter(status=Play.Status.OPEN).order_by("-started_at")[:3] if player else []
    )
    return render(request, "site/home.html", {"left": listings_of(left)})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    database.ping()
    return HttpResponse("ok\n", content_type="text/plain")
