"""Chooses each request's language: the player's choice, then their class's, then the browser's.

Django's LocaleMiddleware comes first, and reads a visitor's cookie or else Accept-Language. The
cookie lasts only until its visitor has a player, so that on a shared computer one pupil's choice
does not become the next one's.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from puzzlehall.hall import languages
from puzzlehall.hall.models import Class, Player, pupil_of
from puzzlehall.protocol import Refusal
from puzzlehall.web.visitors import player_of, set_cookie

Handler = Callable[[HttpRequest], HttpResponse]


def chosen_language(handler: Handler) -> Handler:
    """This middleware makes no query of its own: both choices are loaded with the player."""

    def handle(request: HttpRequest) -> HttpResponse:
        before, choice = player_of(request), choice_of(request)
        pupil = pupil_of(before)
        if language := choice or (pupil and languages.if_offered(pupil.class_language)):
            translation.activate(language)
        response = handler(request)
        if player := player_of(request):
            # A choice made on the way in passes to a player who has none.
            if choice and player != before and not player.language and not _is_known(before):
                languages.choose(player, choice)
            if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
                _remember(response, "")
        return response

    return handle


def choice_of(request: HttpRequest) -> str:
    """Returns the language that the player or visitor has chosen for themself, or ""."""
    player = player_of(request)
    code = player.language if player else request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return languages.if_offered(code)


def follow_class(request: HttpRequest, klass: Class) -> None:
    """Puts a page that is meant for a class in its language, unless the reader has chosen one."""
    if not choice_of(request) and languages.if_offered(klass.language):
        translation.activate(klass.language)


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """Stores the posted "language", which is empty for automatic, and goes back to "next"."""
    code, back = request.POST.get("language", ""), request.POST.get("next", "")
    is_own = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    response = redirect(back if is_own else "home")
    try:
        if player := player_of(request):
            languages.choose(player, code)
        else:
            _remember(response, languages.checked(code))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return response


def _is_known(player: Player | None) -> bool:
    """Whoever signs in after a pupil or an account is somebody else."""
    return bool(player and not player.is_guest)


def _remember(response: HttpResponse, code: str) -> None:
    seconds = settings.SESSION_COOKIE_AGE if code else 0
    set_cookie(response, settings.LANGUAGE_COOKIE_NAME, code, seconds)
