import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlehall.algeble import read_equations
from puzzlehall.algeble.expressions import check_secret

SECRETS = ["3+807-45", "1000-2*25"]


@pytest.mark.parametrize(
    "text",
    [
        "3+807-45\n1000-2*25",
        "# mine\r\n\r\n3 + 807 − 45 = 765\r\n1000-2×25  # hard\r\n",
        'Expression,Result\n"3+807-45","765"\n"1000-2*25",950\n,\n',
        "sep=;\nWeek 3;\nEquation;Answer\n3+807-45;765,00\n1000-2*25;9,50E+02\n",
        "No.\tResult\tExpression\n1\t765\t3+807-45\n2\t950\t1000-2*25\n",
        '\'3+807-45\n="1000-2*25"\n',
        "Week 3-4\nNo,Sum,Answer\n1,3+807-45,765\n2.,1000-2*25=950.0\n",
        "3+807-45,easy\n1000-2*25,950,hard\n",
    ],
)
def test_lists_as_people_save_them(text):
    found = read_equations(text)
    assert (found.accepted, found.rejected) == (SECRETS, [])


def test_each_other_line_is_reported_with_its_number_and_reason():
    found = read_equations("3+807-45\n\n1+2\n3+807-45=764\nhello\n100+20*1\n3+807-45,1\n\x1b[2J")
    assert found.accepted == ["3+807-45"]
    reasons = {3: "length", 4: "not 764", 5: "“h”", 6: "redundant", 7: "not 1", 8: "\\x1b"}
    assert [each.line for each in found.rejected] == list(reasons)
    assert all(reasons[each.line] in each.reason for each in found.rejected)


def test_redundancy_follows_the_setting():
    assert read_equations("100+20*1", allow_redundancy=True).accepted == ["100+20*1"]


def test_prose_is_not_taken_for_a_heading_of_nothing():
    assert [each.line for each in read_equations("Dear all,\nsee below").rejected] == [1, 2]


@given(st.lists(st.sampled_from([*SECRETS, *"\n\r\t,;|\"=#' a7\0", "Result", "Equation"])))
def test_any_jumble_gives_only_secrets_and_printable_reports(parts):
    found = read_equations("".join(parts))
    assert all(map(check_secret, found.accepted))
    assert all(str(rejection).isprintable() for rejection in found.rejected)


@pytest.mark.parametrize("typo", ["l00+20*3", "O+807−45", "abc+12"])
def test_a_mistyped_first_line_is_no_heading(typo):
    assert [each.line for each in read_equations(f"{typo}\n3+807-45").rejected] == [1]


@pytest.mark.parametrize(
    "line",
    [
        *(f"{marker}3+807-45" for marker in ("1. ", "12) ", "(3) ", "a) ", "Q1: ", "1.\t")),
        *(f"{bullet} 3+807-45 = 765" for bullet in "•-*–"),
        "765 = 3+807-45",
        "2. 765=3 + 807 − 45",
        "765,3+807-45",
    ],
)
def test_numbers_bullets_and_a_result_first_are_read(line):
    found = read_equations(line)
    assert (found.accepted, found.rejected) == (["3+807-45"], [])


@pytest.mark.parametrize("line", ["766 = 3+807-45", "-3+807-45", "1.5+807-4"])
def test_a_wrong_result_a_sign_or_a_decimal_is_not_taken_for_a_marker(line):
    found = read_equations(line)
    assert (found.accepted, len(found.rejected)) == ([], 1)


def test_a_junior_list_has_its_own_lengths_and_results():
    found = read_equations("34+25\n6 × 7 + 10 = 52\n3+807-45\n99+99", junior=True)
    assert found.accepted == ["34+25", "6*7+10"]
    assert ["5 to 7" in found.rejected[0].reason, "10 to 99" in found.rejected[1].reason] == [
        True
    ] * 2
