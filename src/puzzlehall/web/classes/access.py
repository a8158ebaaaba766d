"""Access checks for the class pages. Anyone without access gets a 404."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from puzzlehall.hall.models import Assignment, Attempt, Class, Player, pupil_of
from puzzlehall.hall.prepared import Lookup
from puzzlehall.hall.school import assignments
from puzzlehall.web.queues import give_priority
from puzzlehall.web.visitors import player_of

_assignment_with = Lookup(Assignment.objects.all(), "token")


def signed_in(request: HttpRequest) -> Player:
    if not (player := player_of(request)):
        raise Http404
    return player


def taught_class(request: HttpRequest, token: str) -> Class:
    klass = get_object_or_404(signed_in(request).classes, token=token)
    give_priority()
    return klass


def taught_assignment(request: HttpRequest, token: str) -> Assignment:
    taught = Assignment.objects.filter(klass__teachers=signed_in(request))
    assignment = get_object_or_404(taught.select_related("klass"), token=token)
    give_priority()
    return assignment


def own_work(request: HttpRequest, token: str) -> tuple[Assignment, Attempt | None]:
    """Returns an assignment and the visitor's attempt at it, if any, or raises Http404.

    It must be set for their class, or attempted by them, or be a trial by one of its teachers.
    """
    player = signed_in(request)
    if not (assignment := _assignment_with(token)):
        raise Http404
    attempt, pupil = assignments.attempt_of(player, assignment), pupil_of(player)
    if attempt and attempt.is_trial:
        taught_assignment(request, token)
    elif not attempt and (
        not pupil or pupil.klass_id != assignment.klass_id or assignment.is_draft
    ):
        raise Http404
    give_priority()
    return assignment, attempt
