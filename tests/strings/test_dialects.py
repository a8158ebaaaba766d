import random
import re
import subprocess
import sys
from string import ascii_letters, digits, punctuation

import pytest

from puzzlehall.strings import StringsError, budget, from_regex
from puzzlehall.strings.regex import DIALECTS, Pattern

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

OTHERS = ["ecmascript", "re2"]


def refusal(pattern, dialect="python", **arguments):
    with pytest.raises(StringsError) as caught:
        from_regex(pattern, dialect=dialect, **arguments)
    return caught.value


@pytest.mark.parametrize(
    ("dialect", "pattern", "wanted"),
    [
        ("ecmascript", r"\ud83d\ude00|\u{1F601}|[\ud83d\ude02-\ud83d\ude03]", list("😀😁😂😃")),
        ("ecmascript", r"\ud83d\ude00\_", ["😀_"]),
        ("ecmascript", "a[]|b[]?", ["b"]),
        ("ecmascript", r"\cJ\0[\b]\/", ["\n\0\b/"]),
        ("ecmascript", r"{a}]\_\-", ["{a}]_-"]),
        ("ecmascript", r"a{1,2}b(?<=^a+b)", ["ab", "aab"]),
        ("ecmascript", r"(q)?-\1", ["-", "q-q"]),
        ("ecmascript", r"\1(a\1)\k<n>(?<n>b)", ["ab"]),
        ("ecmascript", r"(?:(a)|b){2}\1", ["ab", "bb", "aaa", "baa"]),
        ("ecmascript", r"(?:(?<é>a)|(?<\u00e9>b))\k<é>", ["aa", "bb"]),
        ("ecmascript", r"(?i:a(?-i:b))c", ["Abc", "abc"]),
        ("ecmascript", r"(a)(?i:\1)", ["aA", "aa"]),
        ("ecmascript", "a$\n?", ["a"]),
        ("re2", "a$\n?", ["a"]),
        ("re2", "(?m)a$\n?", ["a", "a\n"]),
        ("re2", r"\Qa.\E{2}\x{e9}\101\Q(", ["a..éA("]),
        ("re2", "(a(?i)b|c)d", ["Cd", "cd", "aBd", "abd"]),
        ("re2", "(?U)(?P<one>a?)(?<two>[]-])", ["-", "]", "a-", "a]"]),
        ("re2", "a{01}", ["a{01}"]),
    ],
)
def test_small_languages(dialect, pattern, wanted):
    assert list(from_regex(pattern, dialect=dialect)) == wanted


@pytest.mark.parametrize(
    ("dialect", "pattern", "count"),
    [
        ("re2", r"\A[a-c]{2}\z", 9),
        ("re2", "[[:digit:]]{3}", 1000),
        ("re2", "^(?i)(on|off)$", 12),
        ("re2", "(a{10}){100}", 1),
        ("ecmascript", r"[\w-.]{2}", (63 + 2) ** 2),
        ("ecmascript", r"^[\p{L}\p{Nd} ]{1,9}$", sum(63**length for length in range(1, 10))),
        ("ecmascript", "[^]", 95),
    ],
)
def test_counts(dialect, pattern, count):
    assert from_regex(pattern, dialect=dialect).count() == count


def test_a_named_reference_is_exact():
    machine = from_regex(r"(?<year>\d{4})-\k<year>", dialect="ecmascript")
    assert machine.count() == 10_000
    assert all(text[:4] == text[5:] for text in machine.sample(20, seed=1))


def test_a_minimum_length_beyond_the_usual_samples():
    samples = from_regex("^[b-k]+$", max_length=96, min_length=90).sample(200, seed=1)
    assert set(map(len, samples)) == set(range(90, 97))


@pytest.mark.parametrize(
    ("pattern", "by_python", "by_ecmascript", "by_re2"),
    [
        (".", "\v\r\x1cé٣\u2028\ufeff", "\v\x1cé٣\ufeff", "\v\r\x1cé٣\u2028\ufeff"),
        (r"\s", "\n\v\r\x1c\u2028", "\n\v\r\u2028\ufeff", "\n\r"),
        (r"\d?", "٣", "", ""),
        (r"\w?", "é٣", "", ""),
    ],
)
def test_each_dialect_has_its_own_shorthands(pattern, by_python, by_ecmascript, by_re2):
    machines = [from_regex(pattern, "\n\v\r\x1cé٣\u2028\ufeff", dialect=each) for each in DIALECTS]
    assert ["".join(each) for each in machines] == [by_python, by_ecmascript, by_re2]


def test_without_the_u_flag_an_emoji_is_two_code_units_but_one_character():
    alphabet = "_😀"
    assert list(from_regex(r"\_.", alphabet, dialect="ecmascript")) == ["__"]
    assert list(from_regex(r"\_..", alphabet, 2, dialect="ecmascript")) == ["_😀"]
    assert from_regex(r"[\ud800-\udbff][\udc00-\udfff]\_", dialect="ecmascript").count() == 2**20


@pytest.mark.parametrize(("dialect", "script"), [("ecmascript", "Script="), ("re2", "")])
def test_only_a_script_other_than_latin_widens_the_default_alphabet(dialect, script):
    def letters(pattern):
        return set("".join(from_regex(pattern.replace("{=", "{" + script), dialect=dialect)))

    assert letters(r"\p{L}") == letters(r"\p{=Latin}") == set(ascii_letters)
    assert {"a", "Ω"} <= letters(r"[a\p{=Greek}]")
    assert "".join(letters(r".|\s|\W|[^\p{=Han}é]|\P{=Han}|\p{=Common}")).isascii()
    assert "ǅ" in letters(r"\p{Lt}")  # Nothing in ASCII matches, so all of Unicode is used.


def test_a_script_in_a_negative_lookahead_is_not_named():
    assert from_regex(r"(?!\p{sc=Han}{2}).", dialect="ecmascript").count() == 95


@pytest.mark.parametrize(
    ("dialect", "pattern", "position", "others"),
    [
        ("python", r"a\p{L}", 1, "“ecmascript” or “re2”"),
        ("python", r"(?<n>a)\k<n>", 1, "“ecmascript”"),
        ("python", "(?<=a+)b", 0, "“ecmascript”"),
        ("python", "^(?i)a", 1, "“re2”"),
        ("python", r"\Qa\E", 0, "“re2”"),
        ("python", r"[\w-.][[:alpha:]]", 1, "“re2”"),
        ("ecmascript", "(?i)a", 0, "“python” or “re2”"),
        ("ecmascript", "a(?>b)", 1, "“python”"),
        ("ecmascript", r"a\p{Greek}", 1, "“re2”"),
        ("re2", "a(?!b)", 1, "“python” or “ecmascript”"),
        ("re2", r"(a)\1", 3, "“python” or “ecmascript”"),
        ("re2", "(a{10}){101}", 7, "“python” or “ecmascript”"),
        ("re2", r"a\Z", 1, "“python”"),
        ("re2", r"\p{Letter}", 0, "“ecmascript”"),
    ],
)
def test_a_refusal_of_another_dialects_syntax_says_which(dialect, pattern, position, others):
    message = refusal(pattern, dialect).message
    assert f"position {position}:" in message
    assert message.endswith(f"choose the dialect {others}.")


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("pattern", ["😀(", "😀)", "😀[a", "😀[z-a]", "😀\\", "|*", r"😀\p{Nope}"])
def test_a_plain_mistake_names_its_position_and_no_dialect(dialect, pattern):
    message = refusal(pattern, dialect).message
    assert f"position {1 + ('z' in pattern)}:" in message
    assert "choose" not in message


@pytest.mark.parametrize("pattern", ["(?<n>a)(?<n>b)", "(?:a|(?<n>b))((?<n>c))", r"(?<n>a)\k<m>"])
def test_ecmascript_refuses_a_name_that_is_repeated_or_missing(pattern):
    assert re.search("already in use|refers to no group", refusal(pattern, "ecmascript").message)


def test_a_single_byte_is_refused():
    assert "one byte" in refusal(r"a\C", "re2").message


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("ending", ["{4}", r"\_"])
def test_javas_classes_are_refused_with_what_to_write(dialect, ending):
    message = refusal(r"\p{Punct}" + ending, dialect).message
    [instead] = re.findall(r"\\p\{Punct\}.*Java's syntax: write (.*) instead", message)
    assert "".join(from_regex(instead, dialect=dialect)) == punctuation


@pytest.mark.parametrize("dialect", DIALECTS)
def test_an_unknown_property_is_named(dialect):
    assert r"no property \p{Block=Arrows}" in refusal(r"[\p{Block=Arrows}]", dialect).message


@pytest.mark.parametrize("dialect", DIALECTS)
def test_slashes_are_refused_only_where_they_cannot_be_meant(dialect):
    assert re.search(r"Drop the slashes.*\(\?i:", refusal("/^[a-c]{3}$/i", dialect).message)
    assert "Drop the slashes" in refusal("/a$/", dialect, search=True).message
    assert "slashes" not in refusal("/api/", dialect, max_length=2).message
    assert list(from_regex("/api/v1/", dialect=dialect)) == ["/api/v1/"]
    assert "/users/ab/i" in from_regex("/users/[a-z]+/i", dialect=dialect)


@pytest.mark.parametrize("dialect", ["python", "ecmascript"])
def test_a_posix_class_keeps_the_engines_reading_with_a_warning(dialect):
    machine = from_regex("[[:digit:]]{3}", dialect=dialect)
    assert list(machine) == [char + "]]]" for char in ":[dgit"]
    [warning] = machine.warnings
    assert re.search(r"\[:digit:\] at position 1 .* “re2”", warning)


@pytest.mark.parametrize(
    ("dialect", "pattern", "words"),
    [
        ("ecmascript", r"\p{L}\_", r"\\p at position 0 .* “p”.* position 5.* “re2”"),
        ("ecmascript", r"😀\A", r"\\A at position 1 .* “A”"),
        ("ecmascript", r"(a)\2", r"\\2 at position 3 .* “\\x02”"),
        ("ecmascript", r"\_😀+", "😀 at position 2 .* halves"),
        ("ecmascript", "a{,3}", "not as a repeat.* “python”"),
        ("re2", "a{,3}", "not as a repeat.* “python”"),
    ],
)
def test_a_surprising_reading_is_warned_of(dialect, pattern, words):
    [warning] = Pattern(pattern, 0, dialect).warnings
    assert re.search(words, warning)


def test_a_warning_explains_why_nothing_matches():
    assert "two halves" in refusal(r"[😀]\_", "ecmascript").message


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("pattern", [r"[\w.-]\_\@{x}", r"\[[:digit:]\]", "😀+"])
def test_a_plain_reading_is_not_warned_of(dialect, pattern):
    assert Pattern(pattern, 0, dialect).warnings == ()


def test_a_wrong_dialect_is_refused():
    assert "python, ecmascript, re2" in refusal("a", "perl").message
    assert "as text" in refusal(re.compile("a"), "re2").message


@pytest.mark.parametrize(
    ("dialect", "pattern"),
    [
        *((each, "(" * 9000 + ")" * 9000) for each in OTHERS),
        *((each, "(b|a" * 150 + ")*" * 150) for each in OTHERS),
        *((each, "a" * 200_000) for each in OTHERS),
        ("ecmascript", "a{" + "9" * 5000 + "}"),
        ("ecmascript", "((a?){9999}){9999}"),
        ("re2", "a" + "?(?i)" * 9000),
        ("re2", "a{1000}" * 101),
    ],
    ids=lambda each: each[:12],
)
def test_deep_nesting_and_huge_repeats_are_refused(dialect, pattern):
    assert refusal(pattern, dialect).code == "limit"


@pytest.mark.parametrize("dialect", OTHERS)
@pytest.mark.parametrize("search", [False, True])
def test_the_deepest_nesting_allowed_is_served(dialect, search):
    machine = from_regex("(^b|a" * 99 + ")" * 99, dialect=dialect, search=search)
    assert ("b" in machine, "a" * 99 in machine, "a" * 98 in machine) == (True, True, False)


def mutated(source):
    chars = list(
        source.choice(
            [
                r"^(?<n>[\w-.]{1,3})(?:\k<n>|\1)(?<!a+)\p{sc=Greek}\u{1F600}(?i:\cA\b)$",
                r"\A(?P<n>[[:alpha:]\pL]+?)(?i-s)\Q.\E\x{41}\012[^]\d-]{2,}\z",
                r"(?x)(a)(?(1)b|c)(?>d*+)(?P<n>\N{DASH})(?=\ud83d😀)\Z",
            ]
        )
    )
    for _ in range(source.randint(1, 4)):
        at = source.randrange(len(chars) + 1)
        chars[at : at + source.choice([0, 1, 1, 9, 30])] = source.choices(
            [*punctuation, *digits, *chars, "\ud800", "\n", "٣"], k=source.randint(0, 2)
        )
    return "".join(chars)


def is_served(seed):
    source = random.Random(seed)
    pattern, dialect = mutated(source), source.choice(DIALECTS)
    print(ascii(pattern), dialect)
    try:
        with budget(states=2000, seconds=0.1):
            return bool(from_regex(pattern, dialect=dialect, search=seed % 2 == 1).sample(seed=1))
    except StringsError:
        return False


def test_mutated_patterns_are_served_or_refused():
    assert 10 < sum(map(is_served, range(400))) < 390


def test_unicode_data_is_read_only_when_needed():
    code = """if True:
        from puzzlehall.strings import from_regex
        from puzzlehall.strings.regex.unicode import _data
        for pattern in r"^\\w\\s\\b.[^a]$", r"\\p{L}":
            from_regex(pattern, dialect="ecmascript"), from_regex(pattern, dialect="re2")
            print(_data.cache_info().misses)
    """
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert printed.split() == ["0", "1"]
