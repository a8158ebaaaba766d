import re
import subprocess
import sys
from fractions import Fraction
from itertools import islice, product
from math import inf

import pytest

from puzzlehall import strings
from puzzlehall.strings import StringsError, from_regex

PASSWORD = r"^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[@$!%*?&])[A-Za-z\d@$!%*?&]{8,2048}$"


@pytest.mark.parametrize(
    ("pattern", "wanted"),
    [
        ("a?a?", ["", "a", "aa"]),
        ("go|gone", ["go", "gone"]),
        (r"(q)?-\1", ["q-q"]),
        ("z{130}", ["z" * 130]),
        (r"id\d", [f"id{digit}" for digit in range(10)]),
        ("(?!y)[x-z]", ["x", "z"]),
        ("(?=.{3}$)p+q*", ["ppp", "ppq", "pqq"]),
        (r"x\sy", ["x y"]),
        ("^ok$", ["ok"]),
        ("(?:up|down)!", ["up!", "down!"]),
        (r"(?a)[\d_]", list("0123456789_")),
        ("[uv]@h", ["u@h", "v@h"]),
        ("(?:)", [""]),
        ("", [""]),
        ("^a$|^$|b^c", ["", "a"]),
        ("(?x) a \\  b  # comment", ["a b"]),
        ("a$\n?", ["a", "a\n"]),
        ("(?>a|ab)c?|x*+x", ["a", "ac"]),
        ("(<)?a(?(1)>)", ["a", "<a>"]),
        (r"(?i)(k)\1", ["KK", "Kk", "kK", "kk"]),
        (r"(?=(a{1,2}))\1b?", ["a", "aa", "ab", "aab"]),
        (re.compile("k", re.IGNORECASE), ["K", "k"]),
    ],
)
def test_small_languages(pattern, wanted):
    machine = from_regex(pattern)
    assert (list(machine), machine.count()) == (wanted, len(wanted))
    assert set(machine.sample(500, seed=1)) == set(wanted)


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        ("[abc]{2}[xy]{2}", 36),
        ("[1-3][01]{3}", 24),
        ("[1-3]([01]{3})", 24),
        (r"(\w{2})-\1", 63**2),
        (".{1,2048}", sum(95**length for length in range(1, 2049))),
        (r"[^\x00-\x7f]", 0x110000 - 0x800 - 128),
        ("[\ud000-\ue000]", 0x801),
        ("[ab]*a[ab]{40}", inf),
    ],
    ids=lambda each: ascii(each) if isinstance(each, str) else "",
)
def test_counts(pattern, count):
    assert from_regex(pattern).count() == count


def test_every_turn_of_a_nested_repeat_chooses_anew():
    wanted = {"{}{}-{}{}-".format(*parts) for parts in product(["x", "yz"], repeat=4)}
    assert sorted(from_regex("((x|yz){2}-){2}")) == sorted(wanted)


def test_first_strings_come_at_once():
    assert list(islice(from_regex("[x-z ]*"), 3)) == ["", " ", "x"]
    assert next(iter(from_regex("[ab]*a[ab]{40}"))) == "a" * 41
    machine = from_regex("[a-p]{20}")
    assert (next(iter(machine)), machine.count()) == ("a" * 20, 16**20)


def test_ranks_and_uniform_samples_go_beyond_64_bits():
    machine = from_regex("[0-7]{40}")
    assert machine.count() == 8**40
    assert machine.nth(2**100 + 5) == f"{2**100 + 5:040o}"
    assert machine.rank("7" * 40) == 8**40 - 1
    assert {text[0] for text in machine.sample(200, seed=1, uniform=True)} == set("01234567")


@pytest.mark.parametrize(
    "pattern", ["[ab]x{20}[cd]{2}", "[ab][一-侀][cd]?", "[ab]{2}[一-侀]", r"(a|bc)\d{3}(x|yz)?"]
)
def test_long_and_wide_endings_are_listed_in_the_order_of_their_ranks(pattern):
    machine = from_regex(pattern)
    assert list(machine) == [machine.nth(rank) for rank in range(machine.count())]


def test_a_given_length_is_counted_in_code_points():
    for pattern in ("(?=.{80}$)(é|😀|ab)+", "(é|😀|ab)+(?<=.{80})"):
        machine = from_regex(pattern, max_length=80)
        samples = machine.sample(5, seed=1) + machine.sample(5, seed=1, uniform=True)
        assert {len(text) for text in samples} == {80}


def test_an_optional_part_outside_the_alphabet_is_left_out():
    assert list(islice(from_regex("x+y?", alphabet="x"), 3)) == ["x", "xx", "xxx"]


def test_an_alphabet_bounds_the_shorthands():
    ascii_ = map(chr, range(128))
    assert {text[1] for text in from_regex(r"x\sy", ascii_)} == set(" \t\n\r\f\v\x1c\x1d\x1e\x1f")


@pytest.mark.parametrize("pattern", ["(?i)[^b-z]", "(?i)[^İ]", r"[^\s,]", "(?i)[k-s]", r"(?ai)\W"])
def test_a_class_is_exactly_what_re_takes(pattern):
    alphabet = sorted([*map(chr, range(0x250)), "\u212a", "\u2003"])
    assert list(from_regex(pattern, alphabet)) == [c for c in alphabet if re.fullmatch(pattern, c)]


@pytest.mark.parametrize(
    "pattern",
    [
        PASSWORD,
        "(?i)[^İ]{2}",
        r"[^\s,]{3}",
        ".{1,2048}",
        ".{0,4000000000}",
        "[ab]*a[ab]{40}",
        "(?=.*a_long_word)(?=.*another).*",
        r".*(?<=\.json)",
        r"^(?=.{1,253}$)([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]{2,63}$",
        r"[\u0020-\uD7FF\uE000-\uFFFD\U00010000-\U0010FFFF\r\n\t]*",
        r"[a-z]{1,64}+@\b\w++",
        r"(\w+) \1",
        r"(\w+\s?)+(\w+)\2!",
        r"<(\w+)>[^<]*</\1>",
        r"(?!.*(.)\1)(?=.*\d).{8,20}",
    ],
)
def test_untidy_patterns_give_varied_matches(pattern):
    samples = from_regex(pattern).sample(50, seed=1)
    assert all(re.fullmatch(pattern, text) for text in samples)
    assert len(set(samples)) > 25
    assert max(map(len, samples)) < 500


def test_the_odds_of_a_repeat():
    def chances(pattern):
        return [str(from_regex(pattern).probability("a" * length)) for length in range(6)]

    assert chances("a{0,5}") == ["1/4", "3/16", "9/64", "9/64", "9/64", "9/64"]
    assert chances("a*")[:4] == ["1/4", "3/16", "9/64", "27/256"]
    assert chances("a?")[:3] == ["1/2", "1/2", "0"]
    assert from_regex("x|[0-9]{2}").probability("x") == Fraction(1, 2)


def test_what_is_not_regular_says_that_it_cannot_be_exact():
    machine = from_regex(r"(\w+) \1")
    assert (machine.exact, "ab ab" in machine, "ab ba" in machine) == (False, True, False)
    for question in (machine.count, machine.most_likely, lambda: machine.export("js")):
        with pytest.raises(StringsError, match="cannot be exact"):
            question()


@pytest.mark.parametrize(
    ("pattern", "position"),
    [
        ("ab(c", 2),
        ("a**", 2),
        ("x[z-a]", 2),
        (r"a\2", 2),
        (r"\(?<=a(?<=b+)", 6),
        ("ab{99999999999}", 2),
    ],
)
def test_a_bad_pattern_names_its_position(pattern, position):
    with pytest.raises(StringsError, match=f"position {position}:"):
        from_regex(pattern)


@pytest.mark.parametrize("pattern", ["(?=a)b", "a^", r"[^\s\S]", "(?!)", "a++a", r"(\w+)(?!\1)\1"])
def test_a_pattern_that_matches_nothing_says_so(pattern):
    with pytest.raises(StringsError, match=r"match(es)? nothing"):
        from_regex(pattern)


@pytest.mark.parametrize(
    "pattern",
    [
        "(" * 150 + ")" * 150,
        "(" * 9000 + ")" * 9000,
        "a{1000000000}",
        "((a?){9999}){9999}",
        "a" * 200_000,
    ],
    ids=["deep", "deeper", "long", "many turns", "huge"],
)
def test_deep_nesting_and_huge_repeats_are_refused(pattern):
    with pytest.raises(StringsError) as refusal:
        from_regex(pattern)
    assert refusal.value.code == "limit"


@pytest.mark.parametrize("opening", ["(?=", "(?!", "(?>a?", "(?<=", "(?:a|", "(a"])
def test_the_deepest_nesting_allowed_never_overflows_the_stack(opening):
    pattern = opening * 98 + "b" + ")" * 98 + ".*"
    with strings.budget(states=20_000):
        try:
            outcome = bool(re.fullmatch(pattern, from_regex(pattern).sample(seed=1)[0]))
        except StringsError as refusal:
            outcome = refusal.code
    assert outcome in (True, "limit", "empty")


@pytest.mark.parametrize("question", ["count", "entropy", "most_likely", "least_likely"])
def test_endless_empty_turns_are_refused(question):
    with strings.budget(states=2000), pytest.raises(StringsError, match="budget"):
        getattr(from_regex("(a?){0,4000000000}"), question)()


def test_a_question_past_the_budget_is_refused_and_the_machine_lives_on():
    machine = from_regex("[ab]{0,30}a[ab]{30}")
    with strings.budget(states=5000), pytest.raises(StringsError, match="5,000 states"):
        machine.count()
    with strings.budget(seconds=0), pytest.raises(StringsError, match="0 seconds"):
        machine.entropy()
    assert machine.sample(seed=1)[0] in machine


def test_an_endless_walk_is_refused():
    with pytest.raises(StringsError, match=r"[Ww]alk"):
        from_regex("(" * 30 + "a" + ")+" * 30).sample(5, seed=1)


def test_importing_and_small_runs_load_neither_django_nor_numpy():
    code = "import sys, puzzlehall.strings as s; s.squigby().sample(999); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {strings.__name__, "django", "numpy", "click"} & set(loaded.split()) == {
        strings.__name__
    }
