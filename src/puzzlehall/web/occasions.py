"""The set that a puzzle belongs to, as a game's pages show it."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from puzzlehall.hall import daily, games, plays, set_aside
from puzzlehall.hall.models import Attempt, Play
from puzzlehall.hall.plays import Sitting
from puzzlehall.hall.school import assignments
from puzzlehall.hall.terms import is_past, terms_of
from puzzlehall.web.links import link_to
from puzzlehall.web.rooms import all_rooms


@dataclass(frozen=True)
class Occasion:
    title: str
    url: str
    back: str  # the words on a button that leads there
    note: str
    next_url: str = ""  # a post to it starts the next puzzle
    share: str = ""
    remark: str = ""  # for its ending
    assignment: str = ""  # its token, for the countdown
    seconds_left: float | None = None


def title_of(play: Play) -> str:
    if play.attempt:
        return play.attempt.assignment.title
    return _title_of_day(play.day) if play.day else ""


def seconds_until(deadline: datetime | None) -> float | None:
    return max(0, (deadline - timezone.now()).total_seconds()) if deadline else None


def when_time_is_up(play: Play) -> HttpResponse | None:
    """Where the player of an unfinished play goes, if it can take no more moves."""
    if not play.attempt or play.status in plays.FINISHED:
        return None
    is_retried = (
        play.status == Play.Status.SET_ASIDE
        and not set_aside.reopenable().filter(pk=play.pk).exists()
    )
    if is_retried or is_past(terms_of(play).deadline, games.newest(play.game).grace):
        return redirect("classes:work", play.attempt.assignment.token)
    return None


def occasion_of(request: HttpRequest, play: Play, sitting: Sitting[Any]) -> Occasion | None:
    if play.attempt:
        return _in_assignment(play, play.attempt, sitting)
    return _on_day(request, play, play.day, sitting) if play.day else None


def _in_assignment(play: Play, attempt: Attempt, sitting: Sitting[Any]) -> Occasion:
    token, is_late = attempt.assignment.token, is_past(sitting.terms.deadline)
    place = assignments.next_place(attempt, play.place) if sitting.outcome and not is_late else None
    return Occasion(
        title=title_of(play),
        url=reverse("classes:work", args=[token]),
        back=_("See how it went"),
        note=_("puzzle {number}").format(number=play.place + 1),
        next_url="" if place is None else reverse("classes:play", args=[token, place]),
        assignment="" if is_late and sitting.outcome else token,
        seconds_left=seconds_until(sitting.terms.deadline),
    )


def _on_day(request: HttpRequest, play: Play, day: date, sitting: Sitting[Any]) -> Occasion:
    size, is_last = daily.MENUS[play.game].size, play.place + 1 == daily.MENUS[play.game].size
    notes = [_place_of(play, size)] if size > 1 else []
    if not sitting.outcome and sitting.ranked:
        notes.append(_("the day ends at midnight"))
    elif not sitting.outcome and not sitting.terms.counts:
        notes.append(_("its day is over, so it is unranked"))
    played = daily.plays_of(play.player, day, play.game) if sitting.outcome and is_last else []
    remark = (
        _("It is unranked.") if sitting.terms.counts else _("It is unranked, and its day is over.")
    )
    return Occasion(
        title=title_of(play),
        url=reverse("daily:day", args=[day]),
        back=_("See the day's boards"),
        note=" · ".join(notes),
        next_url="" if is_last else reverse("daily:play", args=[day, play.game]),
        share=share_of(request, played) if daily.is_finished(played) else "",
        remark="" if sitting.ranked else remark,
    )


def share_of(request: HttpRequest, played: list[Play]) -> str:
    """How a game's daily puzzles went, with nothing that gives them away."""
    room, day = all_rooms()[played[0].game], played[0].day
    views = [each.view for _play, each in plays.resume_all(played) if isinstance(each, Sitting)]
    assert day
    lines = [f"{room.title} · {_title_of_day(day)}", progress_of(played)]
    lines += [line for view in views for line in room.squares(view)]
    return "\n".join([*lines, link_to(request, reverse("daily:day", args=[day]))])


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
