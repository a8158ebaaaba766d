from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import puzzlehall
from puzzlehall.hall import database
from puzzlehall.web.site.home import context_for
from puzzlehall.web.visitors import player_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "site/home.html", context_for(player_of(request)))


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "site/about.html", {"version": puzzlehall.__version__})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    database.ping()
    return HttpResponse("ok\n", content_type="text/plain")
