"""How common each symbol is. The lists are in common/."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from pathlib import Path


class Rarity(IntEnum):
    EVERYDAY = 0
    FAMILIAR = 1
    RARE = 2


def rarity_of(track: str, titles: Iterable[str]) -> Rarity:
    """Returns the rarity of the rarest of these symbols."""
    listed = _listed(track)
    return max((listed.get(title, Rarity.RARE) for title in titles), default=Rarity.EVERYDAY)


@cache
def _listed(track: str) -> dict[str, Rarity]:
    text = (Path(__file__).parent / "common" / f"{track}.txt").read_text(encoding="utf-8")
    _heading, *sections = re.split(r"(?m)^\[(\w+)\]$", text)
    return {
        title: Rarity[name.upper()]
        for name, titles in zip(sections[::2], sections[1::2], strict=True)
        for title in titles.split()
    }
