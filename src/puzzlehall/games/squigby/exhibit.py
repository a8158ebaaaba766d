"""The facts and plots that the page shows about the machine that spells "Squigby!"."""

from functools import cache
from math import log, sqrt
from typing import Any

from puzzlehall import strings
from puzzlehall.games.squigby.jobs import AuditRun
from puzzlehall.i18n import current_locale, number
from puzzlehall.strings import wording

SECONDS_EACH = 5
_SPELLINGS_A_YEAR = 365.25 * 24 * 60 * 60 / SECONDS_EACH
_PLOT_WIDTH, _PLOT_HEIGHT, _PLOT_POINTS = 240, 160, 4  # The last is the scale's half-height.


def facts() -> dict[str, Any]:
    return _facts_in(current_locale())


@cache
def _facts_in(_locale: str | None) -> dict[str, Any]:
    machine = strings.squigby()
    rarest = machine.least_likely(5)
    return {
        "count": wording.figure(machine.count()),
        "likeliest": [(text, wording.one_in(chance)) for text, chance in machine.most_likely(5)],
        "rarest": [(text, wording.one_in(chance)) for text, chance in rarest],
        "years_in_order": wording.figure(machine.count() / _SPELLINGS_A_YEAR),
        "years_by_chance": wording.figure(float(1 / rarest[0][1]) / _SPELLINGS_A_YEAR),
        "picture": machine.export("svg"),
        "script": machine.export("js"),
    }


def plots_of(runs: list[AuditRun]) -> list[dict[str, object]]:
    """Plots each arc as a dot: across by its weight, and up by how much too often it was taken."""

    def x_of(share: float) -> int:
        return round(_PLOT_WIDTH * (1 + log(max(share, 1e-4)) / log(1e4)))

    def y_of(points: float) -> int:
        return round(_PLOT_HEIGHT / 2 * (1 - points / _PLOT_POINTS))

    shares = [10 ** (step / 10) for step in range(-40, 1)]
    plots: list[dict[str, object]] = []
    for run in runs:
        reach = [(share, 300 * sqrt(share * (1 - share) / run.walks)) for share in shares]
        edge = [*reach, *((share, -points) for share, points in reversed(reach))]
        plots.append(
            {
                "walks": number(run.walks),
                "band": " ".join(f"{x_of(share)},{y_of(points)}" for share, points in edge),
                "dots": [(x_of(share), y_of(points)) for share, points in run.points],
                "furthest": number(max(abs(points) for _share, points in run.points), ".2f"),
            }
        )
    return plots
