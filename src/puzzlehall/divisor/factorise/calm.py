"""The calm form: nothing falls, and each move names the next prime."""

import re
from dataclasses import dataclass, replace
from math import isqrt, prod

from msgspec import Struct

from puzzlehall.divisor.factorise.answers import (
    FULL_MARKS,
    Answer,
    Details,
    board_key,
    boards_of,
    figures_of,
    marks_for,
)
from puzzlehall.divisor.factorise.levels import Settings, deal
from puzzlehall.divisor.factorise.questions import PRIMES, Numbers, Question
from puzzlehall.divisor.world import DivisorError
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import UNKNOWN_MILLIS, Board, Json, Outcome
from puzzlehall.rules import JsonGame, Rules

NO_MORE = 0  # In place of a prime, this says that two numbers share no more. It ends an HCF.
_SLOW_MILLIS = 6000  # A question is slow if it takes longer than this for each prime.
_MOST_PRIMES, _MOST_DIGITS = 12, 6  # These bound a whole answer.
_POINTS = 5  # A mark is worth this many points, times the level.


@dataclass(frozen=True)
class Puzzle:
    numbers: list[list[int]]


class Move(Struct, frozen=True, omit_defaults=True):
    prime: int
    millis: int  # It came this long after the round's start.
    is_right: bool  # This is for reports. A replay works it out afresh.
    # In place of a prime, this is a whole answer, as in a live game. It ends the question.
    product: Numbers = ()


@dataclass(frozen=True)
class Step:
    """A move, with what was left of its question when it was made."""

    left: Question
    prime: int

    @property
    def is_right(self) -> bool:
        return self.left.value == 1 if self.prime == NO_MORE else self.prime in self.left.primes


@dataclass(frozen=True)
class Working:
    """A question, and the steps that have been taken at it."""

    question: Question
    steps: tuple[Step, ...] = ()
    millis: int = 0
    wrong_product: Numbers = ()

    @property
    def found(self) -> list[Step]:
        return [step for step in self.steps if step.is_right and step.prime != NO_MORE]

    @property
    def left(self) -> Question:
        return found[-1].left.after(found[-1].prime) if (found := self.found) else self.question

    @property
    def tried(self) -> list[int]:
        """The wrong moves at what is left now."""
        left = self.left
        return [step.prime for step in self.steps if step.left == left and not step.is_right]

    @property
    def is_finished(self) -> bool:
        if self.question.kind == "hcf":
            return any(step.prime == NO_MORE and step.is_right for step in self.steps)
        return self.left.value == 1

    @property
    def answer(self) -> Answer:
        mistakes = sum(not step.is_right for step in self.steps) + bool(self.wrong_product)
        is_slow = self.millis > _SLOW_MILLIS * len(self.question.primes)
        return Answer(self.question, mistakes, self.millis, self.is_finished, is_slow)


@dataclass(frozen=True)
class View:
    settings: Settings
    done: tuple[Working, ...]
    current: Working | None  # There is none once the round is over.

    @property
    def latest(self) -> Working | None:
        """The question at which the last move was made."""
        if self.current and self.current.steps:
            return self.current
        return self.done[-1] if self.done else None

    @property
    def answers(self) -> list[Answer]:
        answers = [each.answer for each in (*self.done, self.current) if each]
        return [answer for answer in answers if answer.is_finished or answer.mistakes]


@dataclass(frozen=True)
class State:
    view: View
    coming: tuple[Question, ...]
    millis: int = 0  # This is the time of the last move.


class Calm(Rules[Settings, Puzzle, Move, State, View]):
    name = "calm"
    version = 1

    def boards(self) -> tuple[Board, ...]:
        return boards_of(self.name, timed=True)

    def deal(self, settings: Settings, seed: int) -> Puzzle:
        return Puzzle([[*numbers] for numbers in deal(settings, seed)])

    def identify(self, settings: Settings, seed: int) -> str:
        return f"calm-{settings.level}-{seed}"

    def start(self, settings: Settings, puzzle: Puzzle) -> State:
        first, *coming = (Question(settings.kind, tuple(numbers)) for numbers in puzzle.numbers)
        return State(View(settings, (), Working(first)), tuple(coming))

    def admit(self, state: State, sent: Json, millis: int) -> Move:
        working, typed = _current(state), str(sent.get("prime", "")).strip()
        millis = state.millis if millis == UNKNOWN_MILLIS else millis
        if "product" in sent and state.view.settings.size == 1:
            product = product_in(str(sent["product"]), working.question)
            return Move(NO_MORE, millis, prod(product) == working.question.value, product)
        is_no_more = typed == "none" and working.question.kind == "hcf"
        prime = NO_MORE if is_no_more else _prime_in(typed)
        if prime in working.tried:
            raise DivisorError("tried", _("You have tried that here. Choose another."))
        return Move(prime, millis, Step(working.left, prime).is_right)

    def apply(self, state: State, move: Move) -> State:
        view, coming, working = state.view, state.coming, _current(state)
        working = replace(_after(working, move), millis=working.millis + move.millis - state.millis)
        if not working.is_finished and not move.product:
            return State(replace(view, current=working), coming, move.millis)
        following = Working(coming[0]) if coming else None
        return State(View(view.settings, (*view.done, working), following), coming[1:], move.millis)

    def view(self, state: State, answer: bool | None = None) -> View:
        return state.view

    def figures(self, state: State) -> dict[str, int]:
        return figures_of(state.view.answers, state.view.settings.level, is_won=_is_won(state.view))

    def details(self, state: State) -> Details:
        return Details(state.view.settings.level, state.view.answers)

    def outcome(self, state: State) -> Outcome | None:
        if state.view.current:
            return None
        settings, figures, won = state.view.settings, self.figures(state), _is_won(state.view)
        board = board_key(self.name, settings.kind) if won else None
        return Outcome(won, _POINTS * settings.level * figures["marks"], figures, board)


def product_in(typed: str, question: Question) -> Numbers:
    """Reads a whole answer: all the primes of a number, or else an HCF or an LCM itself."""
    if question.kind != "factors":
        if not (number := _number_in(typed.strip(), _MOST_DIGITS)):
            raise DivisorError("number", _("Type one whole number, such as 12."))
        return (number,)
    words = re.findall(r"[^\s×xX*·,.]+", typed) or [""]
    if len(words) > _MOST_PRIMES:
        raise DivisorError("too-long", _("No number here has so many primes."))
    return tuple(sorted(map(_prime_in, words)))


def _after(working: Working, move: Move) -> Working:
    question, primes = working.question, [move.prime]
    if move.product and prod(move.product) != question.value:
        return replace(working, wrong_product=move.product)
    if move.product:
        primes = working.left.primes + [NO_MORE] * (question.kind == "hcf")
    for prime in primes:
        working = replace(working, steps=(*working.steps, Step(working.left, prime)))
    return working


def _is_won(view: View) -> bool:
    """Trying every prime would finish any round, so a win takes half of the marks."""
    return not view.current and 2 * marks_for(view.answers) >= FULL_MARKS * len(view.done)


def _current(state: State) -> Working:
    if not state.view.current:
        raise DivisorError("over", _("This game is over."))
    return state.view.current


def _number_in(typed: str, most_digits: int) -> int:
    """Returns 0 for anything but a whole number of up to so many digits."""
    return int(typed) if typed.isdecimal() and len(typed) <= most_digits else 0


def _prime_in(typed: str) -> int:
    """Returns the prime that was typed, or raises a DivisorError that says why it is not one."""
    if not (number := _number_in(typed, 3)):
        raise DivisorError("not-prime", _("Type one prime, such as 2 or 3."))
    if number == 1:
        raise DivisorError("not-prime", _("1 is not a prime, and dividing by it changes nothing."))
    if factor := next((n for n in range(2, isqrt(number) + 1) if number % n == 0), None):
        message = _("{number} is not a prime: it is {factor} × {other}.")
        raise DivisorError(
            "not-prime", message.format(number=number, factor=factor, other=number // factor)
        )
    if number not in PRIMES:
        raise DivisorError("too-large", _("The primes in this game go up to 13."))
    return number


GAME = JsonGame(Calm())
