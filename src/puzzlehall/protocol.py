"""What a game must be, in terms of JSON, for the hall to store, resume, replay and rank it.

A play is a puzzle and a list of moves, and the state is a pure function of the two. Whatever is
slow or impure (asking a judge, looking at the clock) happens once, in `admit`, and its finding
becomes part of the stored move. The hall's own games are written in types, as `rules.Rules`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from puzzlehall.refusals import Refusal

__all__ = ["UNKNOWN_MILLIS", "Board", "Game", "Json", "Outcome", "Refusal", "replay"]

Json = dict[str, Any]

UNKNOWN_MILLIS = 2**53  # longer than any play, so that no move seems to have come too soon

State = TypeVar("State")
View_co = TypeVar("View_co", covariant=True)


@dataclass(frozen=True)
class Board:
    """A leaderboard. The highest score leads, then the least time if `timed`, then the oldest."""

    key: str
    title: str
    columns: Mapping[str, str]  # a heading for each of an outcome's figures, or for "score"
    timed: bool = False
    cumulative: bool = False  # a player's scores add up, where otherwise the best one stands


@dataclass(frozen=True)
class Outcome:
    """How a play ended."""

    won: bool
    score: int
    figures: Mapping[str, int]
    board: str | None  # the board that it enters, if the play is ranked


class Game(Protocol[State, View_co]):
    """One version of one game's rules."""

    name: str
    version: int
    seeds: int  # a seed is below this
    grace: int  # seconds after a deadline in which a move is still taken

    @property
    def boards(self) -> tuple[Board, ...]:
        """The game's leaderboards."""

    def deal(self, settings: Json, seed: int) -> Json:
        """The puzzle. It is stored, so a play outlives whatever it was dealt from."""

    def identify(self, settings: Json, seed: int) -> str:
        """A short key that plays of the same puzzle share. It may give the secret away."""

    def start(self, settings: Json, puzzle: Json) -> State:
        """The state before any move."""

    def admit(self, state: State, sent: Json, millis: int) -> Json:
        """The move to store for what a player sent, `millis` into the play; or a Refusal.

        `millis` is UNKNOWN_MILLIS if the clock has been set back during the play.
        """

    def apply(self, state: State, move: Json) -> State:
        """The state after a move, or a Refusal. Pure: it leaves `state` as it was."""

    def view(self, state: State, answer: bool | None = None) -> View_co:
        """All that the player may see, as a dataclass.

        The answer is in it once the play is over, unless `answer` shows or withholds it.
        """

    def figures(self, state: State) -> Mapping[str, int]:
        """What a play that goes on has earned for good, if anything, as an outcome would say."""

    def outcome(self, state: State) -> Outcome | None:
        """How the play ended, or None while it goes on."""


def replay(game: Game[State, Any], settings: Json, puzzle: Json, moves: Iterable[Json]) -> State:
    """The state after these moves."""
    state = game.start(settings, puzzle)
    for move in moves:
        state = game.apply(state, move)
    return state
