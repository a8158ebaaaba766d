"""Writes the solver's totals for a game with no clue. They depend on the generator's weights."""

import json

from puzzlehall.algeble.expressions import LENGTHS
from puzzlehall.algeble.solver.census import count_all, totals_file

if __name__ == "__main__":
    for length in LENGTHS:
        for redundant in (False, True):
            totals = count_all(length, redundant)
            for name in ("shapes", "odds"):
                totals[name] = [float(f"{each:.12g}") for each in totals[name]]
            totals_file(length, redundant).write_text(json.dumps(totals) + "\n", encoding="utf-8")
            print(f"length {length}{', redundant' * redundant}: {totals['secrets']:,} secrets")
