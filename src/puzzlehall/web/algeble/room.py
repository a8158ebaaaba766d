from typing import Any

from puzzlehall.algeble import wording
from puzzlehall.hall import history
from puzzlehall.hall.models import Player
from puzzlehall.i18n import gettext as _
from puzzlehall.web.algeble.assigning import AlgebleAssigning
from puzzlehall.web.algeble.tiles import squares_of
from puzzlehall.web.rooms import Room, Summary


def _part_of_profile(player: Player) -> dict[str, Any]:
    wins = history.wins_by(player, "algeble", "rounds")
    return {"wins": wins.items(), "most": max(wins.values())} if wins else {}


ROOM = Room(
    name="algeble",
    title="Algeble",
    tagline=_("Deduce the result of a hidden expression, one clue at a time."),
    accent="violet",
    ranking=_("Fewest guesses lead, then fewest rounds, then least time."),
    profile=_part_of_profile,
    squares=squares_of,
    assigning=AlgebleAssigning(),
    summarise=lambda view: Summary(wording.title_of(view.settings), wording.progress_of(view)),
)
