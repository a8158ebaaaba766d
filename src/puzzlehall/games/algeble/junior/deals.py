"""Deals games of Junior from a list."""

from collections.abc import Sequence

from puzzlehall import chance
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.hall.plugins import Deal


def listed_deal(settings: JuniorSettings, secrets: Sequence[str]) -> Deal[JuniorSettings]:
    from puzzlehall.algeble.junior.puzzles import from_list  # NumPy is slow to load.

    return Deal(*from_list(settings, secrets, chance.new_seed()))
