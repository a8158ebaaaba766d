"""The set that a puzzle belongs to, as a game's pages show it."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import formats
from django.utils.translation import gettext as _

from puzzlehall.hall import daily, plays
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import Sitting
from puzzlehall.web.rooms import all_rooms


@dataclass(frozen=True)
class Occasion:
    title: str
    url: str
    back: str  # the words on a button that leads there
    note: str
    next_url: str = ""  # a post to it starts the next puzzle
    share: str = ""


def title_of(play: Play) -> str:
    return _title_of_day(play.day) if play.day else ""


def occasion_of(request: HttpRequest, play: Play, sitting: Sitting[Any]) -> Occasion | None:
    if not play.day:
        return None
    size, is_last = daily.MENUS[play.game].size, play.place + 1 == daily.MENUS[play.game].size
    notes = [_place_of(play, size)] if size > 1 else []
    if not sitting.outcome and sitting.ranked:
        notes.append(_("ends at midnight"))
    elif not sitting.outcome and not sitting.terms.counts:
        notes.append(_("its day is over, so it is unranked"))
    is_over = sitting.outcome and is_last
    return Occasion(
        title=title_of(play),
        url=reverse("daily:day", args=[play.day]),
        back=_("See the day's boards"),
        note=" · ".join(notes),
        next_url="" if is_last else reverse("daily:play", args=[play.day, play.game]),
        share=share_of(request, daily.plays_of(play.player, play.day, play.game))
        if is_over
        else "",
    )


def share_of(request: HttpRequest, played: list[Play]) -> str:
    """How a game's daily puzzles went, with nothing that gives them away."""
    room, day = all_rooms()[played[0].game], played[0].day
    views = [each.view for _play, each in plays.resume_all(played) if isinstance(each, Sitting)]
    assert day
    lines = [f"{room.title} · {_title_of_day(day)}", progress_of(played)]
    lines += [line for view in views for line in room.squares(view)]
    return "\n".join([*lines, request.build_absolute_uri(reverse("daily:day", args=[day]))])


def progress_of(played: list[Play]) -> str:
    """How far a player has come with a game's daily puzzles."""
    room, size = all_rooms()[played[0].game], daily.MENUS[played[0].game].size
    [(_play, sitting)] = plays.resume_all(played[-1:])
    if size == 1 and room.summarise and isinstance(sitting, Sitting):
        progress = room.summarise(sitting.view).progress
    else:
        progress = _("{solved} of {size} solved, for {points} points").format(
            solved=sum(play.status == Play.Status.WON for play in played),
            size=size,
            points=sum(play.score for play in played),
        )
    return progress if played[-1].ranked else f"{progress} ({_('unranked')})"


def _title_of_day(day: date) -> str:
    return _("Daily, {day}").format(day=formats.date_format(day, "j M Y"))


def _place_of(play: Play, size: int) -> str:
    return _("{place} of {size}").format(place=play.place + 1, size=size)
