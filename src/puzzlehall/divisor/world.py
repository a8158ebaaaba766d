"""What there is in a game. All is whole numbers: lengths are in hundredths, and times in ticks."""

import json
from dataclasses import dataclass, field
from math import prod
from pathlib import Path
from types import SimpleNamespace
from typing import Literal

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

TUNING = json.loads(Path(__file__).with_name("tuning.json").read_text(encoding="utf-8"))
T = SimpleNamespace(**TUNING)

LEFT, RIGHT, HURRY, SHAKE, UNDO, QUIT = (1 << bit for bit in range(6))  # a tick's keys
FACES = (1, 2, 3, 5, 7)
MODES = ("classic", "journey")
LEVELS = range(1, len(T.levels) + 1)

Status = Literal["playing", "over", "timeout", "complete", "quit"]


class DivisorError(Refusal):
    """Settings or a replay that are refused."""


def factors_of(number: int) -> list[int]:
    """Its prime factors up to 7, each as often as it divides."""
    factors = []
    for prime in FACES[1:]:
        while number % prime == 0:
            factors.append(prime)
            number //= prime
    return factors


NUMBERS = tuple(number for number in range(2, 100) if prod(factors_of(number)) == number)


@dataclass(frozen=True)
class Settings:
    mode: str = "classic"
    level: int = 1  # where a journey starts
    timed: bool = True
    numbers: tuple[int, ...] = ()  # for practice: these in turn, and then the game is complete
    pace: str = ""  # "slow" or "tutorial": the page plays fewer ticks a second
    supervised: bool = True  # off only to measure what the supervisor is worth

    def __post_init__(self) -> None:
        is_sound = (
            self.mode in MODES
            and self.pace in ("", "slow", "tutorial")
            and type(self.level) is int
            and self.level in LEVELS
            and type(self.timed) is type(self.supervised) is bool
            and isinstance(self.numbers, list | tuple)
            and len(self.numbers) <= len(NUMBERS)
            and all(type(number) is int and number in NUMBERS for number in self.numbers)
        )
        if not is_sound:
            raise DivisorError(
                "settings", _("The “settings” have a mode, level or number that no game has.")
            )
        object.__setattr__(self, "numbers", tuple(self.numbers))


@dataclass(eq=False)
class Cube:
    """Anything that falls."""

    id: int
    kind: str  # "number", "star", "hazard" or "bolt"
    why: str  # it was sent
    number: int
    x: int  # its left side
    y: int  # its top
    speed: int
    dx: int = 0
    shape: str = "cube"
    age: int = 0
    other: int = 0  # the face that a two-faced cube is not showing
    fuse: int = 0  # ticks until a shooter fires
    aim: int = -1  # where it will, once it has given warning
    prey: int = 0  # the cube that it was sent to merge with


Event = tuple[str, int, int, int, int]  # what happened; a cube's id, x and y; and a number


@dataclass(eq=False)
class World:
    level: int  # 0 in Classic
    status: Status = "playing"
    x: int = (T.width - T.size) // 2
    number: int = 0
    needs: list[int] = field(default_factory=list)
    score: int = 0
    stars: int = T.stars
    clock: int = T.clock
    rest: int = 0  # ticks until the next play begins; meanwhile nothing is caught
    pace: int = 1000  # thousandths of the first speed
    cubes: list[Cube] = field(default_factory=list)
    wait: int = 0  # ticks until the next cube
    sent: int = 0
    since: int = 0  # ticks since the supervisor last supplied a needed cube
    form: int = 0  # up with each clean play, and down with each star lost
    charge: int = 0  # towards a shake
    quake: int = 0
    shakes: int = 0
    slips: int = 0  # in this play
    faults: int = 0  # in this level
    flawless: int = 0
    solved: list[int] = field(default_factory=list)
    mistakes: list[tuple[int, int]] = field(default_factory=list)  # the number, and what was caught
    mastery: list[int] = field(default_factory=list)  # stars, for each level that is cleared
    drawn: dict[str, int] = field(default_factory=lambda: {"numbers": 0, "cubes": 0, "shakes": 0})
    events: list[Event] = field(default_factory=list)  # of the last tick

    def has(self, feature: str) -> bool:
        return self.level >= _FIRST_LEVELS[feature]

    def note(self, what: str, cube: Cube, number: int = 0) -> None:
        self.events.append((what, cube.id, cube.x, cube.y, number or cube.number))

    def speed_of(self, number: int) -> int:
        speed: int = (T.speed + T.speedPerUnit * number) * self.pace // 1000
        return speed


def x_of(column: int) -> int:
    lane: int = T.width // T.columns
    return column * lane + int(lane - T.size) // 2


_FIRST_LEVELS = {level["brings"]: number for number, level in enumerate(T.levels, start=1)}
