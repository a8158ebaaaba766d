"""The host's nine lists of equations, which are files in the data folder."""

import os
from pathlib import Path

from puzzlehall.hall import home

SLOTS = range(1, 10)


def slot_file(slot: int) -> Path:
    return home.folder() / home.LISTS_FOLDER / f"{slot}.txt"


def filled_slots() -> list[int]:
    return [slot for slot in SLOTS if os.path.exists(slot_file(slot))]  # noqa: PTH110 (never raises)
