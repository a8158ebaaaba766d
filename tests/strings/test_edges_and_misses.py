import random
import re

import pytest

from puzzlehall import strings
from puzzlehall.strings import from_regex
from tests.strings.support import random_machine


def is_one_edit_from(text, machine, alphabet):
    """Whether removing, adding or replacing one character gives one of the machine's strings."""
    return any(
        text[:place] + added + text[place + removed :] in machine
        for place in range(len(text) + 1)
        for removed in (0, 1)
        for added in ["", *alphabet]
    )


def test_edge_cases_reach_both_lengths_and_both_ends_of_a_class():
    assert from_regex("[a-z]{1,255}").edge_cases(2) == ["a", "z" * 255]
    assert from_regex("[a-z]+", min_length=3, max_length=9).edge_cases(2) == ["aaa", "z" * 9]
    assert from_regex("(ab)+").edge_cases(2) == ["ab", "ab" * 128]


def test_edge_cases_take_every_branch_before_more_turns_of_a_repeat():
    pattern = r"(ab|cd){1,100}(-v[1-3])?\.(com|org|net|x|y)[0-9_A-F]"
    cases = from_regex(pattern).edge_cases(16)
    assert all(re.fullmatch(pattern, case) for case in cases)
    for part in ("ab", "cd", "-v1", "-v3", ".com", ".org", ".net", ".x", ".y"):
        assert any(part in case for case in cases), part
    assert {case[-1] for case in cases} == set("09AF_")


def test_edge_cases_fill_a_bounded_repeat_in_an_endless_pattern():
    assert "bbbbb" in from_regex("b{1,5}a*").edge_cases()


def test_edge_cases_of_slots_use_every_alternative():
    machine = strings.from_slots({"a": {"x": 10**9, "yy": 1, "zzz": 1}, "b": ["1", "2", "3"]})
    assert set("xyz123") == set("".join(machine.edge_cases()))


def test_random_machines_have_true_edge_cases_and_near_misses():
    for seed in range(120):
        machine = random_machine(random.Random(seed), "ab")
        cases, misses = machine.edge_cases(8), machine.near_misses(4, seed)
        assert len(set(cases)) == len(cases) > 0
        assert all(case in machine for case in cases)
        assert len(cases[0]) == machine.shortest()
        assert len(set(misses)) == len(misses)
        assert all(miss not in machine and is_one_edit_from(miss, machine, "ab") for miss in misses)


@pytest.mark.parametrize(
    "pattern",
    [r"\d{3}-\d{4}", ".+", "(?!.*admin).*", r"(?=.*\d)(?=.*[A-Z]).{8,}", r"(\w+)=\1", "[α-ω]{2}"],
)
def test_near_misses_do_not_match_and_are_as_many_as_asked(pattern):
    machine = from_regex(pattern)
    misses = machine.near_misses(40, seed=1)
    assert len(set(misses)) == 40
    assert not any(re.fullmatch(pattern, miss) for miss in misses)
    alphabet = [*map(chr, range(32, 127)), "α"]
    assert all(is_one_edit_from(miss, machine, alphabet) for miss in misses if len(miss) < 30)
    assert machine.near_misses(10, seed=1) == misses[:10] != machine.near_misses(10, seed=2)


def test_near_misses_start_just_outside_the_lengths():
    assert from_regex("[a-z]{2,5}").near_misses(2) == ["a", "zzzzzz"]
    assert from_regex(r"id-\d{2,5}!").near_misses(2) == ["id-0!", "id-999999!"]


def test_a_string_outside_the_alphabet_is_no_miss_if_the_pattern_matches_it():
    assert not any(re.fullmatch(r"\w+", miss) for miss in from_regex(r"\w+", "ab").near_misses(50))


def test_there_may_be_fewer_near_misses_than_asked():
    assert from_regex("(?s).*").near_misses(5) == []
    assert from_regex("(?s).+").near_misses(5) == [""]


def test_a_long_edge_case_is_found_where_the_lengths_are_too_costly_to_list():
    with strings.budget(states=5000):
        for longest, wanted in ((253, 253), (None, 256)):
            cases = from_regex(r"([a-z]{1,63}\.){1,125}", max_length=longest).edge_cases(2)
            assert list(map(len, cases)) == [2, wanted]


def test_each_limit_gets_a_near_miss_of_its_own():
    misses = from_regex(r"[a-z]{2,9}-\d{1,4}").near_misses(6, seed=1)
    assert {"a-0", "z" * 10 + "-9999", "z" * 9 + "-99999"} <= set(misses)
    assert "z" * 60 + ".json" in from_regex(r"[a-z]+\.json", max_length=64).near_misses(2)
    assert set(map(len, strings.from_schema({"maxLength": 2048}).near_misses(9, 1))) == {2049}


def test_near_misses_keep_a_backtracking_matcher_to_short_texts():
    assert max(map(len, from_regex(r"(.{1,3})(?:b*)+\1", "abc").near_misses(8, seed=1))) < 20
