"""The falling form as the hall plays it: a move is a replay. This is also its worker's module."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from puzzlehall.divisor import bot
from puzzlehall.divisor.factorise.answers import (
    Answer,
    Details,
    board_key,
    boards_of,
    figures_of,
    finished,
)
from puzzlehall.divisor.factorise.levels import FallingSettings
from puzzlehall.divisor.factorise.questions import Question
from puzzlehall.divisor.factorise.rules import Factorise
from puzzlehall.divisor.game import Divisor, Part, Puzzle, Run, verdict_from
from puzzlehall.divisor.replay import Replay, play_through, replay_with
from puzzlehall.divisor.world import DivisorError, Status, T
from puzzlehall.protocol import Board, Json, Outcome
from puzzlehall.rules import JsonGame, Rules
from puzzlehall.workers import Job, Pool, job_handler

MODE = FallingSettings.mode
VERIFIER = Pool(__name__, queue=40, reserved=1)
_SLOW_TICKS = 8 * T.second  # A question is slow if it takes longer than this for each prime.


@dataclass(frozen=True)
class Summary:
    """How a round stood when its replay ran out."""

    status: Status
    score: int
    ticks: int
    answers: list[Answer]


class Verdict(NamedTuple):
    summary: Summary
    fault: str | None


class Verify(Job[Verdict]):
    replay: Replay[FallingSettings]


Move = Part[Summary]


class State(Run[FallingSettings, Summary]):
    @property
    def answers(self) -> list[Answer]:
        return self.summary.answers if self.summary else []


def verify(replay: Replay[FallingSettings]) -> Verdict:
    game = Factorise(replay.settings, replay.seed)
    fault, world = play_through(game, replay), game.world
    mistakes, answers = Counter(index for index, _prime in world.mistakes), []
    for index, ticks in enumerate(world.spent):
        question = Question(replay.settings.kind, game.plan.numbers[index])
        is_finished, is_slow = index < len(world.solved), ticks > _SLOW_TICKS * len(question.primes)
        if is_finished or mistakes[index] or world.status == "timeout":
            millis = ticks * 1000 // T.second
            answers.append(Answer(question, mistakes[index], millis, is_finished, is_slow))
    return Verdict(Summary(world.status, world.score, game.ticks, answers), fault)


@job_handler
def work(job: Verify) -> Verdict:
    return verify(job.replay)


def replay_by_bot(settings: FallingSettings, seed: int) -> Replay[FallingSettings]:
    return bot.replay_of(Factorise(settings, seed), settings, seed)


class Falling(Rules[FallingSettings, Puzzle, Move, State, State]):
    name = "factorise"
    version = 1
    grace = Divisor.grace

    def boards(self) -> tuple[Board, ...]:
        return boards_of(self.name, timed=False)

    def deal(self, settings: FallingSettings, seed: int) -> Puzzle:
        return Puzzle(seed)

    def identify(self, settings: FallingSettings, seed: int) -> str:
        return f"factorise-{settings.level}-{seed}"

    def start(self, settings: FallingSettings, puzzle: Puzzle) -> State:
        return State(settings, puzzle.seed)

    def admit(self, state: State, sent: Json, millis: int) -> Move:
        replay = replay_with(FallingSettings, sent)
        rest = state.new_in(replay, millis)
        summary, fault = verdict_from(VERIFIER, Verify(replay))
        may_go_on = summary.status == "playing" and rest and state.has_room
        if fault and not may_go_on:
            raise DivisorError("false", fault)
        return Move(rest, summary)

    def apply(self, state: State, move: Move) -> State:
        return state.after(move)

    def view(self, state: State, answer: bool | None = None) -> State:
        return state

    def figures(self, state: State) -> dict[str, int]:
        return figures_of(state.answers, state.settings.level, is_won=_is_won(state))

    def details(self, state: State) -> Details:
        return Details(state.settings.level, state.answers)

    def outcome(self, state: State) -> Outcome | None:
        if not state.summary or state.summary.status == "playing":
            return None
        board = board_key(self.name, state.settings.kind) if _is_won(state) else None
        return Outcome(_is_won(state), state.summary.score, self.figures(state), board)


def _is_won(state: State) -> bool:
    return finished(state.answers) == state.settings.size


GAME = JsonGame(Falling())
