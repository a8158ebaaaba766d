import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlehall.algeble import AlgebleError, clue, wording
from puzzlehall.algeble.clues import Clue, analysis_of
from tests.algeble.support import plain_marks, plain_value

texts = st.text("123+", min_size=8, max_size=8)  # few characters, so many repeats


@given(texts, texts)
def test_marks_are_those_of_the_plain_version(secret, entry):
    assert clue(secret, entry) == plain_marks(secret, entry)


def test_a_later_right_place_is_served_before_an_earlier_elsewhere():
    assert clue("123", "333") == "XXO"


def test_lengths_must_agree():
    with pytest.raises(AlgebleError, match="have 3 and 4"):
        clue("1+2", "1+23")


def test_analysis_keeps_each_characters_best_mark():
    analysis = analysis_of([Clue(0, "12+2", "O#XX"), Clue(0, "3131", "XX#X")], 4)
    assert analysis.known == "1___"
    assert "".join(analysis.states[char] for char in "123+4") == "O##X?"


def test_the_helps_examples_say_what_the_marks_do():
    for example in (wording.EXAMPLE, wording.REPEATS_EXAMPLE):
        assert plain_value(example.entry) == example.target
    _target, entry, marks = wording.REPEATS_EXAMPLE
    assert [mark for char, mark in zip(entry, marks, strict=True) if char == "2"] == list("O#X")
