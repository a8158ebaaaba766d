"""The geometry of the chart of recent days."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from puzzlehall.hall.history import Tally

HEIGHT = 120


class Bar(NamedTuple):
    """One day's bar, with losses stacked on wins. `x` is a percentage of the chart's width."""

    day: date
    tally: Tally
    x: str
    won_top: int
    won_height: int
    lost_top: int
    lost_height: int


class Chart(NamedTuple):
    bars: list[Bar]
    width: str  # This is one bar's width, as a percentage.
    most: int  # This many games in a day reach the top of the scale.


def chart_of(tallies: Mapping[date, Tally]) -> Chart:
    most = max(4, *(tally.played for tally in tallies.values()))
    step = 100 / len(tallies)
    bars = []
    for place, (day, tally) in enumerate(tallies.items()):
        won, played = (-(-HEIGHT * count // most) for count in (tally.won, tally.played))
        x = f"{(place + 0.15) * step:.2f}%"
        bars.append(Bar(day, tally, x, HEIGHT - won, won, HEIGHT - played, played - won))
    return Chart(bars, f"{0.7 * step:.2f}%", most)
