"""Chooses the next cube to fall: by chance in Classic, and to suit the player in Journey."""

from collections.abc import Callable

from puzzlehall.divisor.world import FACES, Cube, T, World, x_of

Below = Callable[[int], int]  # It draws a random whole number below its argument.

_SHAPES = ("diamond", "ball", "dart")
_APART = 5
_CROWDED = 40  # Two cubes that land within this many ticks get in each other's way.


def next_cube(world: World, below: Below, supervised: bool) -> Cube:
    if not world.level:
        return _new(world, "number", "chance", FACES[below(len(FACES))], _lane(world, below))
    if supervised and (wanted := _short_of(world)):
        cube = _new(world, "number", "needed", wanted[below(len(wanted))], 0)
        cube.x, world.since = clearest(world, cube, below), 0
        return cube
    if supervised and (chaser := _surprise(world, below)):
        return chaser
    cube = _filler(world, below, supervised)
    if supervised and world.form <= 0 and _blocks(world, cube):
        cube.x = clearest(world, cube, below)
    return cube


def _new(world: World, kind: str, why: str, number: int, x: int) -> Cube:
    return Cube(world.sent + 1, kind, why, number, x, -T.size, world.speed_of(number))


def _lane(world: World, below: Below) -> int:
    """Returns the x of a random column that none of the last few cubes is in.

    That keeps a faster cube from hiding a slower one.
    """
    taken = [cube.x for cube in world.cubes[-_APART:]]
    free = [x for x in map(x_of, range(T.columns)) if x not in taken]
    return free[below(len(free))]


def _landing(cube: Cube) -> int:
    """Returns the ticks until the cube reaches the floor."""
    ticks: int = max(0, T.floor - cube.y) // cube.speed
    return ticks


def _short_of(world: World) -> list[int]:
    """Returns the needed numbers of which too few are falling, or none if it is too soon."""
    if world.since < T.supplyEvery + T.supplyPerForm * world.form and world.clock > T.clock // 2:
        return []
    coming = [
        cube.number
        for cube in world.cubes
        if cube.kind == "number" and not cube.other and not cube.prey
        if cube.y < T.floor and world.rest < _landing(cube) < world.rest + world.clock
    ]
    # A player who is struggling or short of time gets a spare copy.
    spare = world.form < 0 or world.clock <= T.clock // 2
    short = [n for n in world.needs if coming.count(n) < world.needs.count(n) + spare]
    return [n for n in short if n not in coming] or short


def _gap(one: Cube, other: Cube) -> int:
    """Returns the distance between two cubes, or the full width if they land at different times."""
    return abs(one.x - other.x) if abs(_landing(one) - _landing(other)) < _CROWDED else T.width


def _blocks(world: World, cube: Cube) -> bool:
    return any(each.why == "needed" and _gap(cube, each) < 2 * T.size for each in world.cubes)


def clearest(world: World, cube: Cube, below: Below) -> int:
    """Tries three columns, and returns the x furthest from cubes that land when this one does."""
    best, most = 0, -1
    for _try in range(3):
        cube.x = _lane(world, below)
        room = min([T.width, *(_gap(cube, each) for each in world.cubes)])
        if room > most:
            best, most = cube.x, room
    return best


def _surprise(world: World, below: Below) -> Cube | None:
    """Sometimes returns a cube that will chase a needed one and add its number to it."""
    if not world.has("surprise") or world.clock < T.clock // 2 or world.form < 0:
        return None
    if any(cube.prey for cube in world.cubes):
        return None
    for prey in world.cubes:
        addends = [face for face in FACES if prey.number + face in FACES]
        is_wanted = prey.why == "needed" and prey.number in world.needs
        if is_wanted and addends and 2 * T.size < prey.y < T.height // 4:
            if below(100) >= T.odds["surprise"]:
                return None
            cube = _new(world, "number", "surprise", addends[below(len(addends))], 0)
            cube.x, cube.speed, cube.prey = prey.x, 3 * prey.speed, prey.id
            return cube
    return None


def _filler(world: World, below: Below, supervised: bool) -> Cube:
    """Returns a cube for when no needed one is due: a star, a hazard or a random number."""

    def happens(feature: str, percent: int) -> bool:
        return world.has(feature) and below(100) < percent

    x, lacking = _lane(world, below), T.stars - world.stars
    if happens("star", T.odds["star"] * lacking):
        return _new(world, "star", "help", 0, x)
    if happens("hazard", T.odds["hazard"] + world.form):
        return _new(world, "hazard", "challenge", 0, x)
    # Each level also drops the next prime up, so that there is something to dodge.
    faces = list(FACES[: FACES.index(T.levels[world.level - 1]["prime"]) + 2])
    if supervised and world.cubes and world.cubes[-1].number in faces:
        faces.remove(world.cubes[-1].number)
    cube = _new(world, "number", "variety", faces.pop(below(len(faces))), x)
    if happens("two-faced", T.odds["two-faced"]):
        cube.other, cube.why = faces[below(len(faces))], "challenge"
    elif happens("shooter", T.odds["shooter"] + (world.form > 0)):
        cube.fuse, cube.why = 2 * T.warning, "challenge"
    elif happens(_SHAPES[0], T.odds["shaped"]):
        shapes = [shape for shape in _SHAPES if world.has(shape)]
        cube.shape = shapes[below(len(shapes))]
        if cube.shape == "dart":
            cube.speed //= 2
        else:
            cube.dx = T.drift if below(2) else -T.drift
    return cube
