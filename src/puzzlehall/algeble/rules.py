"""The rules of a game. Each move is a pure function that takes a state and returns the next."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from puzzlehall.algeble.clues import Clue, marks_for
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import OPERATORS, check, plain, wrong_value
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
    if set(entry.text) & set(OPERATORS) - set(settings.allowed_operators):
        message = _("This game uses only these operators: {operators}")
        raise AlgebleError(
            "character", message.format(operators=" ".join(settings.allowed_operators))
        )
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
    text, results = plain(typed), state.settings.results
    if not re.fullmatch("[1-9][0-9]{1,2}", text) or int(text) not in results:
        message = _("A guess is a whole number from {low} to {high}.")
        raise AlgebleError("guess", message.format(low=results[0], high=results[-1]))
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
