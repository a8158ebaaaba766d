"""What a harvested example must be, to be dealt at all and to be dealt at Easy."""

import pytest

from puzzlehall.blanks.easiness import is_easy
from puzzlehall.blanks.examples import Draft, masked
from puzzlehall.blanks.hints import says_enough
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.blanks.verifying import verify


def harvested(code, caption=""):
    draft = Draft("wolfram", "Tests", caption, code, subject=code.partition("[")[0])
    return verify(draft, TRACKS["wolfram"].pool)


@pytest.mark.parametrize(
    "code",
    [
        "Limit[1/x, x->0]",
        "Permutations[{a, b, b}]",
        "RandomChoice[{a, b, c}]",
        "Histogram[{1, 2, 2, 9}]",
        "ArrayPlot[{{1, 2}, {3, 4}}]",
        "Solve[Cos[x] == 0, x]",
        'NIntegrate[Exp[-10^8 x^2], {x, -1, 1}, Method->"Internal", MaxRecursion -> 3]',
        'NotOptionQ["abc"]',
        "Differences[{1, 4, 9}]",  # Mathics3 leaves it as it is.
        "Attributes[a + b + c]",  # Woxi does.
        r'StringLength["\[Alpha]bc"]',
        "Plot[BesselK[0, x], {x, 0, 5}]",
        "DensityPlot[x y, {x, 0, 1}, {y, 0, 1}, PlotPoints -> 200]",
    ],
)
def test_what_is_disputed_or_unreadable_is_left_out(code):
    assert harvested(code).example is None


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("Sqrt[2.]", "1.41421"),
        ("N[Pi, 20]", "3.1415926535897932385"),
        ("ArcCosh[0]", "(I/2)*Pi"),
        ("Map[f, <|a -> 1|>]", "<|a -> f[1]|>"),
    ],
)
def test_engines_may_write_the_same_value_differently(code, shown):
    assert harvested(code).example.result.text == shown


@pytest.mark.parametrize("code", ["Sin[0]", "Abs[7]", "EvenQ[2]", "KelvinKei[0.5]"])
def test_a_blank_that_can_only_be_guessed_is_not_offered(code):
    assert harvested(code).example.blanks == {}


@pytest.mark.parametrize(
    ("caption", "kept"),
    [("Same as above", False), ("But not in Mathics3", False), ("Turn a list round", True)],
)
def test_a_caption_must_stand_alone(caption, kept):
    assert harvested("Reverse[{1, 2}]", caption).example.caption == caption * kept


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("Take[{a, b, c}, 2]", True),
        ("Fold[Plus, 5, {1, 1}]", True),
        ("ContinuedFraction[47/17]", False),
        ("Map[f, {{a}, {b}}, {2}]", False),
        ("Rest[a + b + c]", False),
        ("Red", False),
    ],
)
def test_easy_is_a_common_symbol_in_its_usual_use(code, wanted):
    verified = harvested(code)
    assert is_easy(verified.example, verified.titles.values()) == wanted


def test_a_summary_that_is_only_the_name_is_no_hint():
    summaries = ("Hankel H1", "the Hankel H1 function", "Hankel H1 of the first kind")
    assert [says_enough(masked(each, ["HankelH1"])) for each in summaries] == [False, False, True]
