"""Bot games of Journey, with and without the supervisor. --plot redraws the chart of its success.

Each game is one level, from five stars. A play is starved if it timed out although catching every
needed cube that reached the player's row would not have finished it.
"""

import sys
from collections import Counter
from multiprocessing import Pool

import plots

from puzzlehall.divisor.bot import playing
from puzzlehall.divisor.rules import Game
from puzzlehall.divisor.world import LEVELS, Settings, T

GAMES = int(next((each for each in sys.argv[1:] if each.isdecimal()), 200))  # at each level


def one_level(level, seed, supervised):
    game = Game(Settings("journey", level, supervised=supervised), seed)
    offered = {}
    for _keys in playing(game, seed):
        world = game.world
        if not world.rest:
            offered |= {
                cube.id: cube.number for cube in world.cubes if abs(cube.y - T.floor) < T.size
            }
        for what, cube, *_rest in world.events:
            if what in ("needed", "spare"):
                offered.pop(cube, None)
            if what == "finished":
                offered = {}
        if world.mastery:
            break
    timeout = world.status == "timeout"
    starved = timeout and bool(Counter(world.needs) - Counter(offered.values()))
    plays = len(world.solved) + (not world.mastery)
    return Counter(plays=plays, flawless=world.flawless, timeouts=timeout, starved=starved)


def at_level(level, supervised):
    return sum(
        (one_level(level, 1000 * level + seed, supervised) for seed in range(GAMES)), Counter()
    )


if __name__ == "__main__":
    runs = {}
    with Pool() as pool:
        for supervised in (False, True):
            runs[supervised] = pool.starmap(at_level, [(level, supervised) for level in LEVELS])
            total = dict(sum(runs[supervised], Counter()))
            print(f"{len(LEVELS) * GAMES} games, supervised {supervised}: {total}")
    success = [tally["flawless"] / tally["plays"] for tally in runs[True]]
    print("flawless plays, by level:", *(f"{share:.0%}" for share in success))
    if "--plot" in sys.argv:
        panel = plots.panel(44, 30, 560, 150, "By level", LEVELS, [success])
        legend = ["Plays that the bot finishes without a wrong catch"]
        plots.save("divisor-success.svg", 620, 230, legend, [panel])
