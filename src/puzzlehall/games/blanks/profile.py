"""The game's part of the profile: points over time, and progress by category."""

from datetime import timedelta

from django.utils import timezone

from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.games.blanks import exercises
from puzzlehall.hall.models import Player

_WIDTH, _HEIGHT, _FEWEST_DAYS = 100, 120, 7


def part_of_profile(player: Player) -> dict[str, object]:
    if not (totals := exercises.points_by_day(player)):
        return {}
    today, points = timezone.localdate(), max(totals.values())
    first = min(min(totals), today - timedelta(days=_FEWEST_DAYS - 1))
    step, line = _WIDTH / ((today - first).days + 1), f"M0 {_HEIGHT}"
    for day, total in totals.items():
        x = (day - first).days * step
        line += f"H{x:.2f}L{x + step:.2f} {_HEIGHT * (1 - total / points):.1f}"
    return {
        "points": points,
        "totals": totals.items(),
        "first": first,
        "line": f"{line}H{_WIDTH}",
        "tracks": [
            (track, [each for each in exercises.progress(player, name).items() if each[1][0]])
            for name, track in TRACKS.items()
        ],
    }
