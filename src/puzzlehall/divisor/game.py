"""LuckyDivisor as the hall plays it.

A page sends a whole replay, and the move stores what is new in it. Classic has just one move.
A journey is also sent as each level is cleared, and a run over set numbers as each is finished.
"""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from puzzlehall.divisor.progress import ClearedLevel, Details
from puzzlehall.divisor.replay import (
    AnySettings,
    Inputs,
    Replay,
    Summary,
    Verify,
    replay_in,
    rest_after,
)
from puzzlehall.divisor.world import DivisorError, Settings, T
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy, pgettext
from puzzlehall.protocol import Board, Json, Outcome
from puzzlehall.rules import JsonGame, Rules
from puzzlehall.workers import Busy, Job, Pool, Stopped

AnySummary = TypeVar("AnySummary")
AnyVerdict = TypeVar("AnyVerdict")

TITLES = {"classic": gettext_lazy("Classic"), "journey": gettext_lazy("Journey")}

_SLACK_MILLIS = 1000  # The page's clock and the server's do not quite agree.
_MOST_PARTS = 50  # That is enough for a move at each number or level, undo and deadline.
VERIFIER = Pool("puzzlehall.divisor.replay", queue=40, reserved=1)


class TooSoon(DivisorError):
    """The replay is longer than the time since its play began."""


@dataclass(frozen=True)
class Puzzle:
    seed: int


@dataclass(frozen=True)
class Part(Generic[AnySummary]):
    """A move in any mode with falling cubes."""

    inputs: Inputs  # These replace the last run of the earlier inputs, and go on from there.
    summary: AnySummary


@dataclass(frozen=True)
class Run(Generic[AnySettings, AnySummary]):
    """The state in any mode with falling cubes. It is the view too, as the page needs the seed."""

    settings: AnySettings
    seed: int
    inputs: Inputs | None = None
    summary: AnySummary | None = None
    parts: int = 0

    def new_in(self, replay: Replay[AnySettings], millis: int) -> Inputs:
        """Returns the inputs that a replay adds, `millis` into the play, or refuses it."""
        if (replay.settings, replay.seed) != (self.settings, self.seed):
            raise DivisorError(
                "other-game", _("That replay is for another seed or other settings.")
            )
        if replay.ticks * 1000 // T.second > millis + _SLACK_MILLIS:
            raise TooSoon(
                "too-soon", _("That replay arrived sooner than it could have been played.")
            )
        return rest_after(self.inputs, replay.inputs) if self.inputs else replay.inputs

    @property
    def has_room(self) -> bool:
        """Whether another unfinished part may be handed in."""
        return self.parts < _MOST_PARTS

    def after(self, part: Part[AnySummary]) -> Self:
        inputs = (self.inputs or [])[:-1] + part.inputs
        return replace(self, inputs=inputs, summary=part.summary, parts=self.parts + 1)


def verdict_from(verifier: Pool, job: Job[AnyVerdict]) -> AnyVerdict:
    """Raises Busy if the worker was stopped, so that the page sends its replay again."""
    try:
        return verifier.call(job, seconds=30)
    except Stopped:
        raise Busy from None


Move = Part[Summary]
State = Run[Settings, Summary]


class Divisor(Rules[Settings, Puzzle, Move, State, State]):
    name = "divisor"
    version = 1
    grace = 45  # The page sends its last move only when the deadline has come.

    def boards(self) -> tuple[Board, ...]:
        return tuple(
            Board(
                f"divisor-{mode}",
                str(title),
                {"score": _("Score"), "plays": pgettext("numbers finished", "Plays")},
            )
            for mode, title in TITLES.items()
        )

    def deal(self, settings: Settings, seed: int) -> Puzzle:
        return Puzzle(seed)

    def identify(self, settings: Settings, seed: int) -> str:
        return f"{settings.mode}-{settings.level}-{seed}"

    def start(self, settings: Settings, puzzle: Puzzle) -> State:
        return State(settings, puzzle.seed)

    def admit(self, state: State, sent: Json, millis: int) -> Move:
        replay = replay_in(sent)
        rest = state.new_in(replay, millis)
        summary, fault = verdict_from(VERIFIER, Verify(replay))
        has_parts = state.settings.numbers or summary.mastery  # Classic clears no levels.
        may_go_on = has_parts and rest and state.has_room
        if fault and not (may_go_on and summary.status == "playing"):
            raise DivisorError("false", fault)
        return Move(rest, summary)

    def apply(self, state: State, move: Move) -> State:
        return state.after(move)

    def view(self, state: State, answer: bool | None = None) -> State:
        return state

    def figures(self, state: State) -> dict[str, int]:
        if not (summary := state.summary):
            return {}
        return {
            "plays": len(summary.solved),
            "flawless": summary.flawless,
            "shakes": summary.shakes,
            "longest": int(bool({64, 96} & {*summary.solved})),
        }

    def details(self, state: State) -> Details:
        if not (summary := state.summary):
            return Details()
        cleared = enumerate(summary.mastery, start=state.settings.level)
        return Details([ClearedLevel(*each) for each in cleared], summary.mistakes)

    def outcome(self, state: State) -> Outcome | None:
        if not (summary := state.summary) or summary.status == "playing":
            return None
        won = len(summary.solved) >= (len(state.settings.numbers) or 1)
        board = f"divisor-{state.settings.mode}" if won else None
        return Outcome(won, summary.score, self.figures(state), board)


GAME = JsonGame(Divisor())
RULES = (GAME,)  # These are all its versions, oldest first.
