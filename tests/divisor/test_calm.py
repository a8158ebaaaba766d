import pytest

from puzzlehall.divisor.factorise.calm import Calm, product_in
from puzzlehall.divisor.factorise.levels import Settings
from puzzlehall.divisor.factorise.questions import Question
from puzzlehall.divisor.world import DivisorError
from puzzlehall.protocol import UNKNOWN_MILLIS

RULES = Calm()


def played(numbers, typed, level=1, millis=1000):
    """The state after these moves, each of which took so long."""
    settings = Settings(level, numbers)
    state = RULES.start(settings, RULES.deal(settings, 1))
    for count, prime in enumerate(typed.split(), start=1):
        state = RULES.apply(state, RULES.admit(state, {"prime": prime}, count * millis))
    return state


def test_each_mistake_costs_one_of_a_questions_two_marks():
    outcome = RULES.outcome(played([[66], [15], [7]], "11 2 3  2 3 5  2 3 5 7"))
    assert (outcome.won, outcome.figures["marks"], outcome.figures["mistakes"]) == (True, 3, 4)


def test_trying_every_prime_finishes_a_round_but_does_not_win_it():
    outcome = RULES.outcome(played([[49]], "2 3 5 7 2 3 5 7"))
    assert (outcome.won, outcome.board, outcome.figures["stars"]) == (False, None, 0)


def test_an_hcf_ends_only_when_the_player_sees_that_nothing_more_is_shared():
    assert RULES.outcome(played([[12, 18]], "2 3", level=7)) is None
    assert RULES.outcome(played([[12, 18]], "2 3 none", level=7)).figures["marks"] == 2
    assert RULES.outcome(played([[12, 18]], "2 none 3 none", level=7)).figures["marks"] == 1


def test_an_lcm_takes_any_prime_of_either_number():
    [working] = played([[4, 6]], "3 2 2", level=9).view.done
    assert [step.left.numbers for step in working.steps] == [(4, 6), (4, 2), (2, 1)]
    assert working.answer.marks == 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6", "it is 2 × 3"),
        ("1", "1 is not a prime"),
        ("17", "up to 13"),
        *((bad, "Type one prime") for bad in ("0", "-2", "two", "²", "none", "9" * 5000)),
        ("5 5", "tried that"),
    ],
    ids=lambda each: each[:12],
)
def test_what_is_no_new_prime_is_refused_with_the_cause(typed, cause):
    with pytest.raises(DivisorError, match=cause):
        played([[66]], typed)


@pytest.mark.parametrize("typed", ["3 × 2 × 2 × ", "2, 2, 3,", "2.2.3.", "\t2x2x3\n"])
def test_a_whole_answer_may_begin_or_end_with_any_separator(typed):
    assert product_in(typed, Question("factors", (12,))) == (2, 2, 3)


def test_each_question_is_timed_by_itself():
    quick, slow = (played([[6], [8]], "2 3 2 2 2", millis=each).view for each in (1000, 7000))
    assert [(each.millis, each.is_slow) for each in quick.answers] == [(2000, False), (3000, False)]
    assert [each.is_slow for each in slow.answers] == [True, True]


def test_a_clock_that_was_set_back_adds_no_time():
    state = played([[6]], "2")
    state = RULES.apply(state, RULES.admit(state, {"prime": "3"}, UNKNOWN_MILLIS))
    assert state.view.answers[0].millis == 1000
