import json
import math
import pickle
from collections import Counter
from functools import cache
from itertools import islice, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlehall import algeble
from puzzlehall.algeble.clues import Clue
from puzzlehall.algeble.expressions import check_secret
from puzzlehall.algeble.generator import LOTS, weights_for
from puzzlehall.algeble.puzzles import puzzle_for
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.shapes import shape_of, shapes_of
from puzzlehall.algeble.solver.census import count_all, totals_file
from puzzlehall.algeble.solver.entries import entries_for, marks_of
from puzzlehall.algeble.solver.sample import packed, unpacked
from puzzlehall.algeble.solver.solution import Solution
from tests.algeble.support import CHARACTERS, plain_marks

COUNTED = list(map(json.loads, Path(__file__).with_name("clues.jsonl").read_text().splitlines()))


def shared_digits(one, other):
    return (Counter(str(one)) & Counter(str(other))).total()


@cache
def targets_for(result):
    return sum(shared_digits(result, target) < 2 for target in range(100, 1000))


def brute_force(clues, *, extra_logic, redundant):
    """Each secret that fits, with its result, from every text that the marks allow at a glance."""
    absent = {
        char
        for _target, entry, marks in clues
        for char in entry
        if {mark for each, mark in zip(entry, marks, strict=True) if each == char} == {"X"}
    }
    alphabets = [
        [
            char
            for char in set(CHARACTERS) - absent
            if all(
                (entry[at] == char) == (marks[at] == "O")
                for _t, entry, marks in clues
                if marks[at] == "O" or entry[at] == char
            )
        ]
        for at in range(len(clues[0].entry))
    ]
    if math.prod(map(len, alphabets)) > 20_000:
        return None
    found = {}
    for text in map("".join, product(*alphabets)):
        if all(plain_marks(text, entry) == marks for _target, entry, marks in clues):
            try:
                result = int(check_secret(text, allow_redundancy=redundant).value)
            except algeble.AlgebleError:
                continue
            if all(
                shared_digits(result, t) < (2 if extra_logic else 4) and t != result
                for t, *_ in clues
            ):
                found[text] = result
    return found


@pytest.mark.parametrize("case", COUNTED, ids=lambda case: case["secret"])
def test_counts_agree_with_an_independent_count(case):
    solution = algeble.solve(case["length"], case["clues"])
    assert (solution.expressions, solution.results) == (case["expressions"], case["results"])
    assert sum(solution.odds.values()) == pytest.approx(1)
    for example in solution.examples:
        assert check_secret(example).value in solution.odds
        assert all(plain_marks(example, entry) == marks for entry, marks in case["clues"])


@settings(max_examples=60)
@given(st.sampled_from([8, 9, 10]), st.integers(0, 2**30), st.booleans(), st.booleans())
@pytest.mark.slow
def test_counts_and_odds_agree_with_brute_force(length, seed, extra_logic, redundant):
    chosen = Settings(length=length, extra_logic=extra_logic, redundant_secret=redundant)
    puzzle, clues = puzzle_for(chosen, seed), []
    entries = algeble.generate(length, seed + 1, redundant=True)
    for target, entry in zip(puzzle.targets, entries, strict=False):
        clues.append(Clue(target, entry, plain_marks(puzzle.secret, entry)))
        if found := brute_force(clues, extra_logic=extra_logic, redundant=redundant):
            break
    totals = json.loads(totals_file(length, redundant).read_text())
    shapes, weights = dict(zip(shapes_of(length), totals["shapes"], strict=True)), Counter()
    for text, result in found.items():
        chance = math.prod(weights_for(length, redundant)[char] / LOTS for char in text)
        for drawn in range(len(clues) * extra_logic):
            chance /= targets_for(result) - drawn
        weights[result] += chance / shapes[shape_of(text)]

    solution = Solution(chosen, clues)
    assert solution.expressions == len(found)
    assert solution.odds == pytest.approx({n: w / weights.total() for n, w in weights.items()})


@pytest.mark.parametrize(
    ("length", "total"), [(8, 19_211_648), (9, 176_504_047), (10, 1_422_536_355)]
)
def test_with_no_clue_every_secret_fits(length, total):
    solution = algeble.solve(length)
    assert (solution.expressions, solution.results, solution.result) == (total, 900, None)


@pytest.mark.parametrize(("length", "redundant"), [(8, False), (8, True), (9, False), (10, False)])
@pytest.mark.slow
def test_the_kept_totals_are_what_the_search_finds(length, redundant):
    kept, found = (
        json.loads(totals_file(length, redundant).read_text()),
        count_all(length, redundant),
    )
    assert kept == {name: pytest.approx(each, rel=1e-10, abs=0) for name, each in found.items()}


def test_the_odds_are_how_often_the_generator_draws_each_result():
    draws, odds = 40_000, algeble.solve(8).odds
    seen = Counter(algeble.check(each).value for each in islice(algeble.generate(8, 5), draws))
    chi_squared = sum((seen[n] - draws * p) ** 2 / (draws * p) for n, p in odds.items())
    assert chi_squared < 899 + 4 * math.sqrt(2 * 899)


@pytest.mark.parametrize(
    ("clues", "round"),
    [
        ([("7+299-38", "XXXX#XXX")], 1),  # a # after an X of the same character
        ([("7+299-38", "OOOOOOOO")], 1),  # a target is never the result
        ([("7+299-38", "#X#XXO#X"), ("7+299-38", "XX#XXO#X"), ("1168-900", "XXXXXXXX")], 2),
        ([("7+299-38", "#X#XXO#X"), ("22*31-70", "OOOOOOOX"), ("22*31-75", "OOOOOOXX")], 3),
        ([("12+345-6", "########"), ("7*8*9+90", "###XXXX#")], 2),
    ],
)
def test_a_contradiction_names_its_round(clues, round):
    with pytest.raises(algeble.Contradiction, match=f"Round {round}") as caught:
        algeble.solve(8, clues)
    assert pickle.loads(pickle.dumps(caught.value)).round == round


@pytest.mark.parametrize("length", [8, 9, 10])
@pytest.mark.parametrize("target", [100, 557, 999])
def test_every_candidate_entry_is_lawful_and_equals_the_target(length, target):
    entries = entries_for(target, algeble.solve(length).sample_at(target), length, False)
    assert len(entries) > 600
    assert {algeble.check(unpacked(each, length)).value for each in entries.tolist()} == {target}


def test_marks_in_bulk_separate_secrets_as_the_rules_do():
    secrets, entries = (list(islice(algeble.generate(10, seed), 150)) for seed in (1, 2))
    for entry, codes in zip(entries, marks_of(packed(entries), packed(secrets), 10), strict=True):
        marks = [plain_marks(secret, entry) for secret in secrets]
        assert len(set(marks)) == len(np.unique(codes)) == len(set(zip(marks, codes, strict=True)))


@pytest.mark.slow
def test_the_suggestions_settle_a_game_in_a_few_rounds():
    rounds = 0
    for seed in range(10):
        puzzle, clues, solution = puzzle_for(Settings(), seed), [], algeble.solve(8)
        while not solution.result:
            entry = solution.suggestion(puzzle.targets[len(clues)])
            clues.append((entry, plain_marks(puzzle.secret, entry)))
            solution = algeble.solve(8, clues)
        assert solution.result == puzzle.result
        rounds += len(clues)
    assert rounds <= 36
