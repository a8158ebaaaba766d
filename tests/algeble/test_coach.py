import pytest

from puzzlehall import algeble
from puzzlehall.algeble.clues import Clue
from puzzlehall.algeble.coach import recipe_for
from puzzlehall.algeble.coach_jobs import review_of
from puzzlehall.algeble.settings import Settings

SECRET, RESULT = "22*31-75", 607


def reviewed(*entries):
    clues = [Clue(int(algeble.check(e).value), e, algeble.clue(SECRET, e)) for e in entries]
    return review_of(Settings(), clues, SECRET, RESULT)


def test_a_review_counts_each_round_and_finds_when_the_result_was_certain():
    review = reviewed("7+299-38", "22*31-68", "12*31-75", "1168-900")
    assert (review.secrets, review.results) == (19_211_648, 900)
    assert (review.rounds[0].secrets, review.rounds[0].results) == (23_813, 756)
    assert [each.results == 1 for each in review.rounds] == [False, False, True, True]
    assert (review.certain_at, review.odds, review.rounds[3].skill) == (3, 1, None)
    assert review.verdict == "The result was certain after round 3, and you played one more."
    assert algeble.check(review.rounds[0].suggestion).value == 268


def test_skill_is_full_for_the_solvers_entry_and_nil_for_a_repeat():
    best = algeble.solve(8).suggestion(268)
    first, again = reviewed(best, best).rounds
    assert (first.skill, first.suggestion, again.skill, again.luck) == (100, best, 0, 50)
    assert reviewed("1111-999").skill < 70


def test_luck_is_high_for_a_near_hit_and_low_for_a_clean_miss():
    assert reviewed("22*31-68").luck > 95
    assert reviewed("888+98+8").luck < 30


def test_a_game_without_clues_has_a_review():
    review = reviewed()
    assert (review.skill, review.luck, review.certain_at) == (None, None, None)
    assert "900 results" in review.verdict


@pytest.mark.parametrize("length", [8, 9, 10])
def test_the_recipe_makes_every_target(length):
    for target in range(100, 1000):
        sentence, entry = recipe_for(target, length)
        assert algeble.check(entry, length=length).value == target
        assert entry in sentence
