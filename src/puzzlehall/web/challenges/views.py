from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from puzzlehall.hall import challenges, plays
from puzzlehall.hall.models import Play
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.challenges.standings import standings_at
from puzzlehall.web.rooms import game_rooms


def challenge(request: HttpRequest, token: str) -> HttpResponse:
    """Offers the puzzle of a finished play to anyone who has that play's token."""
    rooms = {name: room for name, room in game_rooms().items() if room.has_challenges}
    play = get_object_or_404(Play, token=token, status__in=Play.FINISHED, game__in=rooms)
    try:
        current = plays.resume(play)
    except Refusal:
        raise Http404 from None
    if not current.policy.public:
        raise PermissionDenied(_("This game cannot be played again yet."))
    if request.method == "POST":
        begun = challenges.start_or_resume(visitors.get_or_create_player(request), play)
        return redirect(f"{play.game}:play", begun.token)
    room = rooms[play.game]
    context = {
        "room": room,
        "title": room.summarise(current.view).title,
        "standings": standings_at(play, has_replays=room.has_replays),
    }
    return render(request, "challenges/challenge.html", context)
