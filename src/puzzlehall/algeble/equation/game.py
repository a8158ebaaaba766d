"""Equation as the hall plays it: its moves, the player's view and its boards."""

from dataclasses import dataclass, replace
from typing import Literal

from msgspec import convert

from puzzlehall.algeble.clues import Analysis, Try, analysis_of, marks_for
from puzzlehall.algeble.equation.settings import LENGTHS, MODES, EquationSettings
from puzzlehall.algeble.equation.tries import check_equation, check_uses, commutes
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import CHARACTERS, plain
from puzzlehall.algeble.game import Entry, Surrender, key_for
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board, Json, Outcome
from puzzlehall.rules import JsonGame, Rules

Move = Entry | Surrender
Phase = Literal["tries", "won", "lost", "surrendered"]


@dataclass(frozen=True)
class Puzzle:
    secret: str
    given: str = ""  # A one-try puzzle starts with this equation's marks.


@dataclass(frozen=True)
class State:
    settings: EquationSettings
    secret: str
    clues: tuple[Try, ...]
    tries: int = 0
    phase: Phase = "tries"


@dataclass(frozen=True)
class EquationView:
    """What the player may see."""

    settings: EquationSettings
    phase: Phase
    clues: tuple[Try, ...]  # A given clue comes first.
    tries: int
    analysis: Analysis
    secret: str | None

    @property
    def tries_left(self) -> int:
        return self.settings.tries - self.tries

    @property
    def is_won_by_commuting(self) -> bool:
        return self.phase == "won" and self.analysis.known != self.clues[-1].entry


def board_for(settings: EquationSettings) -> Board:
    key = f"equation-{settings.mode}-{settings.length}"
    return Board(key, settings.title, {"tries": _("Tries")}, timed=True)


class Equation(Rules[EquationSettings, Puzzle, Move, State, EquationView]):
    name = "equation"
    version = 1

    def boards(self) -> tuple[Board, ...]:
        return tuple(board_for(EquationSettings(n, mode)) for mode in MODES for n in LENGTHS)

    def deal(self, settings: EquationSettings, seed: int) -> Puzzle:
        from puzzlehall.algeble.equation import secrets  # NumPy is slow to load.

        if settings.mode == "one-try":
            return Puzzle(*secrets.one_try_for(settings.length, seed))
        return Puzzle(secrets.secret_for(settings.length, seed))

    def identify(self, settings: EquationSettings, seed: int) -> str:
        return key_for(settings, seed)

    def start(self, settings: EquationSettings, puzzle: Puzzle) -> State:
        given = (Try(puzzle.given, marks_for(puzzle.secret, puzzle.given)),) if puzzle.given else ()
        return State(settings, puzzle.secret, given)

    def admit(self, state: State, sent: Json, millis: int) -> Move:
        try:
            move: Move = convert(sent, Move)
        except ValueError:
            raise AlgebleError("move", _("That is not a move in Equation.")) from None
        self.apply(state, move)
        return Entry(plain(move.text)) if isinstance(move, Entry) else move

    def apply(self, state: State, move: Move) -> State:
        if state.phase != "tries":
            raise AlgebleError("phase", _("This game is over."))
        if isinstance(move, Surrender):
            return replace(state, phase="surrendered")
        settings, secret = state.settings, state.secret
        entry = check_equation(move.text, settings.length)
        if any(entry == clue.entry for clue in state.clues):
            raise AlgebleError(
                "repeated-guess", _("That one is already there, so it cost nothing.")
            )
        if settings.mode == "hard":
            check_uses(entry, state.clues)
        clues = (*state.clues, Try(entry, marks_for(secret, entry)))
        state = replace(state, clues=clues, tries=state.tries + 1)
        if entry == secret or (settings.commuting and commutes(entry, secret)):
            return replace(state, phase="won")
        return replace(state, phase="lost") if state.tries == settings.tries else state

    def view(self, state: State, answer: bool | None = None) -> EquationView:
        is_shown = state.phase != "tries" if answer is None else answer
        return EquationView(
            settings=state.settings,
            phase=state.phase,
            clues=state.clues,
            tries=state.tries,
            analysis=analysis_of(state.clues, state.settings.length, CHARACTERS + "="),
            secret=state.secret if is_shown else None,
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.phase == "tries":
            return None
        won = state.phase == "won"
        return Outcome(
            won=won,
            score=100 - state.tries if won else 0,
            figures={"tries": state.tries},
            board=board_for(state.settings).key if won else None,
        )


GAME = JsonGame(Equation())
RULES = (GAME,)  # These are all its versions, oldest first.
