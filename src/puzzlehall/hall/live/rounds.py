"""One round of a live game, as a game's plugin describes it to the hall."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from puzzlehall.hall.models import Task
from puzzlehall.protocol import Json, Refusal, replay
from puzzlehall.rules import AnyGame
from puzzlehall.workers import Busy

Answer = tuple[str, ...]


class Verdict(NamedTuple):
    percent: int = 0  # This says how right the answer is, from 0 to 100.
    moves: Sequence[Json] | None = None  # The answer is stored as a play with these, if any.

    @property
    def last_move(self) -> Json | None:
        return self.moves[-1] if self.moves else None


class Tally(Struct, frozen=True):
    """One answer, and how many gave it."""

    answer: Answer
    count: int
    percent: int
    move: Json | None  # This is the last move of its play, as it is stored.


class Reveal(Struct, frozen=True):
    """How a round went."""

    spread: list[Tally]  # These are the commonest answers, the commonest first.
    answered: int  # In a race this is everyone in the room, finished or not.
    right: int
    memory: Json | None  # The task's next round starts from this. With None, the task is done.

    @property
    def commonest_wrong(self) -> Tally | None:
        return next((each for each in self.spread if each.percent < 100), None)


class Round:
    """The rules of one round. A process makes one for each round, and its threads share it.

    In a race each player has a play of their own, on the game's usual page. Otherwise each gives
    one answer, whose verdict is not stored until the round has closed. So no page can leak it.
    """

    is_race = False
    seconds = 30
    # A "marked" answer is right or wrong. A "rated" one earns a little, and a "vote" nothing.
    scoring: Literal["marked", "rated", "vote"] = "marked"
    # These are played in place of an answer that the rules refuse, such as a name that no engine
    # knows. To refuse it any sooner would have been a hint.
    forfeit: Sequence[Json] = ()

    def __init__(self, rules: AnyGame, task: Task, memory: Json) -> None:
        self.rules, self.task, self.memory = rules, task, memory
        self.verdicts: dict[Answer, Verdict] = {}  # The hall keeps here what `judge` has returned.

    @cached_property
    def puzzle(self) -> Json:
        return self.rules.deal(self.task.settings, self.task.seed)

    def read(self, sent: Sequence[str]) -> Answer:
        """Returns an answer in its one spelling, or raises a Refusal, which costs nothing.

        It must be quick, and its refusals must say nothing of the right answer.
        """
        raise NotImplementedError

    def judge(self, answers: Collection[Answer]) -> Mapping[Answer, Verdict]:
        """Returns each answer's verdict. It may be slow. After a Refusal, it is called again."""
        return {answer: self._verdict_on(answer) for answer in answers}

    def moves_for(self, answer: Answer) -> Sequence[Json]:
        """Returns what a player would send to give this answer in a play of the task."""
        raise NotImplementedError

    def conclude(self, counts: Counter[Answer], verdicts: Mapping[Answer, Verdict]) -> Json | None:
        """Returns the memory for the task's next round, or None if it has no more."""
        return None

    def _verdict_on(self, answer: Answer) -> Verdict:
        try:
            return self._play(self.moves_for(answer))
        except Busy:
            raise
        except Refusal:
            return self._play(self.forfeit)

    def _play(self, sent: Sequence[Json]) -> Verdict:
        """Makes these moves in a new play of the task. The answer is right if they win it."""
        state, moves = self.state_after([]), []
        for each in sent:
            moves.append(self.rules.admit(state, each, 0))
            state = self.rules.apply(state, moves[-1])
        outcome = self.rules.outcome(state)
        return Verdict(100 if outcome and outcome.won else 0, moves)

    def state_after(self, moves: Sequence[Json]) -> object:
        return replay(self.rules, self.task.settings, self.puzzle, moves)
