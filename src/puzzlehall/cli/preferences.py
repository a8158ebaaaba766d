"""The terminal's preferences, which are saved between runs."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Self

from puzzlehall.hall import home
from puzzlehall.text import excerpt

_FILE = "terminal.json"


@dataclass
class Preferences:
    detailed: bool = True
    marks_beside: bool = False
    name: str = ""  # This is the last name that was put on a leaderboard.

    @classmethod
    def load(cls) -> Self:
        """Returns the saved preferences, or the defaults if they cannot be read."""
        try:
            saved = json.loads((home.folder() / _FILE).read_bytes())
            return cls(bool(saved["detailed"]), bool(saved["marks_beside"]), excerpt(saved["name"]))
        except (OSError, ValueError, LookupError, TypeError):
            return cls()

    def save(self) -> None:
        with suppress(OSError):
            home.replace_file(home.folder() / _FILE, json.dumps(asdict(self)))
