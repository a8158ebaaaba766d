"""Intersection, union, difference and equality, held to Python's sets."""

import operator
import random
from fractions import Fraction

import pytest

from puzzlehall import strings
from puzzlehall.strings import StringsError, from_regex
from puzzlehall.strings.making import from_text
from tests.strings.support import all_strings, random_machine, table

EVERY = all_strings("ab", 6)


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_random_machines_combine_as_their_sets_do(first):
    for seed in range(first, first + 100):
        source = random.Random(seed)
        one, other = random_machine(source, "ab"), random_machine(source, "ab")
        ours, theirs = ({text for text in EVERY if text in each} for each in (one, other))
        for combine in (operator.and_, operator.or_, operator.sub):
            machine, wanted = combine(one, other), combine(ours, theirs)
            assert {text for text in EVERY if text in machine} == wanted
            assert {text for text in EVERY if machine.probability(text)} == wanted
            assert sum(machine.count_by_length(6).values()) == len(wanted)
            for text in machine.sample(5, seed) if machine else []:
                assert combine({text} if text in one else set(), {text} if text in other else set())
        telling = one.shortest_difference(other)
        assert one.same_strings(other) == (telling is None) == (not (one - other | other - one))
        if telling is not None:
            assert (telling in one) != (telling in other)
            assert len(telling) == (one - other | other - one).shortest()


def test_a_rewritten_pattern_has_the_same_strings():
    assert from_regex("(a|b)*abb").same_strings(from_regex("(?:a*b*)*ab{2}"))
    assert from_regex("a{2,5}").same_strings(from_regex("a*", max_length=5, min_length=2))
    assert from_regex("a*", max_length=900).shortest_difference(from_regex("a*")) == "a" * 901


def test_the_string_that_tells_two_apart_is_easy_to_read():
    one, other = (from_regex(pattern, strings.UNICODE) for pattern in (r"x[^/]", "x[0-9]"))
    assert one.shortest_difference(other) == "xa"
    digit = from_regex(r"\d", strings.UNICODE).shortest_difference(from_regex("[0-9]"))
    assert digit == "\u0660"


def test_a_machine_with_no_strings_answers_what_it_can():
    none = from_regex("[ab]{2}") - from_regex("[a-c]+")
    assert (bool(none), none.count(), list(none), none.count_by_length()) == (False, 0, [], {})
    assert (none.probability("ab"), none.edge_cases(), "" in none) == (0, [], False)
    assert list(none | "x") == ["x"]
    for question in (none.sample, none.shortest, none.longest, none.entropy, none.near_misses):
        with pytest.raises(StringsError, match="matches nothing"):
            question()


def test_the_left_machine_keeps_its_weights():
    left = strings.choice({"cat": 6, "cow": 2, "dog": 1})
    assert (left & from_regex("c..")).most_likely(1) == [("cat", Fraction(3, 4))]
    assert list(left - "cow") == ["cat", "dog"]


@pytest.mark.parametrize(
    "letters",
    [
        from_regex("[a-z]+"),
        strings.repeat(strings.choice("abcdefghijklmnopqrstuvwxyz")),
        from_text(
            table(*((0, 1, char, 0) for char in "abcdefghijklmnopqrstuvwxyz"), (0, 9, "", 1))
        ),
    ],
)
def test_a_walk_does_not_wait_for_a_rare_ending(letters):
    samples = (letters & from_regex(".*ington")).sample(50, seed=1)
    assert all(text.endswith("ington") and len(text) < 60 for text in samples)


def test_an_inexact_machine_is_refused():
    with pytest.raises(StringsError, match="cannot be exact"):
        from_regex("a+") & from_regex(r"(\w+)=\1")


def test_a_default_alphabet_does_not_hide_the_other_machines_characters():
    words = strings.choice(["café", "tea"])
    assert list(words & from_regex(".+")) == list(from_regex(".+") & words) == ["tea", "café"]
    assert list(words - (from_regex(".{4,}") | "x")) == ["tea"]
    assert from_regex("[^/]+").same_strings(from_regex("[^/]+|é"))
    assert list(words & from_regex(".+", "acefta")) == ["tea"]
    assert (from_regex("(?s).+") - "x").near_misses(6, seed=1) == ["", "x"]


def test_a_huge_maximum_is_compared_at_once():
    bounded, endless = from_regex("(ab)+", max_length=2**31 - 1), from_regex("(ab)+")
    assert bounded.longest() == 2**31 - 2
    assert not bounded.same_strings(endless)
    assert bounded.shortest_outside(endless) is None
    with pytest.raises(StringsError, match="only in strings of over 2,147,483,647"):
        bounded.shortest_difference(endless)
