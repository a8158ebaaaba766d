"""Bot rounds of Factorise at each level, and the longest wait for a cube of any one prime."""

import sys
from collections import Counter

from puzzlehall.divisor.bot import playing
from puzzlehall.divisor.factorise.levels import LEVELS, FallingSettings
from puzzlehall.divisor.factorise.rules import Factorise
from puzzlehall.divisor.world import T

ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 50  # at each level

for level in LEVELS:
    endings, ticks, longest = Counter(), 0, 0
    for seed in range(1000 * level, 1000 * level + ROUNDS):
        game = Factorise(FallingSettings(level), seed)
        landed = dict.fromkeys(game.plan.primes, 0)
        for _keys in playing(game, seed):
            for cube in game.world.cubes:
                if cube.y + cube.speed > T.floor - T.size:
                    landed[cube.number] = game.ticks
            longest = max(longest, game.ticks - min(landed.values()))
        endings[game.world.status] += 1
        ticks += game.ticks
    mean, wait = ticks / ROUNDS / T.second, longest / T.second
    print(f"level {level}: {dict(endings)}, {mean:.0f} s a round, longest wait {wait:.1f} s")
