"""Plays a game tick by tick. The world changes in place, since a replay can have 100,000 ticks."""

from collections.abc import Callable
from copy import copy

from puzzlehall.chance import Stream
from puzzlehall.divisor import supervisor
from puzzlehall.divisor.world import (
    HURRY,
    LEFT,
    LEVELS,
    NUMBERS,
    QUIT,
    RIGHT,
    SHAKE,
    UNDO,
    Cube,
    Settings,
    T,
    World,
    factors_of,
    stars_for,
    x_of,
)

_RIGHTMOST = T.width - T.size


class Game:
    """One game, which `step` advances by a tick. An undo replaces `world` with an earlier copy."""

    def __init__(self, settings: Settings, seed: int, world: World | None = None) -> None:
        self.settings = settings
        self.world = world or World(settings.level if settings.mode == "journey" else 0)
        # These are outside the world, so an undo does not reset them.
        self.ticks, self.undos = 0, T.undos
        self._past: list[World] = []
        self._streams = {purpose: Stream(seed, purpose) for purpose in self.world.drawn}
        self._begin_play()
        for _tick in range(T.headStart):
            self._fall()

    def step(self, keys: int) -> None:
        world = self.world
        world.events = []
        if self.ticks % T.undoEvery == 0 and world.has("undo"):
            self._past = [*self._past[1 - T.undoDepth * T.undos :], _copy_of(world)]
        self.ticks += 1
        if keys & UNDO and self.undos and self._past:
            # Older snapshots are kept, so that a second undo goes further back.
            self._past = self._past[: max(1, len(self._past) + 1 - T.undoDepth)]
            self.world, self.undos = _copy_of(self._past[-1]), self.undos - 1
            self.world.events = [("undo", 0, self.world.x, T.floor, 0)]
        elif keys & QUIT:
            world.status = "quit"
        else:
            self._advance(keys)
        if self.ticks >= T.longest and self.world.status == "playing":
            self.world.status = "complete"

    def _advance(self, keys: int) -> None:
        world = self.world
        stride = T.stride * (bool(keys & RIGHT) - bool(keys & LEFT))
        world.x = max(0, min(world.x + stride, _RIGHTMOST))
        world.quake = max(0, world.quake - 1)
        if keys & SHAKE and world.charge == T.charge:
            self._shake()
        for _turn in range(2 if keys & HURRY and world.has("hurry") else 1):
            self._fall()
            self._catch()
        if world.rest:
            world.rest -= 1
        elif self.settings.timed and world.status == "playing":
            world.clock -= 1
            if not world.clock:
                world.status = "timeout"

    def _draws(self, purpose: str) -> Callable[[int], int]:
        """Returns a function that draws a random whole number below its argument.

        The world stores how far each stream has got, so an undo takes back random draws too.
        """
        stream, drawn = self._streams[purpose], self.world.drawn

        def below(limit: int) -> int:
            stream.drawn = drawn[purpose]
            number = stream.below(limit)
            drawn[purpose] = stream.drawn
            return number

        return below

    def _begin_play(self) -> None:
        world, practised = self.world, self.settings.numbers
        prime = 7
        if world.level:
            prime, world.pace = (
                T.levels[world.level - 1]["prime"],
                T.levels[world.level - 1]["pace"],
            )
        elif world.solved and len(world.solved) % T.playsPerPace == 0:
            world.pace = min(world.pace * 11 // 10, T.fastest)
        # A level that introduces a prime gives only numbers with that factor.
        is_new = 0 < world.level <= 4
        numbers = [
            number
            for number in NUMBERS
            if number != world.number and (not is_new or factors_of(number)[-1] == prime)
        ]
        if practised:
            world.number = practised[len(world.solved)]
        else:
            world.number = numbers[self._draws("numbers")(len(numbers))]
        world.needs, world.clock, world.slips = [1, *factors_of(world.number)], T.clock, 0

    def _fall(self) -> None:
        world = self.world
        world.since += 1
        if not world.wait:
            self._supply()
        world.wait -= 1
        for cube in world.cubes[:]:
            cube.y += cube.speed
            cube.age += 1
            if cube.dx or cube.shape == "dart":
                _steer(cube)
            if cube.other and cube.age % T.flip == 0:
                cube.number, cube.other = cube.other, cube.number
                world.note("flipped", cube)
            if cube.fuse:
                self._burn(cube)
            if cube.prey and self._merged(cube):
                world.cubes.remove(cube)
            elif cube.y >= T.height:
                world.note("missed", cube)
                world.cubes.remove(cube)

    def _supply(self) -> None:
        """Sends the next cube, and sets the wait for the one after it."""
        world = self.world
        self._send(supervisor.next_cube(world, self._draws("cubes"), self.settings.supervised))
        world.wait = T.levels[world.level - 1]["every"] if world.level else T.every

    def _send(self, cube: Cube) -> None:
        self.world.sent = cube.id
        self.world.cubes.append(cube)
        self.world.note("sent", cube)

    def _burn(self, shooter: Cube) -> None:
        """Counts down a shooter's fuse. It first aims at the player, and later fires a bolt."""
        world = self.world
        shooter.fuse -= 1
        if shooter.fuse == T.warning:
            shooter.aim = world.x
            world.note("warned", shooter)
        elif not shooter.fuse:
            ticks, across = max(1, max(0, T.floor - shooter.y) // T.bolt), shooter.aim - shooter.x
            dx = abs(across) // ticks * (1 if across > 0 else -1)
            world.note("fired", shooter)
            self._send(Cube(world.sent + 1, "bolt", "fired", 0, shooter.x, shooter.y, T.bolt, dx))
            shooter.aim = -1

    def _merged(self, chaser: Cube) -> bool:
        """Moves a chasing cube after its prey, and returns whether it has now merged with it."""
        world = self.world
        prey = next((cube for cube in world.cubes if cube.id == chaser.prey), None)
        if not prey:
            chaser.prey = 0
            return False
        chaser.x = prey.x
        if chaser.y < prey.y:
            return False
        prey.number += chaser.number
        world.note("joined", chaser, prey.id)
        world.note("merged", prey)
        return True

    def _shake(self) -> None:
        world, below = self.world, self._draws("shakes")
        world.charge, world.quake, world.shakes = 0, T.quake, world.shakes + 1
        world.events.append(("shake", 0, world.x, T.floor, 0))
        # A shake is a reward, so it never moves an unwanted cube above the player.
        clear = [x for x in map(x_of, range(T.columns)) if abs(x - world.x) >= 2 * T.size]
        for cube in world.cubes:
            cube.x = (
                world.x if cube.number in world.needs and below(2) else clear[below(len(clear))]
            )
            world.note("shaken", cube)

    def _catch(self) -> None:
        world, size, floor = self.world, T.size, T.floor
        touching = [
            cube
            for cube in world.cubes
            if -size < cube.y - floor < size and -size < cube.x - world.x < size
        ]
        for cube in touching:
            if not world.rest and world.status == "playing":
                world.cubes.remove(cube)
                self._take(cube)

    def _take(self, cube: Cube) -> None:
        world = self.world
        if cube.kind == "star":
            world.stars = min(world.stars + 1, T.stars)
            world.note("star", cube)
        elif cube.kind != "number":
            self._hurt(cube, cube.kind, 2 if cube.kind == "hazard" else 1)
        elif cube.number in world.needs:
            world.needs.remove(cube.number)
            world.score += cube.number
            world.charge = min(world.charge + world.has("shake"), T.charge)
            world.note("needed", cube)
            if not world.needs:
                self._finish_play()
        else:
            world.mistakes.append((world.number, cube.number))
            if world.number % cube.number:
                self._hurt(cube, "wrong", 1)
            else:
                world.score -= cube.number
                world.slips += 1
                world.note("spare", cube)

    def _hurt(self, cube: Cube, how: str, stars: int) -> None:
        world = self.world
        world.stars = max(0, world.stars - stars)
        world.slips, world.form = world.slips + 1, max(world.form - 1, -T.form)
        world.note(how, cube)
        if not world.stars:
            world.status = "over"

    def _finish_play(self) -> None:
        world = self.world
        world.solved.append(world.number)
        world.events.append(("finished", 0, world.x, T.floor, world.number))
        world.faults += world.slips
        if not world.slips:
            world.flawless, world.form = world.flawless + 1, min(world.form + 1, T.form)
        if not world.has("star"):
            world.stars = min(world.stars + 1, T.stars)
        is_cleared = world.level and len(world.solved) % T.playsPerLevel == 0
        if is_cleared:
            world.mastery.append(stars_for(world.faults))
            world.faults = 0
            world.events.append(("cleared", 0, world.x, T.floor, world.level))
        if len(world.solved) == len(self.settings.numbers) or (
            is_cleared and world.level == LEVELS[-1]
        ):
            world.status = "complete"
            return
        world.level, world.rest = world.level + bool(is_cleared), T.rest
        self._begin_play()


def _steer(cube: Cube) -> None:
    if cube.shape == "dart":
        cube.speed += T.plunge
    cube.x += cube.dx
    turns = cube.shape == "diamond" and cube.age % T.sway == 0
    if turns or not 0 <= cube.x <= _RIGHTMOST:
        cube.x, cube.dx = max(0, min(cube.x, _RIGHTMOST)), -cube.dx


def _copy_of(world: World) -> World:
    twin = World(**{name: copy(value) for name, value in vars(world).items()})
    twin.cubes = [Cube(**vars(cube)) for cube in world.cubes]
    return twin
