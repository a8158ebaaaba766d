import os
import signal
from functools import partialmethod

import pytest

from puzzlehall.blanks.examples import BlanksError
from puzzlehall.blanks.jobs import Evaluate
from puzzlehall.blanks.judge import judge
from puzzlehall.blanks.tracks import TRACKS, WOXI, Track
from tests.processes import eventually, is_running, posix_only

WOLFRAM, PYTHON = TRACKS["wolfram"], TRACKS["python"]


def verdict(track, code, **answers):
    try:
        return judge(track, code, answers).verdict
    except BlanksError as refusal:
        return refusal.code


def value_of(track, code):
    return track.call(Evaluate(code)).text


@pytest.mark.parametrize(
    ("track", "code", "answers", "wanted"),
    [
        *(
            (WOLFRAM, f"{scope}[{{Set[x, 3]}}, x + 5]", {"Set": "SetDelayed"}, "right")
            for scope in ("With", "Module", "Block")
        ),
        (WOLFRAM, "Sort[{3, 1, 2}]", {"Sort": "Union"}, "right"),
        (WOLFRAM, "Sort[{3, 1, 1}]", {"Sort": "Union"}, "wrong"),
        (WOLFRAM, "Floor[RandomInteger[10^9] + 0.2]", {"Floor": "Round"}, "right"),
        (WOLFRAM, "Abs[RandomPrime[10^6]]", {"Abs": "Identity"}, "right"),
        (WOLFRAM, "First[Sort[{3, 1}]]", {"First": "Last", "Sort": "ReverseSort"}, "right"),
        (WOLFRAM, '{Abs[-2], "Abs", RealAbs[-2], Abs[-3]}', {"Abs": "Minus"}, "right"),
        (WOLFRAM, "Plot[Sin[x], {x, 0, 1}]", {"Sin": "Cos"}, "wrong"),
        (WOLFRAM, "Floor[2.0]", {"Floor": "Abs"}, "wrong"),
        (WOLFRAM, "Abs[0]", {"Abs": "First"}, "wrong"),
        (PYTHON, "max([3, 1, 2])", {"max": "len"}, "right"),
        (PYTHON, "'é' + 'A'.lower() + 'lower'", {"lower": "casefold"}, "right"),
        (PYTHON, "import random\nint(random.random() * 1e9 // 1)", {"int": "round"}, "right"),
        (PYTHON, "np.sort(np.random.permutation(9)[:5])", {"sort": "unique"}, "right"),
        (PYTHON, "int(np.random.default_rng().integers(10**9))", {"int": "round"}, "right"),
        (PYTHON, "from math import floor\nfloor(2.5)", {"floor": "trunc"}, "right"),
        (PYTHON, "list([1, 2])", {"list": "tuple"}, "wrong"),
        (PYTHON, "'a'.upper()", {"upper": "append"}, "wrong"),
        (WOLFRAM, "Sort[{1}]", {"Sort": " \u200bSort\n"}, "right"),
        *(
            (WOLFRAM, "Sort[{1}]", {"Sort": typed}, "not-a-name")
            for typed in ("", "Sort[]", "Sort Union", "System`Sort", "(#&)", "a" * 5000)
        ),
        (PYTHON, "len('a')", {"len": "str.upper"}, "not-a-name"),
        (WOLFRAM, "Tally[{1}]", {"Tally": "Counts"}, "wrong"),
        (WOLFRAM, "Sort[{2, 1}]", {"Sort": "Ordering"}, "wrong"),
        (WOLFRAM, "Most[{1, 2, 4}]", {"Most": "Differences"}, "right"),
        (WOLFRAM, "Tally[{1}]", {"Tally": "Countz"}, "unknown"),
        (WOLFRAM, "NotOptionQ[3]", {"NotOptionQ": "IntegerQ"}, "right"),
        (WOLFRAM, "IntegerQ[3]", {"IntegerQ": "NotOptionQ"}, "right"),
        (WOXI, "With[{Set[x, 3]}, x + 5]", {"Set": "SetDelayed"}, "right"),
        (WOXI, "IntegerQ[3]", {"IntegerQ": "NotOptionQ"}, "unknown"),
        (WOLFRAM, "Sort[{1}", {"Sort": "Union"}, "code"),
        (WOLFRAM, "Sort[{1}]", {"Union": "Sort"}, "code"),
    ],
    ids=lambda each: getattr(each, "name", None) or ascii(each)[:40],
)
def test_verdicts(track, code, answers, wanted):
    assert verdict(track, code, **answers) == wanted


@pytest.mark.parametrize("slip", ["union", "Unoin", "UNION"])
def test_a_slip_gets_a_suggestion(slip):
    with pytest.raises(BlanksError, match="Did you mean Union"):
        judge(WOLFRAM, "Sort[{1}]", {"Sort": slip})


@pytest.mark.parametrize(
    ("code", "answer", "wanted"),
    [
        ("Most[{1, 2, 4}]", "Differences", "right"),
        ("Most[{1, 2, 4}]", "Counts", "wrong"),
        ("Most[{NotOptionQ[1], True}]", "Rest", "right"),
    ],
)
def test_an_exercise_that_mathics3_ran_takes_answers_from_either_engine(code, answer, wanted):
    assert judge(WOLFRAM, code, {"Most": answer}, {"Most": [0]}).verdict == wanted


def test_numpy_is_suggested_only_where_it_is_used():
    with pytest.raises(BlanksError, match=r"engine\.$"):
        judge(PYTHON, "len([1])", {"len": "linspac"})
    with pytest.raises(BlanksError, match="Did you mean linspace"):
        judge(PYTHON, "np.sort([1])", {"sort": "linspac"})


def test_the_hidden_symbol_needs_no_worker(monkeypatch):
    monkeypatch.delattr(Track, "call")
    assert judge(WOLFRAM, "Sort[{1}]", {"Sort": "Sort"}, {"Sort": [0]}).verdict == "right"


def test_a_delayed_local_is_evaluated_at_each_use():
    for scope in ("With", "Module", "Block"):
        assert value_of(WOLFRAM, f"n = 0; {scope}[{{x := ++n}}, {{x, x}}]") == "{1, 2}"


def test_no_state_outlives_an_evaluation():
    value_of(WOLFRAM, "leftOver = 5")
    assert value_of(WOLFRAM, "leftOver") == "leftOver"


@pytest.mark.parametrize(
    "name",
    [
        *("Run", "Put", "Get", "Import", "OpenWrite", "CreateFile", "URLFetch", "SetOptions"),
        *("ToExpression", "Symbol", "Uncompress", "Compile", "LoadModule", "$RandomState"),
    ],
)
def test_an_impure_wolfram_name_is_never_evaluated(name, tmp_path):
    assert verdict(WOLFRAM, f'StringLength["{tmp_path}/made"]', StringLength=name) in (
        "impure",
        "unknown",
    )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "name",
    ["eval", "exec", "open", "getattr", "__import__", "__class__", "save", "tofile", "format_map"],
)
def test_an_impure_python_name_is_never_evaluated(name):
    assert (
        verdict(PYTHON, "len('1')", len=name) == verdict(PYTHON, "np.abs(1)", abs=name) == "impure"
    )


@pytest.mark.parametrize(
    ("track", "code"),
    [
        (WOLFRAM, "Abs[1 >> made]"),
        (WOLFRAM, "Abs[<< made]"),
        (WOLFRAM, 'Abs[System`Run["true"]]'),
        (PYTHON, "abs(().__class__)"),
        (PYTHON, "import os\nabs(1)"),
        (PYTHON, "from numpy import save\nabs(1)"),
        (PYTHON, "abs(len('{0.__class__}'.format(1)))"),
    ],
)
def test_impure_code_is_refused_whatever_the_answer(track, code):
    with pytest.raises(BlanksError, match="not among the pure"):
        track.call(Evaluate(code))


def test_a_pure_builtin_is_no_way_to_the_method_of_that_name():
    assert verdict(PYTHON, "'{0.__class__}'.count('a')", count="format") == "impure"


@pytest.mark.parametrize("name", ["Arg", "BellB", "EulerE"])
def test_a_string_never_reaches_pythons_eval(name):
    as_number = value_of(WOLFRAM, f"{name}[2]")
    assert value_of(WOLFRAM, f"{name}[\"len('abc')-1\"]") != as_number


@pytest.mark.parametrize(
    ("track", "code", "answers"),
    [
        (WOLFRAM, "Abs[10^5]", {"Abs": "IdentityMatrix"}),
        (WOLFRAM, "Plus[10, 10^9]", {"Plus": "Power"}),
        (PYTHON, "abs(10**9)", {"abs": "bytes"}),
    ],
)
def test_a_runaway_answer_is_stopped_and_the_next_is_judged(track, code, answers):
    stopped = judge(track, code, answers)
    assert (stopped.verdict, stopped.reason[:13]) == ("wrong", "That took too")
    assert verdict(WOLFRAM, "Sort[{2, 1}]", Sort="Reverse") == "right"


@posix_only
def test_a_killed_worker_is_replaced():
    value_of(PYTHON, "1")
    [pid] = PYTHON.pool.pids
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: not is_running(pid))
    assert verdict(PYTHON, "min([2])", min="max") == "right"


def test_a_server_too_full_for_the_exercises_own_code_judges_nothing(monkeypatch):
    code = "sum(range(abs(3_000_000)))"
    assert verdict(PYTHON, code, abs="int") == "right"
    # A deadline that is too short has the effect of cores that are too busy.
    monkeypatch.setattr(Track, "call", partialmethod(Track.call, seconds=0))
    with pytest.raises(BlanksError, match="not judged"):
        judge(PYTHON, code, {"abs": "int"}, {"abs": [code.index("abs")]})
