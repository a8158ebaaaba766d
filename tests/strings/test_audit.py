import random
from itertools import accumulate

import pytest

from puzzlehall import strings
from puzzlehall.strings.audit import chi_square_tail
from puzzlehall.strings.sampling import steps

PERCENTS = {"a": 70, "b": 15, "c": 10, "d": 5}
MACHINE = strings.from_slots({"one": PERCENTS, "two": PERCENTS, "three": PERCENTS})


def drawn(count, off_by):
    """Draws 0 to 99 and subtracts weights. Stopping at <= 0, where < 0 is right, is off by one."""
    source, ends = random.Random(1), list(accumulate(PERCENTS.values()))

    def letter():
        ticket = source.randrange(100)
        return next(each for each, end in zip(PERCENTS, ends, strict=True) if ticket - end < off_by)

    return ["".join(letter() for _ in range(3)) for _ in range(count)]


def test_the_real_sampler_passes():
    audit = strings.squigby().audit(seed=1)
    assert audit.passed
    assert {(test.kind, test.walks) for test in audit.tests} >= {
        (kind, walks) for kind in ("arcs", "letters", "strings") for walks in (5000, 50_000)
    }


def test_another_programs_samples_pass_unless_they_are_off_by_one():
    assert MACHINE.audit(drawn(50_000, off_by=0)).passed
    assert not MACHINE.audit(drawn(50_000, off_by=1)).passed


def test_it_would_catch_that_fault_in_the_librarys_own_sampler(monkeypatch):
    spin = steps._Wheel.spin

    def off_by_one(wheel, ticket):
        return *spin(wheel, max(0, ticket - 1))[:3], 0, 1

    monkeypatch.setattr(steps._Wheel, "spin", off_by_one)
    audit = strings.from_slots({"one": {"a": 69, "b": 16, "c": 10, "d": 5}}).audit(seed=1)
    assert not audit.passed


def test_a_sample_that_cannot_be_made_fails():
    audit = MACHINE.audit([*drawn(2000, off_by=0), "abe"])
    assert (audit.passed, audit.strangers) == (False, ["abe"])


@pytest.mark.parametrize(
    ("statistic", "freedom", "p"),
    [(3.841, 1, 0.05), (13.816, 2, 0.001), (15.086, 5, 0.01), (124.342, 100, 0.05)],
)
def test_the_tail_matches_published_critical_values(statistic, freedom, p):
    assert chi_square_tail(statistic, freedom) == pytest.approx(p, rel=1e-3)


def test_a_choice_of_two_is_tested_too():
    audit = strings.from_regex("[a-z]{9}[01]").audit(
        text + "0" for text in strings.from_regex("[a-z]{9}").sample(2000, seed=1)
    )
    assert (audit.passed, audit.worst.kind) == (False, "letters")


@pytest.mark.parametrize(("pattern", "sample"), [(".{8}", "a" * 8), ("[一-鿿]{2}", "一一")])
def test_skew_within_a_wide_class_is_caught(pattern, sample):
    assert not strings.from_regex(pattern).audit([sample] * 500).passed


def test_no_samples_prove_nothing():
    with pytest.raises(strings.StringsError, match="too few"):
        MACHINE.audit([])
