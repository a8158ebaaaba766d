"""The state of a game.

Every value is a whole number. Lengths are in hundredths of a unit, and times are in ticks.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import prod
from pathlib import Path
from types import SimpleNamespace
from typing import Literal

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

TUNING = json.loads(Path(__file__).with_name("tuning.json").read_text(encoding="utf-8"))
T = SimpleNamespace(**TUNING)

# Each key that is held during a tick sets one bit.
LEFT, RIGHT, HURRY, SHAKE, UNDO, QUIT = (1 << bit for bit in range(6))
FACES = (1, 2, 3, 5, 7)
MODES = ("classic", "journey")
LEVELS = range(1, len(T.levels) + 1)

Status = Literal["playing", "over", "timeout", "complete", "quit"]


class DivisorError(Refusal):
    """Raised when settings or a replay are refused."""


def factors_of(number: int, primes: Sequence[int] = FACES[1:]) -> list[int]:
    """Returns those of the primes that divide the number, each as often as it does."""
    factors = []
    for prime in primes:
        while number % prime == 0:
            factors.append(prime)
            number //= prime
    return factors


NUMBERS = tuple(number for number in range(2, 100) if prod(factors_of(number)) == number)


@dataclass(frozen=True)
class Settings:
    mode: str = "classic"
    level: int = 1  # A journey starts at this level.
    timed: bool = True
    numbers: tuple[int, ...] = ()  # If given, the game is these numbers in turn, and then it ends.
    pace: str = ""  # With "slow" or "tutorial", the page plays fewer ticks a second.
    supervised: bool = True  # This is turned off only to measure the supervisor's effect.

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
    """Anything that falls. `x` is its left edge, and `y` is its top."""

    id: int
    kind: str  # It is "number", "star", "hazard" or "bolt".
    why: str  # This is the reason why it was sent, which replays show.
    number: int
    x: int
    y: int
    speed: int
    dx: int = 0
    shape: str = "cube"
    age: int = 0
    other: int = 0  # This is the face that a two-faced cube is not showing.
    fuse: int = 0  # A shooter fires after this many more ticks.
    aim: int = -1  # A shooter fires at this x, which is set when it gives its warning.
    prey: int = 0  # This is the id of the cube that it was sent to merge with.


# An event is what happened, a cube's id, x and y, and a number.
Event = tuple[str, int, int, int, int]


@dataclass(eq=False)
class World:
    """Everything about a game that an undo takes back."""

    level: int  # It is 0 in Classic.
    status: Status = "playing"
    x: int = (T.width - T.size) // 2
    number: int = 0
    needs: list[int] = field(default_factory=list)
    score: int = 0
    stars: int = T.stars
    clock: int = T.clock
    rest: int = 0  # Nothing is caught for this many ticks, until the next play begins.
    pace: int = 1000  # This is in thousandths of the starting speed.
    cubes: list[Cube] = field(default_factory=list)
    wait: int = 0  # The next cube falls after this many ticks.
    sent: int = 0
    since: int = 0  # This counts the ticks since the supervisor last sent a needed cube.
    form: int = 0  # This rises with each clean play, and falls with each catch that costs stars.
    charge: int = 0  # A shake is ready when this reaches `T.charge`.
    quake: int = 0
    shakes: int = 0
    slips: int = 0  # This counts the bad catches in the current play.
    faults: int = 0  # This counts the slips in the current level's finished plays.
    flawless: int = 0
    solved: list[int] = field(default_factory=list)
    # Each mistake is the player's number and the number that was caught.
    mistakes: list[tuple[int, int]] = field(default_factory=list)
    mastery: list[int] = field(default_factory=list)  # These are the stars for each cleared level.
    drawn: dict[str, int] = field(default_factory=lambda: {"numbers": 0, "cubes": 0, "shakes": 0})
    events: list[Event] = field(default_factory=list)  # These are from the last tick only.

    def has(self, feature: str) -> bool:
        return self.level >= _FIRST_LEVELS[feature]

    def note(self, what: str, cube: Cube, number: int = 0) -> None:
        self.events.append((what, cube.id, cube.x, cube.y, number or cube.number))

    def speed_of(self, number: int) -> int:
        speed: int = (T.speed + T.speedPerUnit * number) * self.pace // 1000
        return speed


def stars_for(mistakes: int) -> int:
    """Returns the stars for a level that was cleared with this many mistakes."""
    return 3 if not mistakes else 2 if mistakes <= 2 else 1


def x_of(column: int) -> int:
    lane: int = T.width // T.columns
    return column * lane + int(lane - T.size) // 2


_FIRST_LEVELS = {level["brings"]: number for number, level in enumerate(T.levels, start=1)}
