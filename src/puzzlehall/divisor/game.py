"""LuckyDivisor as the hall knows it.

A move is a replay, and stores what is new in it. Classic has one move, at its end. A journey is
also handed in as each level is cleared, and a run over set numbers as it goes.
"""

from dataclasses import dataclass, replace

from puzzlehall import chance
from puzzlehall.divisor.replay import Inputs, replay_in, rest_after
from puzzlehall.divisor.world import DivisorError, Settings, T
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board, Json, Outcome
from puzzlehall.workers import Busy, Pool, Stopped

TITLES = {"classic": _("Classic"), "journey": _("Journey")}

_SLACK_MILLIS = 1000  # for two clocks that do not quite agree
_MOST_PARTS = 50  # of a run that goes on: one for each number or level, undo and deadline
VERIFIER = Pool("puzzlehall.divisor.replay", queue=40, reserved=1)


@dataclass(frozen=True)
class State:
    """It is the player's view too: the page needs the seed in order to run the game."""

    settings: Settings
    seed: int
    inputs: Inputs | None = None
    summary: Json | None = None
    parts: int = 0


class Divisor:
    name = "divisor"
    version = 1
    grace = 45  # its last move sets out only at the deadline
    seeds = chance.SEEDS
    boards = tuple(
        Board(f"divisor-{mode}", title, {"score": _("Score"), "plays": _("Plays")})
        for mode, title in TITLES.items()
    )

    def deal(self, settings: Json, seed: int) -> Json:
        return {"seed": seed}

    def identify(self, settings: Json, seed: int) -> str:
        chosen = Settings(**settings)
        return f"{chosen.mode}-{chosen.level}-{seed}"

    def start(self, settings: Json, puzzle: Json) -> State:
        return State(Settings(**settings), puzzle["seed"])

    def admit(self, state: State, sent: Json, millis: int) -> Json:
        replay = replay_in(sent)
        if (replay.settings, replay.seed) != (state.settings, state.seed):
            raise DivisorError(
                "other-game", _("That replay is for another seed or other settings.")
            )
        if replay.ticks * 1000 // T.second > millis + _SLACK_MILLIS:
            raise DivisorError(
                "too-soon", _("That replay arrived sooner than it could have been played.")
            )
        rest = rest_after(state.inputs, replay.inputs) if state.inputs else replay.inputs
        try:
            summary = VERIFIER.run(replay.as_json(), seconds=30)
        except Stopped:
            raise Busy from None
        has_parts = state.settings.numbers or summary["mastery"]  # Classic clears no levels
        may_go_on = has_parts and rest and state.parts < _MOST_PARTS
        if (fault := summary.pop("fault")) and not (may_go_on and summary["status"] == "playing"):
            raise DivisorError("false", fault)
        return {"inputs": rest, "summary": summary}

    def apply(self, state: State, move: Json) -> State:
        inputs = (state.inputs or [])[:-1] + move["inputs"]
        return replace(state, inputs=inputs, summary=move["summary"], parts=state.parts + 1)

    def view(self, state: State, answer: bool | None = None) -> State:
        return state

    def figures(self, state: State) -> dict[str, int]:
        if not (summary := state.summary):
            return {}
        figures = {"plays": len(summary["solved"]), "flawless": summary["flawless"]}
        figures |= {
            "shakes": summary["shakes"],
            "longest": int(bool({64, 96} & {*summary["solved"]})),
        }
        for level, stars in enumerate(summary["mastery"], start=state.settings.level):
            figures[f"level {level}"] = stars
        for number, caught, count in summary["mistakes"]:
            figures[f"caught {caught} for {number}"] = count
        return figures

    def outcome(self, state: State) -> Outcome | None:
        if not (summary := state.summary) or summary["status"] == "playing":
            return None
        won = len(summary["solved"]) >= (len(state.settings.numbers) or 1)
        board = f"divisor-{state.settings.mode}" if won else None
        return Outcome(won, summary["score"], self.figures(state), board)


RULES = (Divisor(),)
