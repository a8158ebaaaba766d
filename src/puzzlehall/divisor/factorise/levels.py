"""Factorise's levels and settings, and the questions that a seed deals from them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import gcd
from typing import NamedTuple

from puzzlehall.chance import Stream
from puzzlehall.divisor.factorise.questions import (
    LARGEST,
    NUMBERS,
    PRIMES,
    Kind,
    Numbers,
    Question,
    primes_of,
)
from puzzlehall.divisor.world import DivisorError
from puzzlehall.i18n import gettext as _

DEALT, MOST_QUESTIONS = 5, 12  # These count the questions in a round.
LEAST_LIMIT = 30  # Below this, there are too few numbers to deal a round from.
_WITH_NEWEST = 3  # This many of a round's numbers have its largest prime, where there are enough.


class Level(NamedTuple):
    """Stored plays depend on these values, so changing one needs a new version of the rules."""

    kind: Kind
    prime: int  # No number has a larger prime factor.
    least: int
    most: int
    pace: int  # The cubes fall at this many thousandths of the usual speed.
    every: int  # A cube falls once in this many ticks.


LEVELS = dict(
    enumerate(
        (
            Level("factors", 3, 6, 36, 900, 56),
            Level("factors", 5, 10, 60, 950, 50),
            Level("factors", 7, 14, 100, 1000, 44),
            Level("factors", 11, 22, 150, 1050, 38),
            Level("factors", 13, 26, 200, 1100, 34),
            Level("factors", 13, 150, 500, 1150, 32),
            Level("hcf", 7, 8, 60, 1000, 44),
            Level("hcf", 13, 40, 300, 1100, 34),
            Level("lcm", 7, 4, 30, 1000, 44),
            Level("lcm", 13, 12, 100, 1100, 34),
        ),
        start=1,
    )
)


@dataclass(frozen=True)
class Settings:
    level: int = 1
    numbers: tuple[Numbers, ...] = ()  # If given, these are the questions' numbers, in turn.
    prime: int = 0  # This and `most` replace the level's own limits, unless they are 0.
    most: int = 0

    def __post_init__(self) -> None:
        is_sound = (
            type(self.level) is type(self.prime) is type(self.most) is int
            and self.prime in (0, *PRIMES[1:])
            and (not self.most or LEAST_LIMIT <= self.most <= LARGEST)
            and isinstance(self.numbers, list | tuple)
            and all(isinstance(each, list | tuple) for each in self.numbers)
            and all(type(number) is int for each in self.numbers for number in each)
        )
        if not is_sound:
            raise _unsound()
        if self.level not in LEVELS:
            raise DivisorError("level", _("Factorise has levels 1 to {n}.").format(n=len(LEVELS)))
        object.__setattr__(self, "numbers", tuple(map(tuple, self.numbers)))
        if len(self.numbers) > MOST_QUESTIONS:
            message = _("A round has at most {most} questions.").format(most=MOST_QUESTIONS)
            raise DivisorError("numbers", message)
        for numbers in self.numbers:
            _check(Question(self.kind, numbers))

    @property
    def kind(self) -> Kind:
        return LEVELS[self.level].kind

    @property
    def size(self) -> int:
        """The number of questions in the round."""
        return len(self.numbers) or DEALT

    @property
    def is_standard(self) -> bool:
        """Whether this is a level as everyone gets it."""
        return not (self.numbers or self.prime or self.most)

    @property
    def primes(self) -> Numbers:
        """The primes that are on offer. They always include 2, 3 and 5."""
        used = (primes_of(number)[-1] for each in self.numbers for number in each)
        largest = max(5, self.prime or LEVELS[self.level].prime, *used)
        return PRIMES[: PRIMES.index(largest) + 1]


@dataclass(frozen=True)
class FallingSettings(Settings):
    timed: bool = True
    pace: str = ""  # With "slow", the page plays fewer ticks a second.
    mode: str = "factorise"  # This tells its replays from those of Classic and Journey.

    def __post_init__(self) -> None:
        super().__post_init__()
        is_sound = type(self.timed) is bool and self.pace in ("", "slow")
        if not is_sound or self.mode != "factorise":
            raise _unsound()

    @property
    def is_standard(self) -> bool:
        return super().is_standard and self.timed and not self.pace


def deal(settings: Settings, seed: int) -> tuple[Numbers, ...]:
    """Returns the numbers of each question in a round. Dealt ones come smallest first."""
    if settings.numbers:
        return settings.numbers
    level, stream = level_of(settings), Stream(seed, "questions")
    pool = pool_of(level)
    newest = [each for each in pool if Question(level.kind, each).value % level.prime == 0]
    dealt = stream.sample(newest, min(_WITH_NEWEST, len(newest)))
    dealt += stream.sample([each for each in pool if each not in dealt], DEALT - len(dealt))
    return tuple(sorted(dealt, key=max))


def level_of(settings: Settings) -> Level:
    """Returns the settings' level, with their own limits in place of its usual ones."""
    level = LEVELS[settings.level]
    if settings.most:
        level = level._replace(least=min(level.least, settings.most // 5), most=settings.most)
    return level._replace(prime=settings.prime or level.prime)


@lru_cache(maxsize=32)
def pool_of(level: Level) -> tuple[Numbers, ...]:
    """Returns all that a level may ask. A pair shares a factor, and neither divides the other."""
    numbers = [
        number
        for number in NUMBERS
        if level.least <= number <= level.most and number not in PRIMES
        if primes_of(number)[-1] <= level.prime
    ]
    if level.kind == "factors":
        return tuple((number,) for number in numbers)
    shared = 4 if level.kind == "hcf" else 2
    return tuple(pair for pair in combinations(numbers, 2) if shared <= gcd(*pair) < pair[0])


def _unsound() -> DivisorError:
    return DivisorError("settings", _("The “settings” are not those of any game."))


def _check(question: Question) -> None:
    """Raises a DivisorError that says why a question cannot be asked, if it cannot."""
    numbers, message = question.numbers, ""
    if unfit := [number for number in numbers if number not in NUMBERS]:
        message = _("{number} cannot be set: use 2 to 500, with no prime factor over 13.")
        message = message.format(number=str(unfit[0])[:20])
    elif len(numbers) != (1 if question.kind == "factors" else 2):
        message = _("Prime factors take one number each. An HCF or an LCM takes a pair.")
    elif question.value == 1:
        message = _("{} and {} share no prime factor, so there is none to find.").format(*numbers)
    if message:
        raise DivisorError("numbers", message)
