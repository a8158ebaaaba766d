from typing import Any

from puzzlehall.divisor.progress import ACHIEVEMENTS, LOOKS
from puzzlehall.divisor.world import factors_of
from puzzlehall.hall import journeys
from puzzlehall.hall.models import Player
from puzzlehall.i18n import gettext as _
from puzzlehall.web.divisor.assigning import DivisorAssigning
from puzzlehall.web.divisor.wording import summary_of
from puzzlehall.web.rooms import Room


def _part_of_profile(player: Player) -> dict[str, Any]:
    progress, owned = journeys.progress(player), journeys.looks_of(player)
    if not progress.total and not progress.mistakes:
        return {}
    return {
        "achievements": [(each, each.is_met(progress)) for each in ACHIEVEMENTS],
        "credits": journeys.credits_left(player),
        "looks": [(name, *look, name in owned, name == owned[0]) for name, look in LOOKS.items()],
        "mistakes": [
            (number, factors_of(number), sorted(progress.mistakes[number].items()))
            for number in progress.weak_numbers
        ],
    }


ROOM = Room(
    name="divisor",
    title="LuckyDivisor",
    tagline=_("Catch the prime factors of your number before the clock runs out."),
    accent="amber",
    ranking=_("The server replays each game to find its score."),
    replays=True,
    profile=_part_of_profile,
    assigning=DivisorAssigning(),
    summarise=summary_of,
)
