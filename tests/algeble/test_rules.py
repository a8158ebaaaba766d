import pytest

from puzzlehall.algeble import AlgebleError, rules
from puzzlehall.algeble.game import Algeble
from puzzlehall.algeble.puzzles import Puzzle
from puzzlehall.algeble.settings import Settings
from tests.algeble.support import entry_for

GAME = Algeble()


def opening(**settings):
    return rules.State(Settings(**settings), Puzzle("3+807-45", 765, [120, 300, 400, 500, 800]))


def guessing(**settings):
    return rules.begin_guessing(opening(**settings))


def test_an_entry_earns_a_clue_and_the_next_target():
    state = rules.enter(opening(), "1+7÷3×51")
    assert state.clues == ((120, "1+7/3*51", "XO#X#X#X"),)
    assert state.target == 300


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("100+20", "needs 8"), ("1000/300", "equals 10/3, not 120"), ("100+20*1", "redundant")],
)
def test_a_refused_entry_names_its_reason(typed, reason):
    with pytest.raises(AlgebleError, match=reason):
        rules.enter(opening(), typed)


def test_entries_may_have_long_numbers_and_allowed_redundancy():
    assert rules.enter(opening(), "10800/90").clues
    assert rules.enter(opening(redundant_entries=True), "100+20*1").clues


def test_guessing_begins_by_itself_and_for_good():
    state = rules.enter(opening(rounds=1), entry_for(120))
    assert state.phase == "guesses"
    with pytest.raises(AlgebleError, match="clue phase is over"):
        rules.enter(state, entry_for(300))
    with pytest.raises(AlgebleError, match="has not begun"):
        rules.guess(opening(), "765")


@pytest.mark.parametrize("typed", ["", "99", "099", "1000", "7e2", "700+65", "-765"])
def test_a_guess_is_from_100_to_999(typed):
    with pytest.raises(AlgebleError, match="100 to 999"):
        rules.guess(guessing(), typed)


def test_a_repeat_is_refused_unless_the_setting_makes_it_count():
    with pytest.raises(AlgebleError, match="already guessed"):
        rules.guess(rules.guess(guessing(guesses=2), "111"), "111")
    state = guessing(guesses=2, repeated_guesses=True)
    assert rules.guess(rules.guess(state, "111"), "111").phase == "lost"


def test_past_guesses_are_in_ascending_order():
    state = rules.guess(rules.guess(guessing(guesses=3), "900"), "200")
    assert GAME.view(state).guesses == (200, 900)


def test_every_ending_reveals_the_secret_and_is_final():
    endings = [
        rules.guess(guessing(), "765"),
        rules.guess(guessing(), "111"),
        rules.surrender(opening()),
    ]
    assert [GAME.outcome(state).won for state in endings] == [True, False, False]
    for state in endings:
        assert (GAME.view(state).secret, GAME.view(state).result) == ("3+807-45", 765)
        with pytest.raises(AlgebleError, match="over"):
            rules.surrender(state)


def test_analysis_can_be_off():
    assert GAME.view(opening()).analysis
    assert GAME.view(opening(analysis=False)).analysis is None


def test_only_a_standard_or_variant_win_has_a_board():
    def board(guess, **settings):
        return GAME.outcome(rules.guess(guessing(**settings), guess)).board

    assert board("765") == "algeble-standard-8"
    assert board("765", rounds=5, guesses=99) == "algeble-variant-8"
    assert board("765", rounds=5) is None
    assert board("111") is None


@pytest.mark.parametrize(
    "wrong", [{"length": 11}, {"rounds": 0}, {"guesses": 100}, {"rounds": True}]
)
def test_settings_have_ranges(wrong):
    with pytest.raises(AlgebleError, match="must be a whole number"):
        Settings(**wrong)
