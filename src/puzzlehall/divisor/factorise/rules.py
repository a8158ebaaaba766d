"""The falling form, tick by tick. Cubes move and are caught as in Classic.

Its supervisor deals the primes from a bag, which it refills when it is empty. So every prime
falls equally often, and the mix gives no answer away. Of n primes, each comes within any 2n - 1
cubes, and that is always soon enough for it to land before the clock runs out.
"""

from dataclasses import dataclass, field
from math import prod

from puzzlehall.divisor import rules, supervisor
from puzzlehall.divisor.factorise.levels import LEVELS, FallingSettings, deal
from puzzlehall.divisor.factorise.questions import Numbers, Question, divided
from puzzlehall.divisor.world import Cube, Settings, T, World, stars_for

# The page's twin is given these, with the rest of the plan.
_RESPITE = 120  # Nothing is caught for this many ticks after a mistake or a finished question.
_BONUS = 10  # A question without a mistake earns this many points, times the level.
_SPEED, _SPEED_PER_FORM = 180, 10


@dataclass(frozen=True)
class Plan:
    """All that the settings and the seed fix before a round begins."""

    numbers: tuple[Numbers, ...]
    needs: list[list[int]]  # These are the primes that answer each question.
    primes: Numbers
    speed: int
    speed_per_form: int
    every: int
    respite: int
    bonus: int


def plan_of(settings: FallingSettings, seed: int) -> Plan:
    level, numbers = LEVELS[settings.level], deal(settings, seed)
    needs = [Question(level.kind, each).primes for each in numbers]
    speed, bonus = _SPEED * level.pace // 1000, _BONUS * settings.level
    return Plan(
        numbers, needs, settings.primes, speed, _SPEED_PER_FORM, level.every, _RESPITE, bonus
    )


@dataclass(eq=False)
class FactoriseWorld(World):
    """Its `number` is the product of `needs`. A mistake is a question's index and a prime."""

    left: Numbers = ()  # This is what remains of the question's numbers.
    found: list[int] = field(default_factory=list)
    last: list[int] = field(default_factory=list)  # This is `found` at the last finished question.
    bag: list[int] = field(default_factory=list)
    spent: list[int] = field(default_factory=list)  # These are the ticks taken at each question.


class Factorise(rules.Game):
    world: FactoriseWorld

    def __init__(self, settings: FallingSettings, seed: int) -> None:
        self.plan = plan_of(settings, seed)
        # At level 0, the world has none of Journey's features.
        super().__init__(Settings(timed=settings.timed), seed, FactoriseWorld(level=0))

    def _advance(self, keys: int) -> None:
        self.world.spent[-1] += not self.world.rest
        super()._advance(keys)

    def _begin_play(self) -> None:
        world, index = self.world, len(self.world.solved)
        world.left, world.needs = self.plan.numbers[index], [*self.plan.needs[index]]
        world.number, world.found, world.clock, world.slips = prod(world.needs), [], T.clock, 0
        world.spent.append(0)

    def _supply(self) -> None:
        world, plan, below = self.world, self.plan, self._draws("cubes")
        world.bag = world.bag or [*plan.primes]
        prime = world.bag.pop(below(len(world.bag)))
        speed = plan.speed + plan.speed_per_form * world.form
        cube = Cube(world.sent + 1, "number", "turn", prime, 0, -T.size, speed)
        cube.x = supervisor.clearest(world, cube, below)
        self._send(cube)
        world.wait = plan.every

    def _take(self, cube: Cube) -> None:
        world, prime = self.world, cube.number
        if prime not in world.needs:
            world.mistakes.append((len(world.solved), prime))
            world.rest = self.plan.respite
            self._hurt(cube, "wrong", 1)
            return
        world.needs.remove(prime)
        world.found.append(prime)
        world.left, world.number = divided(world.left, prime), world.number // prime
        world.score, world.clock = world.score + prime, T.clock
        world.note("needed", cube)
        if not world.needs:
            self._finish_play()

    def _finish_play(self) -> None:
        world = self.world
        world.last = world.found
        world.solved.append(prod(world.found))
        world.events.append(("finished", 0, world.x, T.floor, world.solved[-1]))
        world.stars = min(world.stars + 1, T.stars)
        if not world.slips:
            world.flawless, world.form = world.flawless + 1, min(world.form + 1, T.form)
            world.score += self.plan.bonus
        if len(world.solved) == len(self.plan.numbers):
            world.mastery.append(stars_for(len(world.mistakes)))
            world.status = "complete"
        else:
            world.rest = self.plan.respite
            self._begin_play()
