"""Replays: settings, a seed, and the keys held on each tick. This is also their worker's module."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from puzzlehall.chance import SEEDS
from puzzlehall.divisor.rules import Game
from puzzlehall.divisor.world import QUIT, DivisorError, Settings, Status, T
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json
from puzzlehall.rules import as_json
from puzzlehall.workers import Job, job_handler

FORMAT = 1

Inputs = list[list[int]]  # runs: the keys, and for how many ticks
AnySettings = TypeVar("AnySettings")


@dataclass(frozen=True)
class Replay(Generic[AnySettings]):
    settings: AnySettings
    seed: int
    inputs: Inputs
    score: int  # as claimed

    @property
    def ticks(self) -> int:
        return sum(ticks for _keys, ticks in self.inputs)

    def as_json(self) -> Json:
        return {"format": FORMAT, **vars(self), "settings": as_json(self.settings)}


class Mistake(NamedTuple):
    number: int  # The player was this number.
    caught: int
    times: int


@dataclass(frozen=True)
class Summary:
    """How a game stood when its replay ran out."""

    status: Status
    score: int
    ticks: int
    solved: list[int]
    flawless: int
    shakes: int
    mastery: list[int]  # These are the stars for each level cleared, from the starting level.
    mistakes: list[Mistake]


class Verdict(NamedTuple):
    summary: Summary
    fault: str | None  # This says why the replay's claim is false, if it is.


class Verify(Job[Verdict]):
    replay: Replay[Settings]


def parsed(text: str | bytes) -> Json:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise _malformed(_("it is not a JSON object"))
    return data


def replay_in(data: Json) -> Replay[Settings]:
    """Reads a replay of Classic or Journey, or raises a DivisorError."""
    return replay_with(Settings, data)


def replay_with(settings_type: type[AnySettings], data: Json) -> Replay[AnySettings]:
    for name in ("format", "seed", "score"):
        if type(data.get(name)) is not int:
            raise _malformed(_("its “{name}” must be a whole number").format(name=name))
    if data["format"] != FORMAT or not 0 <= data["seed"] < SEEDS:
        raise _malformed(_("its format or its seed is not one that this version makes"))
    try:
        settings = settings_type(**data["settings"])
    except (LookupError, TypeError):
        raise _malformed(_("its “settings” are missing or unknown")) from None
    inputs = data.get("inputs")
    if not isinstance(inputs, list) or not all(map(_is_run, inputs)):
        raise _malformed(_("its “inputs” must be pairs of keys and ticks"))
    replay = Replay(settings, data["seed"], inputs, data["score"])
    if replay.ticks > T.longest:
        raise DivisorError("too-long", _("That replay is longer than a game can be."))
    return replay


def rest_after(earlier: Inputs, later: Inputs) -> Inputs:
    """The later inputs, from the last of the earlier runs, which they may have lengthened."""
    *settled, (keys, ticks) = earlier
    rest = later[len(settled) :]
    has_it_all = later[: len(settled)] == settled and rest and rest[0][0] == keys
    if later == earlier:
        raise DivisorError("repeated", _("That much of this game is already recorded."))
    if not has_it_all or rest[0][1] < ticks:
        message = _("This game has moved on elsewhere. Reload the page to see how it stands.")
        raise DivisorError("elsewhere", message)
    return rest


def play_through(game: Game, replay: Replay[AnySettings]) -> str | None:
    """Plays a replay tick by tick. Returns the fault, unless it ends where and as it claims to."""
    fault = None
    for keys in (keys for keys, ticks in replay.inputs for _tick in range(ticks)):
        if game.world.status != "playing":
            fault = _("That replay goes on after its game has ended.")
            break
        game.step(keys)
    world = game.world
    if world.status == "playing":
        fault = _("That replay stops before its game has ended.")
    elif not fault and world.score != replay.score:
        message = _("That replay claims a score of {claimed}, and gives {score}.")
        fault = message.format(claimed=str(replay.score)[:20], score=world.score)
    return fault


def verify(replay: Replay[Settings]) -> Verdict:
    game = Game(replay.settings, replay.seed)
    fault, world = play_through(game, replay), game.world
    summary = Summary(
        status=world.status,
        score=world.score,
        ticks=game.ticks,
        solved=world.solved,
        flawless=world.flawless,
        shakes=world.shakes,
        mastery=world.mastery,
        mistakes=[Mistake(*mistake, times) for mistake, times in Counter(world.mistakes).items()],
    )
    return Verdict(summary, fault)


@job_handler
def work(job: Verify) -> Verdict:
    return verify(job.replay)


def _is_run(run: object) -> bool:
    is_pair = type(run) is list and len(run) == 2 and type(run[0]) is type(run[1]) is int
    return is_pair and isinstance(run, list) and 0 <= run[0] < 2 * QUIT and run[1] > 0


def _malformed(cause: str) -> DivisorError:
    return DivisorError("malformed", _("That is not a replay: {cause}.").format(cause=cause))
