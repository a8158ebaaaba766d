"""The rules of a game. Each move is a pure function that takes a state and returns the next."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from puzzlehall.algeble.clues import Clue, marks_for
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import RESULTS, check, plain, wrong_value
from puzzlehall.algeble.puzzles import Puzzle
from puzzlehall.algeble.settings import Settings
from puzzlehall.i18n import gettext as _

Phase = Literal["clues", "guesses", "won", "lost", "surrendered"]


@dataclass(frozen=True)
class State:
    settings: Settings
    puzzle: Puzzle
    phase: Phase = "clues"
    clues: tuple[Clue, ...] = ()
    guesses: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return self.phase not in ("clues", "guesses")

    @property
    def target(self) -> int:
        return self.puzzle.targets[len(self.clues)]


def enter(state: State, typed: str) -> State:
    """Plays one round of the clue phase with this entry, or raises AlgebleError to refuse it."""
    _require(state, "clues")
    settings = state.settings
    entry = check(typed, length=settings.length, allow_redundancy=settings.redundant_entries)
    if entry.value != state.target:
        raise wrong_value(entry.value, state.target)
    clue = Clue(state.target, entry.text, marks_for(state.puzzle.secret, entry.text))
    last = len(state.clues) + 1 == settings.rounds
    return replace(state, clues=(*state.clues, clue), phase="guesses" if last else "clues")


def begin_guessing(state: State) -> State:
    _require(state, "clues")
    return replace(state, phase="guesses")


def guess(state: State, typed: str) -> State:
    _require(state, "guesses")
    text = plain(typed)
    if not re.fullmatch("[0-9]{3}", text) or int(text) not in RESULTS:
        raise AlgebleError("guess", _("A guess is a whole number from 100 to 999."))
    number = int(text)
    if number in state.guesses and not state.settings.repeated_guesses:
        message = _("You have already guessed {number}, so that cost nothing.")
        raise AlgebleError("repeated-guess", message.format(number=number))
    guesses = (*state.guesses, number)
    if number == state.puzzle.result:
        return replace(state, guesses=guesses, phase="won")
    last = len(guesses) == state.settings.guesses
    return replace(state, guesses=guesses, phase="lost" if last else "guesses")


def surrender(state: State) -> State:
    _require(state, "clues", "guesses")
    return replace(state, phase="surrendered")


def _require(state: State, *phases: Phase) -> None:
    if state.phase not in phases:
        reasons = {
            "clues": _("The guess phase has not begun."),
            "guesses": _("The clue phase is over."),
        }
        raise AlgebleError("phase", reasons.get(state.phase, _("This game is over.")))
