"""Algeble as the hall plays it: its moves, the player's view and the six boards."""

import hashlib
import json
from dataclasses import dataclass

from msgspec import Struct, convert

from puzzlehall.algeble import gameseed, rules
from puzzlehall.algeble.clues import Analysis, Clue, analysis_of
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import LENGTHS
from puzzlehall.algeble.puzzles import Puzzle, puzzle_for
from puzzlehall.algeble.rules import Phase, State
from puzzlehall.algeble.settings import MODES, Settings
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board, Json, Outcome
from puzzlehall.rules import JsonGame, Rules, as_json


class Entry(Struct, tag_field="kind", tag="entry"):
    text: str


class Guess(Struct, tag_field="kind", tag="guess"):
    text: str


class BeginGuessing(Struct, tag_field="kind", tag="begin-guessing"):
    pass


class Surrender(Struct, tag_field="kind", tag="surrender"):
    pass


Move = Entry | Guess | BeginGuessing | Surrender


@dataclass(frozen=True)
class View:
    """What the player may see."""

    settings: Settings
    phase: Phase
    clues: tuple[Clue, ...]
    guesses: tuple[int, ...]  # in ascending order
    target: int | None  # in the clue phase
    analysis: Analysis | None  # where the settings allow it
    secret: str | None  # once the game is over, as is the result
    result: int | None

    @property
    def guesses_left(self) -> int:
        return self.settings.guesses - len(self.guesses)


def board_for(mode: str, length: int) -> Board:
    return Board(
        key=f"algeble-{mode}-{length}",
        title=title_for(mode, length),
        columns={"guesses": _("Guesses"), "rounds": _("Rounds")},
        timed=True,
    )


def title_for(mode: str, length: int) -> str:
    names = {"standard": _("Standard"), "variant": _("Variant"), "custom": _("Custom")}
    return f"{names[mode]} {length}"


def key_for(settings: object, seed: int) -> str:
    """Returns the key of a puzzle that has no gameseed."""
    stored = json.dumps([as_json(settings), seed], sort_keys=True)
    return hashlib.sha256(stored.encode()).hexdigest()[:24]


class Algeble(Rules[Settings, Puzzle, Move, State, View]):
    name = "algeble"
    version = 1
    seeds = gameseed.SEEDS

    def boards(self) -> tuple[Board, ...]:
        return tuple(board_for(mode, length) for mode in MODES for length in LENGTHS)

    def deal(self, settings: Settings, seed: int) -> Puzzle:
        return puzzle_for(settings, seed)

    def identify(self, settings: Settings, seed: int) -> str:
        return gameseed.write_gameseed(settings, seed)

    def start(self, settings: Settings, puzzle: Puzzle) -> State:
        return State(settings, puzzle)

    def admit(self, state: State, sent: Json, millis: int) -> Move:
        """An entry or a guess is stored in its plain spelling, whatever was typed."""
        try:
            move: Move = convert(sent, Move)
        except ValueError:
            raise AlgebleError("move", _("That is not a move in Algeble.")) from None
        after = self.apply(state, move)
        match move:
            case Entry():
                return Entry(after.clues[-1].entry)
            case Guess():
                return Guess(str(after.guesses[-1]))
        return move

    def apply(self, state: State, move: Move) -> State:
        match move:
            case Entry(text):
                return rules.enter(state, text)
            case Guess(text):
                return rules.guess(state, text)
            case BeginGuessing():
                return rules.begin_guessing(state)
            case Surrender():
                return rules.surrender(state)

    def view(self, state: State, answer: bool | None = None) -> View:
        settings, is_shown = state.settings, state.over if answer is None else answer
        return View(
            settings=settings,
            phase=state.phase,
            clues=state.clues,
            guesses=tuple(sorted(state.guesses)),
            target=state.target if state.phase == "clues" else None,
            analysis=analysis_of(state.clues, settings.length) if settings.analysis else None,
            secret=state.puzzle.secret if is_shown else None,
            result=state.puzzle.result if is_shown else None,
        )

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        won, mode = state.phase == "won", state.settings.mode
        guesses, rounds = len(state.guesses), len(state.clues)
        return Outcome(
            won=won,
            score=10_000 - 100 * guesses - rounds if won else 0,  # fewest guesses, then rounds
            figures={"guesses": guesses, "rounds": rounds},
            board=board_for(mode, state.settings.length).key if won and mode in MODES else None,
        )


GAME = JsonGame(Algeble())
RULES = (GAME,)  # These are all its versions, oldest first.
