"""The context of a daily puzzle."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from puzzlehall.hall import boards, dates, plugins
from puzzlehall.hall.contexts.base import Banner, PlayContext, Policy
from puzzlehall.hall.models import Play, Player
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board


def daily_board(game: str) -> Board:
    """Returns a game's daily board. It ranks as its first board does, one day at a time."""
    return replace(plugins.game(game).rules().boards[0], key=f"daily-{game}")


def plays_of(player: Player | None, day: date, game: str) -> list[Play]:
    """Returns the player's play of each of a game's puzzles for the day that they have begun."""
    if not player:
        return []
    # An account may also hold a guest's play of the same puzzle, which the merge left unranked.
    tried = player.plays.filter(day=day, game=game).order_by("place", "ranked", "-pk")
    return list({play.place: play for play in tried}.values())


def is_finished(played: Sequence[Play]) -> bool:
    """Returns whether the plays that `plays_of` gave are the whole day's, and none is open."""
    is_whole = bool(played) and len(played) == plugins.game(played[0].game).daily_size
    return is_whole and all(play.status != Play.Status.OPEN for play in played)


class DailyContext(PlayContext):
    field = "day"
    is_normally_ranked = True

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        assert play.day
        self.day = play.day

    @property
    def title(self) -> str:
        return _("Daily, {day}").format(day=dates.local_date(self.day, "j M Y"))

    @property
    def url(self) -> str:
        return reverse("daily:day", args=[self.day])

    def policy(self) -> Policy:
        # Once its day is over, anyone can see the answers, so a late finish cannot count.
        is_over = self.day < timezone.localdate()
        return Policy(public=is_over, counts=not is_over)

    def may_watch(self, viewer: Player | None) -> bool:
        """Returns True once the day is over, and before that only to those who have finished.

        A viewer has finished if they have begun the day's game and have no puzzle of it still open.
        """
        if super().may_watch(viewer):
            return True
        if not viewer:
            return False
        own = list(viewer.plays.filter(day=self.day, game=self.play.game).only("place", "status"))
        # A merge may leave an open play beside a finished one of the same puzzle.
        ended = {play.place for play in own if play.is_finished}
        return bool(own) and all(play.place in ended for play in own)

    def banner(self, policy: Policy, *, is_over: bool) -> Banner:
        play, size = self.play, plugins.game(self.play.game).daily_size
        is_last, notes = play.place + 1 == size, []
        if size > 1:
            notes.append(_("{place} of {size}").format(place=play.place + 1, size=size))
        if not is_over and not policy.counts:
            notes.append(_("its day is over, so it is unranked"))
        elif not is_over and play.ranked:
            notes.append(_("the day ends at midnight"))
        played = plays_of(play.player, self.day, play.game) if is_over and is_last else []
        return Banner(
            title=self.title,
            url=self.url,
            back=_("See the day's boards"),
            note=" · ".join(notes),
            next_url="" if is_last else reverse("daily:play", args=[self.day, play.game]),
            shared=played if is_finished(played) else (),
        )

    def placing(self, board_key: str) -> boards.Placing:
        return boards.Placing(daily_board(self.play.game), (self.day.isoformat(),))

    def rival_plays(self) -> Q:
        """Matches only this day's plays, so having met the puzzle elsewhere does not matter."""
        return Q(day=self.day)

    def is_rival(self, other: Play) -> bool:
        return other.day == self.day

    def is_disposable(self) -> bool:
        return self.play.status == Play.Status.OPEN and not self.play.move_count
