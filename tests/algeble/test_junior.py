import re
from collections import Counter
from itertools import combinations, islice, product

import pytest

from puzzlehall.algeble import AlgebleError, guide, pencil, rules
from puzzlehall.algeble.equation.game import GAME as EQUATION
from puzzlehall.algeble.game import GAME as ALGEBLE
from puzzlehall.algeble.game import Entry
from puzzlehall.algeble.junior import solver
from puzzlehall.algeble.junior.game import GAME as JUNIOR
from puzzlehall.algeble.junior.puzzles import from_list, puzzle_for
from puzzlehall.algeble.junior.secrets import all_secrets, draw_secrets
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.algeble.tables import texts_in
from tests.algeble.support import (
    CHARACTERS,
    entry_for,
    plain_is_redundant,
    plain_marks,
    plain_value,
)

SETS = ["".join(signs) for size in range(1, 5) for signs in combinations("+-*/", size)]


def begun(settings, seed=1):
    return rules.State(settings, puzzle_for(settings, seed))


def test_the_secrets_are_those_that_brute_force_finds():
    form = re.compile(r"(0|[1-9][0-9]*)([-+*/][1-9][0-9]*)+")
    texts = filter(form.fullmatch, map("".join, product(CHARACTERS, repeat=5)))
    lawful = (text for text in texts if not plain_is_redundant(text))
    wanted = [text for text in lawful if plain_value(text) in range(10, 100)]
    assert sorted(texts_in(all_secrets(5, "+-*/").table)) == sorted(wanted)


@pytest.mark.parametrize("length", [5, 6, 7])
@pytest.mark.parametrize("operators", SETS)
def test_every_target_can_be_made(length, operators):
    state = begun(JuniorSettings(length, rounds=35, operators=operators))
    secret, result = state.puzzle.secret, state.puzzle.result
    assert (len(secret), plain_value(secret)) == (length, result)
    assert set(secret) <= set(f"0123456789{operators}")
    while state.phase == "clues":
        assert state.target in range(10, 100)
        assert sorted(str(state.target)) != sorted(str(result))
        state = rules.enter(state, solver.easy_entry(state.settings, state.target))
    assert rules.guess(state, str(result)).phase == "won"


@pytest.mark.parametrize("length", [5, 6, 7])
def test_secrets_are_balanced(length):
    drawn = list(islice(draw_secrets(JuniorSettings(length, operators="+-*/"), 1), 60_000))
    chars = Counter("".join(drawn))
    shapes = Counter(re.sub("[0-9]", "d", re.sub("[-+*/]", " ", each)) for each in drawn)
    for counts in ([chars[c] for c in "0123456789"], [chars[c] for c in "+-*/"], shapes.values()):
        even = sum(counts) / len(counts)
        assert max(abs(count / even - 1) for count in counts) < 0.05


def test_a_seed_keeps_its_puzzle():
    dealt = [puzzle_for(JuniorSettings(length), 123_456_789) for length in (5, 6, 7)]
    assert [(each.secret, each.targets[0]) for each in dealt] == [
        ("6-4+8", 14),
        ("61-8-4", 29),
        ("4+9-7+6", 31),
    ]


def test_other_operators_and_long_guesses_are_refused():
    state = begun(JuniorSettings())
    with pytest.raises(AlgebleError, match=r"only these operators: \+ -"):
        rules.enter(state, "2*3*4")
    with pytest.raises(AlgebleError, match="10 to 99"):
        rules.guess(rules.begin_guessing(state), "100")


@pytest.mark.parametrize("wrong", [{"length": 8}, {"operators": ""}, {"operators": "+^"}])
def test_a_wrong_setting_is_refused(wrong):
    with pytest.raises(AlgebleError) as refusal:
        JuniorSettings(**wrong)
    assert refusal.value.code == "setting"


def test_a_list_sets_the_length_and_adds_its_operators():
    settings, seed = from_list(JuniorSettings(), ["6*7+10"], 5)
    assert (settings.length, settings.operators, settings.mode) == (6, "+-*", "custom")
    assert puzzle_for(settings, seed).secret == "6*7+10"


def test_the_coach_counts_as_brute_force_does():
    state = begun(settings := JuniorSettings())
    left = texts_in(all_secrets(5, "+-").table)
    counts = []
    for _round in range(3):
        state = rules.enter(state, entry_for(state.target, 5))
        target, entry, marks = state.clues[-1]
        left = [each for each in left if plain_marks(each, entry) == marks]
        left = [each for each in left if sorted(str(plain_value(each))) != sorted(str(target))]
        counts.append((len(left), len(set(map(plain_value, left)))))
    review = solver.review_of(settings, state.clues, state.puzzle.result)
    assert [(each.secrets, each.results) for each in review.rounds] == counts


def test_the_easy_entry_takes_a_round_step():
    assert solver.easy_entry(JuniorSettings(7), 96) == "196-100"


@pytest.mark.parametrize(
    ("part", "secret", "marks"),
    [
        (guide.PARTS[0], "6+8=14", ["XOXOOX", "#O#OOX"]),
        (guide.PARTS[1], "34+25", ["OOOXX", "#XOOX"]),
        (guide.PARTS[2], "1100-350", ["OOOOOXXO", "OOXOOOOO"]),
    ],
)
def test_the_guides_script_is_true_of_its_puzzles(part, secret, marks):
    game = {each.name: each.rules for each in (EQUATION, JUNIOR, ALGEBLE)}[part.game]
    state = game.start(part.settings, puzzle := game.deal(part.settings, part.seed))
    while entry := part.step_at(game.view(state)).entry:
        state = game.apply(state, Entry(entry))
    assert (puzzle.secret, [clue.marks for clue in state.clues]) == (secret, marks)


def test_a_pencilled_secret_has_a_value():
    assert pencil.value_of("7 ÷ 2 = 3") == "7/2 makes 7/2"
