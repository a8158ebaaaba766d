from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import puzzlehall
from puzzlehall.hall import database
from puzzlehall.web.listings import left_open

_LEFT_AT_HOME = 3  # More would push the games themselves off a phone's screen.


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "site/home.html", {"left": left_open(request)[:_LEFT_AT_HOME]})


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "site/about.html", {"version": puzzlehall.__version__})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    database.ping()
    return HttpResponse("ok\n", content_type="text/plain")
