"""Algeble as the hall knows it: the play protocol, the player's view and the six boards."""

from dataclasses import asdict, dataclass

from puzzlehall.algeble import gameseed, rules
from puzzlehall.algeble.clues import Analysis, Clue, analysis_of
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import LENGTHS
from puzzlehall.algeble.puzzles import Puzzle, puzzle_for
from puzzlehall.algeble.rules import Phase, State
from puzzlehall.algeble.settings import MODES, Settings
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board, Json, Outcome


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


class Algeble:
    """A move is {"kind": K}, where K is "begin-guessing" or "surrender", or it is
    {"kind": K, "text": T}, where K is "entry" or "guess".
    """

    name = "algeble"
    version = 1
    grace = 0
    seeds = gameseed.SEEDS
    boards = tuple(board_for(mode, length) for mode in MODES for length in LENGTHS)

    def deal(self, settings: Json, seed: int) -> Json:
        return asdict(puzzle_for(Settings(**settings), seed))

    def identify(self, settings: Json, seed: int) -> str:
        return gameseed.write_gameseed(Settings(**settings), seed)

    def start(self, settings: Json, puzzle: Json) -> State:
        return State(Settings(**settings), Puzzle(**puzzle))

    def admit(self, state: State, sent: Json, millis: int) -> Json:
        after = self.apply(state, sent)
        if sent["kind"] == "entry":
            return {"kind": "entry", "text": after.clues[-1].entry}
        if sent["kind"] == "guess":
            return {"kind": "guess", "text": str(after.guesses[-1])}
        return {"kind": sent["kind"]}

    def apply(self, state: State, move: Json) -> State:
        match move:
            case {"kind": "entry", "text": str(text)}:
                return rules.enter(state, text)
            case {"kind": "guess", "text": str(text)}:
                return rules.guess(state, text)
            case {"kind": "begin-guessing"}:
                return rules.begin_guessing(state)
            case {"kind": "surrender"}:
                return rules.surrender(state)
        raise AlgebleError("move", _("That is not a move in Algeble."))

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

    def figures(self, state: State) -> dict[str, int]:
        return {}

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


RULES = (Algeble(),)
