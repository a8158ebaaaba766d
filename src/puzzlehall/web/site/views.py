from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzlehall.hall import database, plays
from puzzlehall.web.listings import listings_of
from puzzlehall.web.visitors import player_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    left = plays.open_plays().filter(player=player)[:3] if player else []
    return render(request, "site/home.html", {"left": listings_of(left)})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    database.ping()
    return HttpResponse("ok\n", content_type="text/plain")
