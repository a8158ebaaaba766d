from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlehall.algeble import AlgebleError, check
from puzzlehall.algeble.expressions import check_secret
from tests.algeble.support import CHARACTERS, expressions, plain_is_redundant, plain_value


def code_of(checker, text, **options):
    try:
        checker(text, **options)
    except AlgebleError as error:
        return error.code
    return None


@given(expressions)
def test_values_are_pythons_own_in_fractions(text):
    try:
        wanted = plain_value(text)
    except ZeroDivisionError:
        assert code_of(check, text, allow_redundancy=True) == "division-by-zero"
    else:
        assert check(text, allow_redundancy=True).value == wanted
        assert code_of(check, text) == ("redundancy" if plain_is_redundant(text) else None)


@pytest.mark.parametrize(
    "typed",
    ["1+7/3*51", " 1 + 7 ÷ 3 × 51\n", "１＋７／３ｘ５１", "1+7/3X51=120", "1+7/3·51 ＝ 120"],
)
def test_look_alikes_count_as_plain_characters(typed):
    assert check(typed, length=8) == ("1+7/3*51", 120)


def test_fractions_and_negative_values_are_values():
    assert check("2−7–1/3", allow_redundancy=True).value == Fraction(-16, 3)


@pytest.mark.parametrize("text", ["10+5", "21*3", "1+5", "5-1", "0-5", "5*10", "5/11"])
def test_only_whole_zeros_and_ones_are_redundant(text):
    assert code_of(check, text) is None


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "length"),
        ("1+" * 3000 + "1", "length"),
        ("(1+2)*3", "character"),
        ("1.5*2", "character"),
        ("2²+1", "character"),
        ("٣+4", "character"),
        ("05+3", "leading-zero"),
        ("3+00", "leading-zero"),
        ("123", "operator"),
        ("-5+3", "operator"),
        ("5*-3", "operator"),
        ("2**3", "operator"),
        ("5+", "operator"),
        ("5/0", "division-by-zero"),
        ("2+3-0", "redundancy"),
        ("2+3=6", "value"),
    ],
)
def test_a_refusal_names_its_reason(text, code):
    assert code_of(check, text) == code


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("100+200", "length"),
        ("10000/50", "long-number"),
        ("1000/300", "result"),
        ("999+2+30", "result"),
    ],
)
def test_a_secret_has_stricter_rules(text, code):
    assert code_of(check, text) is None
    assert code_of(check_secret, text) == code


@given(st.text(CHARACTERS + "= ×\0") | st.text())
def test_any_text_gets_a_value_or_a_printable_reason(text):
    try:
        said = str(check(text).value)
    except AlgebleError as error:
        said = error.message
    assert said.isprintable()


@pytest.mark.parametrize("typed", ["60+60=120.0", "10/4=2,5", "2/4=2/4", "2-5=−3"])
def test_a_stated_value_is_compared_as_a_number(typed):
    assert code_of(check, typed) is None
