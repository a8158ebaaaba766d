"""The words for how a set of plays went, such as a day's puzzles of one game."""

from collections.abc import Sequence

from django.http import HttpRequest

from puzzlehall.hall import plays
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import PlayView
from puzzlehall.i18n import gettext as _
from puzzlehall.web.links import link_to
from puzzlehall.web.rooms import game_room


def share_text(request: HttpRequest, played: Sequence[Play]) -> str:
    """Returns text to share about a finished set, with a link to it. It gives no answer away."""
    room, context = game_room(played[0].game), context_of(played[0])
    views = [each.view for _play, each in plays.resume_all(played) if isinstance(each, PlayView)]
    lines = [f"{room.title} · {context.title}", progress_of(played, len(played))]
    lines += [line for view in views for line in room.share_lines(view)]
    return "\n".join([*lines, link_to(request, context.url)])


def progress_of(played: Sequence[Play], size: int) -> str:
    """Says how far a player has come with a set of `size` puzzles."""
    [(last, current)] = plays.resume_all(played[-1:])
    if size == 1 and isinstance(current, PlayView):
        progress = game_room(last.game).summarise(current.view).progress
    else:
        progress = _("{solved} of {size} solved, for {points} points").format(
            solved=sum(play.status == Play.Status.WON for play in played),
            size=size,
            points=sum(play.score for play in played),
        )
    return progress if last.ranked else f"{progress} ({_('unranked')})"
