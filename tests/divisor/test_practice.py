from datetime import UTC, datetime, timedelta

import pytest

from puzzlehall.divisor.factorise import practice
from puzzlehall.divisor.factorise.answers import Answer
from puzzlehall.divisor.factorise.levels import DEALT, LEVELS, pool_of
from puzzlehall.divisor.factorise.questions import Question

START = datetime(2026, 1, 5, tzinfo=UTC)


def met(number, how, day=0):
    answer = Answer(Question("factors", (number,)), int(how == "wrong"), 1000, True, how == "slow")
    return practice.Meeting(START + timedelta(days=day), answer)


@pytest.mark.parametrize(
    ("record", "heat"),
    [
        ("quick wrong", "missed"),
        ("wrong quick quick", "shaky"),
        ("wrong quick quick quick", "secure"),
        ("quick slow", "slow"),
    ],
)
def test_a_numbers_heat_follows_its_latest_answers(record, heat):
    assert practice.heat_of([met(66, how, day) for day, how in enumerate(record.split())]) == heat


def test_a_mistake_is_due_at_once_and_a_slow_answer_sooner_than_a_quick_one():
    wrong, slow, quick = (practice.due_time([met(66, how)]) for how in ("wrong", "slow", "quick"))
    assert START == wrong < slow < quick


def test_each_review_that_goes_well_puts_the_next_off_for_longer():
    meetings, waits = [met(66, "quick")], []
    for _review in range(4):
        due = practice.due_time(meetings)
        waits.append(due - meetings[-1].at)
        meetings.append(met(66, "quick")._replace(at=due))
    assert waits == sorted(set(waits))


def test_practice_has_what_is_due_and_then_the_easiest_new_numbers():
    history = practice.history_of([met(429, "wrong"), met(66, "slow"), met(12, "quick")])
    today, tomorrow = (
        set(practice.next_numbers(history, START + timedelta(days), 1)) for days in (0, 1)
    )
    easiest = {number for (number,) in pool_of(LEVELS[1])} - {12}
    assert (today - easiest, tomorrow - easiest) == ({429}, {429, 66})
    assert len(today) == len(tomorrow) == DEALT


def test_the_weakest_come_first_when_too_many_are_due():
    meetings = [*(met(n, "quick") for n in (6, 8, 9, 12, 16, 18)), met(500, "wrong", 1)]
    assert 500 in practice.next_numbers(practice.history_of(meetings), START + timedelta(99), 1)


def test_a_player_who_is_always_slow_still_moves_on_through_every_number():
    everything = {n for each in LEVELS.values() if each.kind == "factors" for (n,) in pool_of(each)}
    meetings = []
    for seed in range(len(everything) // DEALT + 2):
        numbers = practice.next_numbers(practice.history_of(meetings), START, seed)
        assert len(set(numbers)) == DEALT
        meetings += [met(number, "slow") for number in numbers]
    assert practice.history_of(meetings).keys() == everything
