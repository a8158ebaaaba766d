"""The views that create a class, show it, and change its settings and teachers."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.hall import languages
from puzzlehall.hall.models import Class, Player
from puzzlehall.hall.school import classes, codes, duplicates, enrolment
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.classes import access
from puzzlehall.web.classes.list_forms import ClassList
from puzzlehall.web.forms import REFUSED, whole_number
from puzzlehall.web.links import is_local, link_to
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.visitors import player_of

_SUSPECTS_SHOWN = 10


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    teacher = player_of(request)
    if not teacher or not teacher.may_teach:
        raise PermissionDenied(_("Classes are made by teachers, whom the hall's host invites."))
    try:
        return redirect(
            "classes:class", classes.create(teacher, request.POST.get("name", "")).token
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("classes:index")


@require_safe
def overview(request: HttpRequest, token: str) -> HttpResponse:
    klass = access.taught_class(request, token)
    sat = Count("attempts", filter=Q(attempts__is_trial=False))
    context = joining_context(request, klass) | {
        "pupils": enrolment.pupils_of(klass),
        "assignments": klass.assignments.annotate(sat=sat).order_by("-pk"),
        "suspects": duplicates.suspects_in(klass, access.signed_in(request))[:_SUSPECTS_SHOWN],
        "form": ClassList(),
    }
    return render(request, "classes/class.html", context)


def joining_context(request: HttpRequest, klass: Class) -> dict[str, object]:
    address = link_to(request, reverse("classes:index"))
    return {
        "klass": klass,
        "code": codes.spaced(klass.code),
        "address": address,
        "is_local": is_local(address),
    }


@require_POST
def joining(request: HttpRequest, token: str) -> HttpResponse:
    klass = access.taught_class(request, token)
    try:
        (classes.open_joining if "open" in request.POST else classes.close_joining)(klass)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("classes:live" if "live" in request.POST else "classes:class", token)


@runs_in(Queue.BULK, "POST")
def settings(request: HttpRequest, token: str) -> HttpResponse:
    klass, asked, problem = _owned_class(request, token), request.POST, ""
    try:
        if "name" in asked:
            classes.rename(klass, asked["name"])
        elif "language" in asked:
            languages.choose(klass, asked["language"])
        elif "colleague" in asked:
            classes.share(klass, asked["colleague"])
        elif "unshare" in asked:
            classes.unshare(klass, _colleague(klass, asked["unshare"]))
        elif "owner" in asked:
            classes.hand_over(klass, _colleague(klass, asked["owner"]))
            said = _("The class is now {name}'s. You teach it too, until they take you off it.")
            messages.success(request, said.format(name=klass.owner))
            return redirect("classes:class", token)
        elif "archive" in asked or "unarchive" in asked:
            (classes.archive if "archive" in asked else classes.unarchive)(klass)
            return redirect("classes:class", token)
        elif "delete" in asked:
            classes.delete(klass)
            messages.success(request, _("The class is deleted."))
            return redirect("classes:index")
        if request.method == "POST":
            return redirect(request.path)
    except Refusal as refusal:
        problem = refusal.message
    context = {"klass": klass, "teachers": klass.teachers.order_by("name"), "problem": problem}
    return render(request, "classes/settings.html", context, status=REFUSED if problem else 200)


@require_safe
def delete(request: HttpRequest, token: str) -> HttpResponse:
    """Says what deleting a class would take. Its button posts to the class's settings."""
    klass = _owned_class(request, token)
    context = {"klass": klass, "losses": classes.losses_from_deleting(klass)}
    return render(request, "classes/delete_class.html", context)


def _owned_class(request: HttpRequest, token: str) -> Class:
    if (klass := access.taught_class(request, token)).owner != request.user:
        raise PermissionDenied(_("Only the teacher who owns a class can share or delete it."))
    return klass


def _colleague(klass: Class, pk: str) -> Player:
    return get_object_or_404(klass.teachers, pk=whole_number(pk))
