"""The page of the coach's review."""

import math
from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from puzzlehall import i18n
from puzzlehall.algeble import coach, wording
from puzzlehall.games.algeble import coaching, tiles
from puzzlehall.hall import plays
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.workers import Busy

_LEFT, _WIDTH, _TOP, _HEIGHT = 84, 266, 8, 160  # This is the box of the chart's plot.


@require_safe
def review(request: HttpRequest, token: str, game: str) -> HttpResponse:
    record = visitors.get_own_play_or_404(request, game, token)
    try:
        found = coaching.review(record)
    except Busy:
        response = render(request, "algeble/waiting.html", status=202)
        response.headers["Refresh"] = "3"
        return response
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(f"{game}:play", token)
    view = plays.resume(record).view
    context = {
        "token": token,
        "title": wording.title_of(view.settings),
        "review": found,
        "verdict": coaching.verdict_on(found, view),
        "secret": tiles.secret_of(view),
        "rounds": list(zip(map(tiles.row_of, view.clues), found.rounds, strict=True)),
        "chart": _chart_of(found),
        "explanation": coach.SCORES_EXPLAINED,
    }
    return render(request, [f"{game}/review.html", "algeble/review.html"], context)


def _chart_of(review: coach.Review) -> dict[str, object]:
    """Plots the secrets and results left after each round, on a scale of powers of ten."""
    steps, top = max(len(review.rounds), 1), math.log10(review.secrets)

    def x(number: int) -> str:
        return f"{_LEFT + _WIDTH * number / steps:.1f}"

    def y(count: int) -> str:
        return f"{_TOP + _HEIGHT * (1 - math.log10(count) / top):.1f}"

    def points(counts: Sequence[int]) -> list[tuple[str, str]]:
        return [(x(number), y(count)) for number, count in enumerate(counts)]

    return {
        "secrets": points([review.secrets, *(each.secrets for each in review.rounds)]),
        "results": points([review.results, *(each.results for each in review.rounds)]),
        "levels": [(i18n.number(10**power), y(10**power)) for power in range(0, int(top) + 1, 2)],
        "rounds": [(number, x(number)) for number in range(0, steps + 1, -(-steps // 8))],
        "certain": review.certain_at and x(review.certain_at),
    }
