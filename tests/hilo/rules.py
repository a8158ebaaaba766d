from dataclasses import dataclass, replace

from puzzlehall.chance import Stream
from puzzlehall.protocol import Board, Outcome, Refusal
from puzzlehall.rules import Rules


@dataclass(frozen=True)
class Settings:
    highest: int = 100


@dataclass(frozen=True)
class Puzzle:
    secret: int


@dataclass(frozen=True)
class Guess:
    number: int


@dataclass(frozen=True)
class State:
    secret: int
    guesses: tuple[int, ...] = ()


@dataclass(frozen=True)
class View:
    clues: list[str]
    secret: int | None


class HiLo(Rules[Settings, Puzzle, Guess, State, View]):
    name = "hilo"
    version = 1
    most_guesses = 7

    def boards(self):
        return (Board("hilo", "Higher or lower", {"guesses": "Guesses"}),)

    def deal(self, settings, seed):
        return Puzzle(Stream(seed, "secret").pick(range(1, settings.highest + 1)))

    def identify(self, settings, seed):
        return f"hilo-{settings.highest}-{seed}"

    def start(self, settings, puzzle):
        return State(puzzle.secret)

    def admit(self, state, sent, millis):
        if not (typed := str(sent.get("guess"))).isdecimal() or len(typed) > 9:
            raise Refusal("guess", "Type a whole number.")
        return Guess(int(typed))

    def apply(self, state, move):
        return replace(state, guesses=(*state.guesses, move.number))

    def view(self, state, answer=None):
        is_shown = bool(self.outcome(state)) if answer is None else answer
        misses = [guess for guess in state.guesses if guess != state.secret]
        clues = [
            f"{'higher' if guess < state.secret else 'lower'} than {guess}" for guess in misses
        ]
        return View(clues, state.secret if is_shown else None)

    def outcome(self, state):
        won, count = state.secret in state.guesses, len(state.guesses)
        if not won and count < self.most_guesses:
            return None
        return Outcome(won, won * (100 - count), {"guesses": count}, "hilo" if won else None)
