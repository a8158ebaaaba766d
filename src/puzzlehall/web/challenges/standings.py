"""How everyone did at one puzzle, as challenges/standings.html shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlehall.hall import challenges, plugins
from puzzlehall.hall.models import Play
from puzzlehall.protocol import Board


class Attempt(NamedTuple):
    play: Play
    figures: list[tuple[str, int]]  # Each has its heading. There are none for a loss.
    has_had_hint: bool


class Standings(NamedTuple):
    board: Board
    attempts: list[Attempt]
    has_replays: bool

    @property
    def to_beat(self) -> Attempt | None:
        return next(
            (each for each in self.attempts if each.figures and not each.has_had_hint), None
        )


def standings_of(game: str, played: Sequence[Play], *, has_replays: bool = False) -> Standings:
    """The columns are those of the game's first board."""
    board = plugins.game(game).rules().boards[0]

    def figures_of(play: Play) -> list[tuple[str, int]]:
        figures = play.figures | {"score": play.score}
        columns = board.columns.items() if play.status == Play.Status.WON else ()
        return [(heading, figures[name]) for name, heading in columns]

    attempts = [Attempt(play, figures_of(play), challenges.has_had_hint(play)) for play in played]
    return Standings(board, attempts, has_replays)


def standings_at(play: Play, *, has_replays: bool = False) -> Standings:
    played = challenges.first_attempts(play.game, play.puzzle_key, play)
    return standings_of(play.game, played, has_replays=has_replays)
