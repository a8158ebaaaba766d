"""How soon the solver's entries settle the result, beside lawful entries picked at random.

Usage: algeble_strength.py [GAMES]
"""

import random
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from puzzlehall import algeble
from puzzlehall.algeble.expressions import LENGTHS
from puzzlehall.algeble.puzzles import puzzle_for
from puzzlehall.algeble.settings import MODES, Settings


def random_entry(target, length, dice):
    while True:
        opening = "".join(dice.choices("0123456789+-*/", k=dice.randint(length - 5, length - 2)))
        try:
            rest = target - algeble.check(opening).value
            if rest.denominator == 1:
                return algeble.check(f"{opening}{int(rest):+}", length=length).text
        except algeble.AlgebleError:
            pass


def play(length, is_solver, seed):
    """The rounds until one result is left, and the guesses that the variant would take."""
    puzzle, dice = puzzle_for(Settings(length=length), seed), random.Random(seed)
    clues, solution, guesses = [], algeble.solve(length), 1
    for target in puzzle.targets:
        entry = solution.suggestion(target) if is_solver else random_entry(target, length, dice)
        clues.append((entry, algeble.clue(puzzle.secret, entry)))
        solution = algeble.solve(length, clues)
        if len(clues) == MODES["variant"].rounds:
            guesses = list(solution.odds).index(puzzle.result) + 1
        if solution.result:
            assert solution.result == puzzle.result
            break
    return len(clues), guesses


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    with ProcessPoolExecutor() as pool:
        for length in LENGTHS:
            for name, is_solver in (("solver", True), ("random", False)):
                played = pool.map(partial(play, length, is_solver), range(games))
                rounds, guesses = zip(*played, strict=True)
                error = statistics.stdev(rounds) / games**0.5
                print(
                    f"length {length}, {name}: {statistics.mean(rounds):.2f} rounds"
                    f" (± {error:.2f}, at most {max(rounds)});"
                    f" the variant takes {statistics.mean(guesses):.2f} guesses"
                )
