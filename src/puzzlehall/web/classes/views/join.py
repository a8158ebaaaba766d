"""Signing in with a class code or a card. Only a POST checks a code, and that is rate-limited."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from puzzlehall.hall import limits
from puzzlehall.hall.models import Class, Pupil, pupil_of
from puzzlehall.hall.names import are_alike
from puzzlehall.hall.school import codes, enrolment
from puzzlehall.protocol import Refusal
from puzzlehall.web import languages, visitors
from puzzlehall.web.forms import REFUSED

_SCHOOL_DAY = 12 * 60 * 60  # A shared computer then signs a pupil out overnight.


def join(request: HttpRequest, code: str = "") -> HttpResponse:
    typed, name = request.POST.get("code", code)[:200], request.POST.get("name", "")[:200]
    own, linked_size = pupil_of(visitors.player_of(request)), len(codes.read_code(code))
    context = {
        "typed": typed,
        "name": name or (own.real_name if own else ""),
        "asks_name": linked_size == codes.CLASS_SIZE,
        "is_linked": bool(code),
        "is_personal": linked_size == codes.CARD_SIZE and request.method != "POST",
    }
    if request.method != "POST":
        return render(request, "classes/join.html", context)
    try:
        found = _find_by_code(request, codes.read_code(typed))
        if isinstance(found, Pupil):
            enrolment.record_sign_in_by_card(found)
            return _sign_in(request, found)
        is_own_name = own and are_alike(name, own.real_name)
        if own and (is_own_name or (found.pk in own.class_pks and not name)):
            enrolment.add_pupils([own], found)
            return redirect("classes:index")
        languages.follow_class(request, found)
        context |= {"asks_name": True, "klass": found}
        if "name" not in request.POST:
            return render(request, "classes/join.html", context)
        pupil = enrolment.join(found, name)
        response = _sign_in(request, pupil)
        # A pupil who was not on the class list has no printed card.
        request.session["shows_card"] = not pupil.by_name
        return response
    except Refusal as refusal:
        status = 429 if isinstance(refusal, limits.TooMany) else REFUSED
        return render(request, "classes/join.html", context | {"problem": refusal}, status=status)


def _find_by_code(request: HttpRequest, code: str) -> Class | Pupil:
    with limits.on_failure(
        (limits.WRONG_CODES_IN_A_BROWSER, request.META.get("CSRF_COOKIE", "")),
        (limits.WRONG_CODES_AT_AN_ADDRESS, visitors.address_of(request)),
    ):
        return enrolment.find_by_code(code)


def _sign_in(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    auth.login(request, pupil.player)
    request.session.set_expiry(_SCHOOL_DAY)
    return redirect("classes:index")
