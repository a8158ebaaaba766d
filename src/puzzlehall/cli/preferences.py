"""What the terminal remembers between runs."""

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
    name: str = ""  # the last one put on a leaderboard

    @classmethod
    def load(cls) -> Self:
        """The saved preferences, or the defaults: they are not worth stopping a game for."""
        try:
            saved = json.loads((home.folder() / _FILE).read_bytes())
            return cls(bool(saved["detailed"]), bool(saved["marks_beside"]), excerpt(saved["name"]))
        except (OSError, ValueError, LookupError, TypeError):
            return cls()

    def save(self) -> None:
        with suppress(OSError):
            home.replace_file(home.folder() / _FILE, json.dumps(asdict(self)))
