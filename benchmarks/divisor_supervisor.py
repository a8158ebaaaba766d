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
    tally, offered, stars_lost = Counter(), {}, 0
    for _keys in playing(game, seed):
        world = game.world
        if not world.rest:
            offered |= {
                cube.id: cube.number for cube in world.cubes if abs(cube.y - T.floor) < T.size
            }
        for what, cube, *_rest in world.events:
            stars_lost += what in ("wrong", "hazard", "bolt")
            if what in ("needed", "spare"):
                offered.pop(cube, None)
            if what == "finished":
                tally.update(plays=1, unhurt=not stars_lost)
                tally["flawless"] = world.flawless
                offered, stars_lost = {}, 0
        if world.mastery:
            return tally
    starved = world.status == "timeout" and bool(Counter(world.needs) - Counter(offered.values()))
    return tally + Counter(plays=1, timeouts=world.status == "timeout", starved=starved)


def at_level(level, supervised, games):
    return sum(
        (one_level(level, 1000 * level + seed, supervised) for seed in range(games)), Counter()
    )


if __name__ == "__main__":
    with Pool() as pool:
        runs = {
            supervised: pool.starmap(at_level, [(level, supervised, games) for level in LEVELS])
            for supervised, games in ((True, GAMES), (False, GAMES // 3))
        }
    for supervised, tallies in runs.items():
        games = len(LEVELS) * (GAMES if supervised else GAMES // 3)
        print(f"{games} games, supervised {supervised}:", dict(sum(tallies, Counter())))
    success = [tally["unhurt"] / tally["plays"] for tally in runs[True]]
    print("plays finished without losing a star:", *(f"{share:.0%}" for share in success))
    print("flawless:", *(f"{tally['flawless'] / tally['plays']:.0%}" for tally in runs[True]))
    if "--plot" in sys.argv:
        panel = plots.panel(44, 30, 560, 150, "By level", LEVELS, [success])
        plots.save(
            "divisor-success.svg",
            620,
            230,
            ["Plays that the bot finishes without losing a star"],
            [panel],
        )
