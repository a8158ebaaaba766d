"""What the home page says of the courses that a learner has begun."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils import timezone

from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.games.learn import learners
from puzzlehall.hall.models import Player
from puzzlehall.i18n import gettext as _
from puzzlehall.web.rooms import Reminder


def reminders_for(player: Player) -> Iterator[Reminder]:
    for track in TRACKS.values():
        progress = learners.progress_of(player, track.name)
        url = reverse("learn:next", args=[track.name])
        # An exercise that was left open is already listed, among the open plays.
        if progress.goes and progress.goes[-1].is_finished and progress.current:
            number = progress.lessons.index(progress.current) + 1
            note = _("Lesson {number} of {size}").format(number=number, size=len(progress.lessons))
            yield Reminder(track.title, note, _("Go on"), url, {})
        if due := len(progress.reviews(timezone.now())):
            yield Reminder.of_reviews(track.title, due, url, {"step": "review"})
