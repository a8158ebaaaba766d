"""What the ending of any game says: why it is not on a board, and how others did at its puzzle."""

from django.http import HttpRequest
from django.urls import reverse

from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play
from puzzlehall.i18n import gettext as _
from puzzlehall.web.challenges.standings import standings_at
from puzzlehall.web.links import link_to
from puzzlehall.web.rooms import TemplateContext, game_room


def ending_context(request: HttpRequest, play: Play) -> TemplateContext:
    """Returns what a finished play's page needs for the templates that all games share.

    `unranked_note` is a sentence or "". `standings` is for challenges/standings.html, once there is
    somebody to compare with. `again` is for challenges/again.html, after a challenge.
    `challenge_link` is for sharing.
    """
    room, context = game_room(play.game), context_of(play)
    if context.is_set_work or not room.rules(play.rules_version).boards:
        return {}
    # Entering a board may have changed these.
    play.refresh_from_db(fields=["ranked", "unranked_by"])
    ending: dict[str, object] = {"unranked_note": _unranked_note(play)}
    if context.is_free:
        is_challenge = play.unranked_by == Play.UnrankedBy.CHALLENGE
        standings = standings_at(play, has_replays=room.has_replays)
        if is_challenge or len(standings.attempts) > 1:
            ending["standings"] = standings
        if room.has_challenges:
            ending["again"] = is_challenge and play.token
            ending["challenge_link"] = link_to(
                request, reverse("challenges:challenge", args=[play.token])
            )
    return ending


def _unranked_note(play: Play) -> str:
    is_daily = context_of(play).is_normally_ranked
    if play.ranked:
        is_missed = is_daily and play.status == Play.Status.LOST
        return _("Only a win goes on the day's board, and adds to your streak.") * is_missed
    causes = {
        "challenge": _("This game is unranked, because its puzzle came from a link or a gameseed."),
        "hint": _("This game is unranked, because you took a hint."),
        "late": _("This game is unranked, because its day was over."),
        "repeat": _("This game is unranked, because you had already had a go at this puzzle."),
    }
    if is_daily:
        cause = causes.get(play.unranked_by, _("This game is unranked."))
        return f"{cause} {_('So it does not add to your streak.')}"
    return causes.get(play.unranked_by) or str(game_room(play.game).unranked_note)
