"""The context of a play in a live game: a race, or an answer whose round has been revealed."""

import math
from datetime import datetime, timedelta

from django.urls import reverse

from puzzlehall.hall import plugins
from puzzlehall.hall.contexts.base import Banner, PlayContext, Policy
from puzzlehall.hall.live import clock, games, races
from puzzlehall.hall.models import LiveGame, Play, Player
from puzzlehall.hall.school.deadlines import is_past
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Outcome


class LiveContext(PlayContext):
    field = "live_id"
    is_set_work = True

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        assert play.live
        self.game = play.live

    @property
    def title(self) -> str:
        return games.title_of(self.game)

    @property
    def url(self) -> str:
        return reverse("live:player", args=[self.game.token])

    def policy(self) -> Policy:
        return Policy(
            hints=False, public=False, answer=self._is_revealed, deadline=self._deadline()
        )

    def is_closed(self) -> bool:
        play = self.play
        return not play.is_finished and is_past(self._deadline(), plugins.rules_of(play).grace)

    def may_watch(self, viewer: Player | None) -> bool:
        return viewer == self.play.player

    def banner(self, policy: Policy, *, is_over: bool) -> Banner:
        strip = reverse("live:strip", args=[self.game.token, self.play.place])
        race_url = "" if self._is_revealed else strip
        return Banner(self.title, self.url, _("Back to the room"), "", race_url=race_url)

    def moved(self) -> None:
        games.announce_progress(self.game.pk)

    def finish(self, outcome: Outcome) -> None:
        races.note_finish(self.game, self.play)

    @property
    def _is_revealed(self) -> bool:
        return self.game.place > self.play.place or bool(self.game.reveal) or self.game.is_over

    def _deadline(self) -> datetime | None:
        game = self.game
        if self._is_revealed:
            return self.play.started_at - timedelta(days=1)  # This is beyond any game's grace.
        if game.phase != LiveGame.Phase.ASKING:
            return game.closed_at
        allowed = clock.seconds_allowed(game, clock.extra_percent_of(self.play.player))
        if game.paused_at or not game.opened_at or allowed == math.inf:
            return None
        return game.opened_at + timedelta(seconds=allowed + clock.GRACE_SECONDS)
