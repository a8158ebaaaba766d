"""The hall's rooms. A room is a folder here whose `room.py` has a `ROOM`, beside its `urls.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlehall.hall import games
from puzzlehall.protocol import Board

if TYPE_CHECKING:  # the settings import this module, before there are any models
    from puzzlehall.web.assigning import Assigning

NAMES = (*games.NAMES, "squigby")
TOPICS = ("accounts", "classes", "daily", "leaderboards", "profile", "host")


class Summary(NamedTuple):
    """A play in a list."""

    title: str
    progress: str


@dataclass(frozen=True)
class Room:
    name: str
    title: str
    tagline: str
    accent: str  # one of the design system's
    ranking: str = ""  # how its boards are ordered
    replays: bool = False  # whether anyone may watch a finished play, at its URL named "replay"
    profile: Callable[[Any], dict[str, Any]] | None = None  # for its profile.html, from a player
    summarise: Callable[[Any], Summary] | None = None  # a play, from its player's view
    squares: Callable[[Any], list[str]] = lambda _view: []  # likewise, as lines to share
    assigning: "Assigning | None" = None

    @property
    def emblem(self) -> str:
        return f"{self.name}/emblem.svg"

    @property
    def profile_template(self) -> str:
        return f"{self.name}/profile.html"

    @property
    def teaser(self) -> str:
        """The template of its part of the home page."""
        return f"{self.name}/teaser.html"


@cache
def all_rooms() -> dict[str, Room]:
    return {name: import_module(f"puzzlehall.web.{name}.room").ROOM for name in NAMES}


def boards_by_room() -> list[tuple[Room, tuple[Board, ...]]]:
    return [(all_rooms()[name], games.newest(name).boards) for name in games.NAMES]


def assigning_of(game: str) -> "Assigning":
    assigning = all_rooms()[game].assigning
    assert assigning, f"{game}'s room needs an Assigning"
    return assigning
