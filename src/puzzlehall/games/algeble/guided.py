"""Starts the parts of the guided first game, and recognises them among stored plays."""

from puzzlehall.algeble.guide import PARTS, Part
from puzzlehall.hall import plays
from puzzlehall.hall.models import Play, Player
from puzzlehall.rules import as_json


def start(player: Player, part: Part) -> Play:
    """The guide gives entries, so the play counts as coached."""
    return plays.start(
        player, part.game, part.settings, ranked=False, seed=part.seed, is_coached=True
    )


def part_of(play: Play) -> Part | None:
    """Returns the part that a play is, unless it was reached in another way, as by a gameseed."""
    for part in PARTS:
        is_same = (play.game, play.seed) == (part.game, part.seed)
        if is_same and play.is_coached and play.settings == as_json(part.settings):
            return part
    return None
