"""What the home page shows to whoever is there.

A whole school may open it at once, so a pupil's queries are all precompiled, and their number does
not depend on how much work or how many classes the pupil has.
"""

import math
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from puzzlehall.hall import plays
from puzzlehall.hall.models import Assignment, LiveGame, Play, Player, Pupil, pupil_of
from puzzlehall.hall.prepared import Listing, Values
from puzzlehall.hall.school import assignments, gradebook
from puzzlehall.hall.school.grades import Status
from puzzlehall.hall.streaks import Streak, streaks_of
from puzzlehall.web.listings import listings_of
from puzzlehall.web.rooms import Reminder, Room, TemplateContext, all_rooms, daily_rooms

_LISTED = 3  # More would push the games themselves off a phone's screen.
_LATEST_DAILIES = 50  # This is more than a day has, even after a guest's were brought along.

_open_plays_of = Listing(plays.open_plays(), "player", most=_LISTED)
_DAILIES = Play.objects.filter(day__isnull=False).order_by("-day")
_dailies_of = Values(
    _DAILIES.values_list("day", "game", "place", "status"), "player", most=_LATEST_DAILIES
)
_SET = Assignment.objects.filter(is_draft=False, is_released=False, klass__is_archived=False)
_work_in_classes_of = Listing(
    _SET.order_by("-opens_at"), "klass__enrolments__pupil", most=assignments.LISTED
)
_LIVE = LiveGame.objects.filter(pin__isnull=False).order_by("-pk")
_live_in_classes_of = Listing(_LIVE, "klass__enrolments__pupil", most=_LISTED)


class DailyTile(NamedTuple):
    room: Room
    is_begun: bool
    is_finished: bool
    streak: Streak


def context_for(player: Player | None) -> TemplateContext:
    context: dict[str, object] = {"today": timezone.localdate(), "dailies": _daily_tiles(player)}
    if not player:
        return context
    context["left"] = listings_of(_open_plays_of(player.pk))
    if pupil := pupil_of(player):
        return {**context, **_class_work(pupil)}
    if player.may_teach:
        taught = player.classes.filter(is_archived=False).annotate(size=Count("enrolments"))
        context["classes"] = taught.order_by("name")
    return context | {"reminders": _reminders(player)}


def _daily_tiles(player: Player | None) -> list[DailyTile]:
    today, streaks = timezone.localdate(), streaks_of(player)
    begun, ended = set(), defaultdict(set)
    for day, game, place, status in _dailies_of(player.pk) if player else ():
        if day == today:
            begun.add(game)
            if status != Play.Status.OPEN:
                ended[game].add(place)
    tiles = [
        DailyTile(room, game in begun, len(ended[game]) == room.daily_size, streaks[game])
        for game, room in daily_rooms().items()
    ]
    # A phone shows only the first few, so the player's own come first.
    return sorted(tiles, key=lambda tile: not (tile.is_begun or tile.streak.days))


def _reminders(player: Player) -> list[tuple[Room, Reminder]]:
    played = set(player.plays.order_by().values_list("game", flat=True).distinct())
    rooms = (room for name, room in all_rooms().items() if name in played)
    return [(room, each) for room in rooms for each in room.reminders(player)]


def _class_work(pupil: Pupil) -> TemplateContext:
    """Returns the live games that are on, and the work that waits, with the soonest due first."""
    opened = [each for each in _work_in_classes_of(pupil.pk) if each.phase == "open"]
    grades = gradebook.grades_of(pupil, opened) if opened else []
    waiting = [
        (work, grade)
        for work, grade in zip(opened, grades, strict=True)
        if grade.status not in (Status.NOT_SET, Status.DONE, Status.EXCUSED)
    ]
    waiting.sort(key=lambda each: _due(each[0]))
    return {
        "live_games": _live_in_classes_of(pupil.pk),
        "work": waiting[:_LISTED],
        "more_work": len(waiting[_LISTED:]),
    }


def _due(work: Assignment) -> float:
    due = work.due_at or work.closes_at
    return due.timestamp() if due else math.inf
