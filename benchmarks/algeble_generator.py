"""The generator's balance and speed, beside plain rejection sampling. --plot redraws the chart."""

import random
import statistics
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import islice

import plots

from puzzlehall.algeble import AlgebleError, generate
from puzzlehall.algeble.expressions import CHARACTERS, DIGITS, LENGTHS, OPERATORS, check_secret
from puzzlehall.algeble.shapes import shape_of, shapes_of

DRAWS, PLAIN_DRAWS, SINGLES = 1_000_000, 20_000, 1000


def plain_rejection(length):
    """Random characters, until they happen to be a secret."""
    source = random.Random(1)
    while True:
        with suppress(AlgebleError):
            yield check_secret("".join(source.choices(CHARACTERS, k=length))).text


def timed(secrets, count):
    began = time.perf_counter()
    drawn = list(islice(secrets, count))
    return drawn, time.perf_counter() - began


def shares_of(secrets, length):
    counts = Counter("".join(secrets)) + Counter(map(shape_of, secrets))
    groups = {"shapes": shapes_of(length), "digits": DIGITS, "operators": OPERATORS}
    return {
        name: {key: counts[key] / sum(counts[each] for each in keys) for key in keys}
        for name, keys in groups.items()
    }


def worst_gap(shares):
    return max(abs(share * len(shares) - 1) for share in shares.values())


def main():
    panels = []
    next(generate(8, 0))  # loads NumPy
    for row, length in enumerate(LENGTHS):
        ours, seconds = timed(generate(length, 2026), DRAWS)
        plain, plain_seconds = timed(plain_rejection(length), PLAIN_DRAWS)
        rate, plain_rate = DRAWS / seconds, PLAIN_DRAWS / plain_seconds
        singles = [timed(generate(length, seed), 1)[1] * 1000 for seed in range(SINGLES)]
        print(
            f"length {length}: {rate:,.0f} a second, {rate / plain_rate:.1f} times plain rejection"
        )
        print(
            f"  one secret: median {statistics.median(singles):.1f} ms, worst {max(singles):.1f} ms"
        )
        ours, plain = shares_of(ours, length), shares_of(plain, length)
        for name, x, width in (("shapes", 44, 380), ("digits", 474, 220), ("operators", 744, 100)):
            gaps = f"{worst_gap(ours[name]):.1%}; plain rejection {worst_gap(plain[name]):.0%}"
            print(f"  {name}: furthest from an even share by {gaps}")
            print("   ", *(f"{share:.2%}" for share in ours[name].values()))
            series = [list(each[name].values()) for each in (ours, plain)]
            labels = [] if name == "shapes" else ours[name]
            title = f"Length {length}: {name}"
            panels.append(plots.panel(x, 36 + 150 * row, width, 96, title, labels, series))
    if "--plot" in sys.argv:
        legend = ["The generator", "Plain rejection sampling"]
        plots.save("algeble-balance.svg", 890, 486, legend, panels)


if __name__ == "__main__":
    main()
