"""Junior as the hall plays it. Its moves, states and views are Algeble's own."""

from dataclasses import replace

from puzzlehall.algeble.game import Algeble, Move, View, key_for
from puzzlehall.algeble.junior.settings import LENGTHS, RANKED_OPERATORS, JuniorSettings
from puzzlehall.algeble.puzzles import Puzzle
from puzzlehall.algeble.rules import State
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board, Json, Outcome
from puzzlehall.rules import JsonGame, Rules

_ALGEBLE = Algeble()


def board_for(settings: JuniorSettings) -> Board:
    columns = {"guesses": _("Guesses"), "rounds": _("Rounds")}
    return Board(f"junior-{settings.mode}-{settings.length}", settings.title, columns, timed=True)


class Junior(Rules[JuniorSettings, Puzzle, Move, State, View]):
    name = "junior"
    version = 1

    def boards(self) -> tuple[Board, ...]:
        return tuple(
            board_for(JuniorSettings(length, operators=operators))
            for operators in RANKED_OPERATORS.values()
            for length in LENGTHS
        )

    def deal(self, settings: JuniorSettings, seed: int) -> Puzzle:
        from puzzlehall.algeble.junior.puzzles import puzzle_for  # NumPy is slow to load.

        return puzzle_for(settings, seed)

    def identify(self, settings: JuniorSettings, seed: int) -> str:
        return key_for(settings, seed)

    def start(self, settings: JuniorSettings, puzzle: Puzzle) -> State:
        return State(settings, puzzle)

    def admit(self, state: State, sent: Json, millis: int) -> Move:
        return _ALGEBLE.admit(state, sent, millis)

    def apply(self, state: State, move: Move) -> State:
        return _ALGEBLE.apply(state, move)

    def view(self, state: State, answer: bool | None = None) -> View:
        return _ALGEBLE.view(state, answer)

    def outcome(self, state: State) -> Outcome | None:
        outcome, settings = _ALGEBLE.outcome(state), state.settings
        assert isinstance(settings, JuniorSettings)
        if outcome and outcome.won and settings.mode in RANKED_OPERATORS:
            return replace(outcome, board=board_for(settings).key)
        return outcome


GAME = JsonGame(Junior())
RULES = (GAME,)  # These are all its versions, oldest first.
