import math
from collections import Counter

import pytest

from puzzlehall.algeble import AlgebleError
from puzzlehall.algeble.clues import Try
from puzzlehall.algeble.equation import secrets
from puzzlehall.algeble.equation.game import Equation, Puzzle
from puzzlehall.algeble.equation.settings import EquationSettings
from puzzlehall.algeble.equation.solver import Solver
from puzzlehall.algeble.equation.tries import check_equation, commutes
from puzzlehall.algeble.game import Entry
from puzzlehall.algeble.tables import texts_in
from tests.algeble.support import plain_equations, plain_marks, plain_value

RULES = Equation()


def played(secret, *entries, **settings):
    state = RULES.start(EquationSettings(len(secret), **settings), Puzzle(secret))
    for entry in entries:
        state = RULES.apply(state, Entry(entry))
    return state


@pytest.mark.parametrize(("length", "count"), [(5, 127), (6, 206), (7, 6661), (8, 17_723)])
def test_the_number_of_secrets(length, count):
    listed = list(secrets.each_secret(length))
    assert len(listed) == len(set(listed)) == count


@pytest.mark.parametrize("length", [5, 6, 7])
def test_the_secrets_are_those_that_brute_force_finds(length):
    assert set(secrets.each_secret(length)) == plain_equations(length)


@pytest.mark.parametrize("length", [8, 9, 10])
def test_long_secrets_are_true(length):
    for _each, secret in zip(range(300), secrets.draw_secrets(length, 1), strict=False):
        left, right = secret.split("=")
        assert (len(secret), str(plain_value(left))) == (length, right)


def test_a_seed_keeps_its_secret():
    dealt = [secrets.secret_for(length, 123_456_789) for length in range(5, 11)]
    assert dealt == ["1*9=9", "4*9=36", "4+8/4=6", "9*2*5=90", "90+1-3=88", "809-49=760"]


@pytest.mark.parametrize("typed", ["7=3+4", "3×4 = 2×6", "0+5=5", "3-5=-2", "1/2=2/4", "12=12"])
def test_any_true_equation_may_be_tried(typed):
    plain = typed.replace("×", "*").replace(" ", "")
    assert check_equation(typed, len(plain)) == plain


@pytest.mark.parametrize(
    ("typed", "code", "cause"),
    [
        ("9+3=13", "value", "left side is 12, and the right is 13"),
        ("9+3+12", "equals", "one ="),
        ("1=1=11", "equals", "one ="),
        ("11+11=", "equals", "each side"),
        ("1+1=2", "length", "needs 6"),
        ("9++3=6", "operator", "each side"),
        ("1+2=03", "leading-zero", "03"),
        ("12/0=1", "division-by-zero", "zero"),
        ("9+3=a2", "character", "“a”"),
    ],
)
def test_a_refused_try_names_its_cause(typed, code, cause):
    with pytest.raises(AlgebleError) as refusal:
        played("6+8=14", typed)
    assert (refusal.value.code, cause in refusal.value.message) == (code, True)


@pytest.mark.parametrize(
    ("entry", "secret", "wins"),
    [
        ("8+6=14", "6+8=14", True),
        ("4+7*2=18", "2*7+4=18", True),
        ("9-5+3=7", "3+9-5=7", True),
        ("6/3*4=8", "4*6/3=8", True),
        ("8-2-1=5", "8-1-2=5", True),
        ("9-7=2", "9-2=7", False),
        ("12+34=46", "14+32=46", False),
        ("2*2=4", "2+2=4", False),
        ("14=6+8", "6+8=14", False),
    ],
)
def test_commuting_wins_unless_it_is_switched_off(entry, secret, wins):
    assert (played(secret, entry).phase == "won") == wins
    assert played(secret, entry, commuting=False).phase == "tries"


def test_the_sixth_miss_loses_and_a_repeat_costs_nothing():
    misses = [f"9+{n}={9 + n}" for n in range(1, 7)]
    with pytest.raises(AlgebleError, match="already"):
        played("6+8=14", misses[0], misses[0])
    assert RULES.view(played("6+8=14", *misses[:5])).secret is None
    lost = played("6+8=14", *misses)
    assert (RULES.outcome(lost).won, RULES.view(lost).secret) == (False, "6+8=14")


@pytest.mark.parametrize(("entry", "cause"), [("4*4=16", "place 2 must be"), ("7+7=14", "use 6")])
def test_hard_mode_holds_a_player_to_their_clues(entry, cause):
    assert played("6+8=14", "4+6=10", entry).tries == 2
    with pytest.raises(AlgebleError, match=cause):
        played("6+8=14", "4+6=10", entry, mode="hard")


@pytest.mark.parametrize("length", [5, 6, 7, 8])
def test_a_one_try_puzzle_has_exactly_one_solution(length):
    settings, everything = EquationSettings(length, "one-try"), list(secrets.each_secret(length))
    for seed in range(8):
        puzzle = RULES.deal(settings, seed)
        [clue] = (state := RULES.start(settings, puzzle)).clues
        fitting = [each for each in everything if plain_marks(each, clue.entry) == clue.marks]
        assert fitting == [puzzle.secret]
        miss = next(
            each for each in everything if each != clue.entry and not commutes(each, puzzle.secret)
        )
        assert RULES.apply(state, Entry(miss)).phase == "lost"


def test_the_coach_counts_as_brute_force_does():
    everything, entry = list(secrets.each_secret(7)), "3+6-4=5"
    solver = Solver(EquationSettings(7))
    for secret in everything[::700]:
        marks = plain_marks(secret, entry)
        fitting = {each for each in everything if plain_marks(each, entry) == marks}
        fitting = {each for each in fitting if not commutes(each, entry)}
        left = solver.candidates([Try(entry, marks)])
        assert set(texts_in(left.table)) == fitting
        assert left.results == len({min(e for e in fitting if commutes(e, f)) for f in fitting})


def test_skill_is_the_share_of_the_solvers_information():
    everything, secret, entry = list(secrets.each_secret(6)), "6+8=14", "11-2=9"

    def bits(text):
        shares = Counter(plain_marks(each, text) for each in everything).values()
        return -sum(n / 206 * math.log2(n / 206) for n in shares)

    solver = Solver(EquationSettings(6, commuting=False))
    [first, _last] = solver.review(played(secret, entry, secret).clues, secret).rounds
    assert bits(first.suggestion) == pytest.approx(max(map(bits, everything)))
    assert first.skill == round(100 * bits(entry) / bits(first.suggestion))


@pytest.mark.parametrize("mode", ["classic", "hard"])
def test_the_coachs_tries_win(mode):
    settings = EquationSettings(6, mode)
    solver = Solver(settings)
    for seed in range(0, 206, 41):
        state = RULES.start(settings, RULES.deal(settings, seed))
        while state.phase == "tries":
            entry = solver.suggestion(solver.candidates(state.clues), 6 - state.tries)
            state = RULES.apply(state, Entry(entry))
        assert state.phase == "won"
