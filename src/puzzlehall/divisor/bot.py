"""A bot that plays for tests and tuning. It sees only the screen, a quarter of a second late."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from puzzlehall.chance import Stream
from puzzlehall.divisor.replay import AnySettings, Replay
from puzzlehall.divisor.rules import Game
from puzzlehall.divisor.world import HURRY, LEFT, RIGHT, SHAKE, UNDO, Settings, T, World, x_of

REACTION, GLANCE = 15, 5  # These are the ticks from seeing to acting, and between two looks.

_FORESIGHT = 45  # The bot avoids a harmful cube only if it lands within this many ticks.
_WOBBLE = 500  # Its aim may be off by up to this distance.
_LAPSES = 3  # At each look, it overlooks this percentage of the cubes.


class Seen(NamedTuple):
    """A cube as the bot sees it. `worth` is positive if the bot wants to catch it."""

    x: int
    y: int
    dx: int
    speed: int
    worth: int


class Sight(NamedTuple):
    cubes: list[Seen]
    stars: int
    can_shake: bool


def sight_of(world: World) -> Sight:
    cubes = []
    for cube in world.cubes:
        if cube.kind != "number":
            worth = {"star": 6, "hazard": -40, "bolt": -20}[cube.kind]
        elif cube.number in world.needs:
            worth = 10
        else:
            worth = -20 if world.number % cube.number else -6
        if cube.y > -T.size // 2:
            cubes.append(Seen(cube.x, cube.y, cube.dx, cube.speed, worth))
    return Sight(cubes, world.stars, world.charge == T.charge)


def playing(game: Game, seed: int) -> Iterator[int]:
    """Plays the game to its end, yielding each tick's keys after that tick has been played."""
    stream, sights = Stream(seed, "bot"), deque[Sight]()
    goal, stars, extra = game.world.x, game.world.stars, 0
    while game.world.status == "playing":
        x = game.world.x  # Unlike the cubes, its own position is known without delay.
        extra &= HURRY
        if game.ticks % GLANCE == 0:
            sights.append(sight_of(game.world))
            if len(sights) > REACTION // GLANCE:
                sight = sights.popleft()
                noticed = [cube for cube in sight.cubes if stream.word() % 100 >= _LAPSES]
                better = _goal_for(x, goal, noticed)
                goal = goal if better == goal else better + stream.below(2 * _WOBBLE) - _WOBBLE
                is_idle = all(
                    cube.worth < 0 and not 0 < T.floor - cube.y < 15_000 for cube in sight.cubes
                )
                extra = (
                    UNDO * (sight.stars < min(stars, 3)) | SHAKE * sight.can_shake | HURRY * is_idle
                )
                stars = sight.stars
        keys = extra | (
            RIGHT if goal - x > T.stride // 2 else LEFT if x - goal > T.stride // 2 else 0
        )
        game.step(keys)
        yield keys


def replay_by_bot(settings: Settings, seed: int) -> Replay[Settings]:
    return replay_of(Game(settings, seed), settings, seed)


def replay_of(game: Game, settings: AnySettings, seed: int) -> Replay[AnySettings]:
    """Plays a new game of any mode to its end, given the settings and seed that made it."""
    inputs = [[keys, len(list(run))] for keys, run in groupby(playing(game, seed))]
    return Replay(settings, seed, inputs, game.world.score)


def _goal_for(x: int, goal: int, cubes: list[Seen]) -> int:
    """Returns the best position to move to, assuming that every cube keeps its course."""
    passes = []
    for cube in cubes:
        first = (T.floor - T.size - cube.y) // cube.speed - REACTION
        last = (T.floor + T.size - cube.y) // cube.speed - REACTION
        if last > 0 and (cube.worth > 0 or first < _FORESIGHT):
            first = max(0, first)
            at = cube.x + cube.dx * (REACTION + min(first, _FORESIGHT))
            passes.append((first, last, at, cube.worth / (1 + first / 30)))

    def value_of(target: int) -> float:
        value, way, sign = 0.3 * (target == goal), abs(target - x), 1 if target > x else -1
        for first, last, at, worth in passes:
            one, other = (x + sign * min(way, T.stride * time) for time in (first, last))
            reach = T.size + _WOBBLE if worth < 0 else T.size - _WOBBLE
            if min(one, other) - reach < at < max(one, other) + reach:
                value += worth
        return value - way / int(T.width)

    return max([goal, *map(x_of, range(T.columns))], key=value_of)
