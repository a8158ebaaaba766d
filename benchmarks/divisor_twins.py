"""2,000 bot games in Python and in Node, compared by a hash of the whole state on every tick.

It needs `node`. Each game starts at another level, and is cut off after 30 seconds.
With --factorise, it compares 300 rounds of that mode.
"""

import hashlib
import json
import subprocess
import sys
from collections import Counter
from itertools import islice
from multiprocessing import Pool
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from puzzlehall.divisor.bot import playing
from puzzlehall.divisor.factorise import levels
from puzzlehall.divisor.replay import Replay
from puzzlehall.divisor.world import LEVELS, Settings
from tests.divisor.support import for_twin, game_of, state_of, twin_source

IS_FACTORISE = "--factorise" in sys.argv
GAMES, BATCH, TICKS = 300 if IS_FACTORISE else 2000, 50, 1800


def compare(first):
    replays, digests, tally = [], [], Counter()
    for seed in range(first, first + BATCH):
        level = seed % (len(LEVELS) + 1)
        settings = Settings("journey", level) if level else Settings()
        if IS_FACTORISE:
            settings = levels.FallingSettings(seed % len(levels.LEVELS) + 1)
        game = game_of(settings, seed)
        inputs, states = [], []
        for keys in islice(playing(game, seed), TICKS):
            inputs.append([keys, 1])
            states.append(state_of(game))
            tally.update(event[0] for event in game.world.events)
        replays.append(for_twin(Replay(settings, seed, inputs, 0)))
        digests.append(hashlib.sha1("\n".join(states).encode()).hexdigest())
        tally.update(games=1, ticks=game.ticks)
    script = f"""{twin_source()}
        for (const replay of {json.dumps(replays)}) {{
          console.log(require("crypto").createHash("sha1").update(states(replay)).digest("hex"));
        }}"""
    twins = subprocess.run(["node", "-"], input=script, capture_output=True, text=True, check=True)
    tally["disagreements"] = sum(a != b for a, b in zip(digests, twins.stdout.split(), strict=True))
    return tally


if __name__ == "__main__":
    with Pool() as pool:
        total = sum(pool.map(compare, range(0, GAMES, BATCH)), Counter())
    print(f"{total.pop('disagreements', 0)} disagreements;", dict(total))
