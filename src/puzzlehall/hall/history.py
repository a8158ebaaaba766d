"""What a player has done: totals, days, and the copy of their data that they may download."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from puzzlehall.hall import plays, plugins
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play, Player
from puzzlehall.hall.plays import PlayView
from puzzlehall.hall.school.marks import percent_of
from puzzlehall.protocol import Json
from puzzlehall.rules import as_json


class Tally(NamedTuple):
    won: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def win_rate(self) -> int:
        """The percentage of plays that were won, or 0 if there were none."""
        return percent_of(self.won / self.played) if self.played else 0


def tally_of(player: Player) -> Tally:
    return Tally(
        **player.plays.aggregate(
            won=Count("pk", filter=Q(status=Play.Status.WON)),
            lost=Count("pk", filter=Q(status=Play.Status.LOST)),
        )
    )


def tallies_by_day(player: Player, days: int) -> dict[date, Tally]:
    """Returns the wins and losses on each of the last `days` days, oldest first."""
    recent = player.plays.filter(finished_at__gte=timezone.now() - timedelta(days=days + 1))
    today, zone = timezone.localdate(), timezone.get_current_timezone()
    counts = Counter(
        (timezone.localdate(moment, zone), status)
        for moment, status in recent.values_list("finished_at", "status")
    )
    dates = (today - timedelta(days=ago) for ago in reversed(range(days)))
    return {
        day: Tally(counts[day, Play.Status.WON], counts[day, Play.Status.LOST]) for day in dates
    }


def wins_by(player: Player, game: str, figure: str) -> dict[int, int]:
    """Counts a player's wins in a game by the value of one figure, smallest value first."""
    won = player.plays.filter(game=game, status=Play.Status.WON).values_list("figures", flat=True)
    return dict(sorted(Counter(figures[figure] for figures in won).items()))


def data_of(player: Player) -> Json:
    """Returns a player's data for download, without their password or open plays' secrets."""
    exported = []
    for play, current in plays.resume_all(player.plays.order_by("started_at")):
        fields = ["game", "rules_version", "ranked", "status", "started_at", "day"]
        if play.finished_at:
            fields += ["finished_at", "seconds", "score", "figures", "details", "board"]
        if play.finished_at and context_of(play).policy().public:
            fields += ["settings", "seed", "puzzle", "puzzle_key"]
        record = {name: getattr(play, name) for name in fields}
        if isinstance(current, PlayView):
            record["moves"] = [made["move"] for made in play.moves]
            record["view"] = as_json(current.view)
        exported.append(record)
    data = {
        "format": 1,
        "name": player.name,
        "role": player.role,
        "joined_at": player.joined_at,
        "language": player.language,
    }
    for plugin in plugins.installed().values():
        data |= plugin.export(player)
    return data | {"plays": exported}
