"""What a class's projector shows, and its feed. It is projected, so it has no real names."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from puzzlehall.hall import presence
from puzzlehall.hall.models import Assignment, Class, Player
from puzzlehall.hall.notifications import progress_of
from puzzlehall.hall.prepared import Values
from puzzlehall.hall.school import assignments
from puzzlehall.hall.school.announcements import channel_of
from puzzlehall.hall.school.marks import Mark
from puzzlehall.hall.school.standings import Standing, pupils_in, standings_of
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import pgettext
from puzzlehall.web.classes import tables
from puzzlehall.web.classes.feeds import class_with, stamp_of
from puzzlehall.web.feeds import Feed, Update

# Time runs out, work opens and a dead server's pupils lapse, all without a notification.
_STALE_SECONDS = 5
# Each of these styles fits up to so many pupils on the screen.
_DENSITIES = (16, "roomy"), (42, "crowded"), (math.inf, "crowded packed")
_teachers_of = Values(Class.teachers.through.objects.values_list("player"), "class_id")


@dataclass(frozen=True)
class ProjectorFeed(Feed):
    """Gives a class's teachers the standings as "html", and a stamp for the rest of the page."""

    class_pk: int
    assignment_pk: int | None  # With None, it follows the class's current work.

    slow_seconds = 2.5  # A busy class always has news, and a school has many projectors.

    @property
    def channels(self) -> Sequence[str]:
        return [channel_of(self.class_pk)]

    @property
    def slow_channels(self) -> Sequence[str]:
        return [progress_of(channel_of(self.class_pk))]

    def update_for(self, players: Collection[int]) -> Update:
        teachers = {pk for (pk,) in _teachers_of(self.class_pk)}.intersection(players)
        if not teachers or not (klass := class_with(self.class_pk)):
            return Update({})
        chosen = self.assignment_pk and klass.assignments.filter(pk=self.assignment_pk).first()
        context = standings_context(klass, chosen or assignments.current_in(klass))
        html = render_to_string("classes/standings.html", context)
        message = {"stamp": joining_stamp(klass), "html": html}
        return Update(dict.fromkeys(teachers, message), _STALE_SECONDS)


def joining_stamp(klass: Class) -> str:
    return stamp_of(klass.is_joinable and klass.code)


def standings_context(klass: Class, assignment: Assignment | None) -> dict[str, object]:
    here, pupils = presence.players_on(channel_of(klass.pk)), pupils_in(klass, assignment)
    if assignment:
        standings = standings_of(assignment, pupils)
    else:
        arrived = sorted((each.player for each in pupils if each.player.last_login), key=_arrival)
        standings = [Standing(player, "", ()) for player in arrived]
    places = enumerate(standings, start=1)
    return {
        "klass": klass,
        "assignment": assignment,
        "rows": [_row_of(each, place, each.player.pk in here) for place, each in places],
        "density": next(name for most, name in _DENSITIES if len(standings) <= most),
        "here": sum(each.pk in here for each in pupils),
        "size": len(pupils),
    }


def _arrival(player: Player) -> datetime:
    assert player.last_login
    return player.last_login


def _row_of(standing: Standing, place: int, is_here: bool) -> dict[str, object]:
    """Returns a pupil's row. A template would take several times as long over so many cells."""
    where = str(tables.STAGES.get(standing.stage, ""))
    if standing.stage == "playing":
        where = _("on puzzle {n}").format(n=standing.at)
    html = format_html(
        '<li{away}><span class="rank rank-{rank}">{rank}</span><strong>{name}</strong> '
        "<small>{where}</small>{absence}{steps}</li>",
        away=SafeString("" if is_here else ' class="away"'),
        rank=place if standing.percent else "",
        name=standing.player.public_name,
        where=where,
        absence="" if is_here else format_html(" <em>{}</em>", pgettext("not connected", "away")),
        steps=_steps_of(tuple(standing.marks), standing.percent) if standing.marks else "",
    )
    return {"player": standing.player, "percent": standing.percent, "where": where, "html": html}


@lru_cache(2048)
def _steps_of(marks: tuple[Mark | None, ...], percent: int) -> SafeString:
    verdicts = ((each.style, each.sign) for each in map(tables.verdict_for, marks))
    cells = format_html_join("", '<b class="cell {}">{}</b>', verdicts)
    return format_html('<span class="steps" role="img" aria-label="{}%">{}</span>', percent, cells)
