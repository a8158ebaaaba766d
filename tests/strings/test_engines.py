"""Holds the ECMAScript and RE2 dialects to real engines, on random patterns."""

import json
import random
import re
from contextlib import suppress
from functools import partial

import pytest

from puzzlehall.strings import StringsError, from_regex
from puzzlehall.strings.regex import unicode
from puzzlehall.strings.regex.classes import POSIX
from tests.strings.support import all_strings

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ALPHABETS = ["ab", "ab", "ab", "a-", "a\n", "aA", "ab-", "a\r", "k\u212a", "sſ-", "aé", "a😀"]
ATOMS = [*"aaabb-.Aks", "", "[ab]", "[^a]", r"\w", r"\W", r"\n", r"\S", r"\p{Lu}", r"\P{Ll}"]
REPEATS = ["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "*?", "??"]
WRAPPERS = ["(", "(", "(?:", "(?i:", "(?m:", "(?s:", "(?-i:"]
GRAMMARS = {
    "ecmascript": (
        [*ATOMS, "[^]", "[]", r"[^\W]", r"\u{1F600}", r"\1", r"\1", r"\1", r"\2", r"\k<n>"],
        ["^", "$", r"\b", r"\B"],
        [*WRAPPERS, "(", "(?<n>", "(?=", "(?!", "(?<=", "(?<!"],
    ),
    "re2": (
        [*ATOMS, "[[:upper:]]", "[[:^alpha:]]", r"[^\W]", r"\Qa-\E", r"\x{1F600}", r"\p{^L}"],
        ["^", "$", r"\b", r"\B", r"\A", r"\z", "(?i)", "(?m)", "(?s)", "(?-i)", "(?U)"],
        [*WRAPPERS, "(?P<n>"],
    ),
}
SCRAPS = r"""
    a a b k p u x c 0 1 2 8 , : < > = ! - - _ . ^ $ | * + ? ( ( ) ) [ [ [^ ] ] { } \ \ \ (?
    (?: (?i) (?i: (?-s: (?= (?<= (?<n> (?P<n> {1} {1,2} {2,1} {,1} {01} {600} \d \w \W \s \1 \0 \12
    \k<n> \Q \E \A \z \x41 \x{41} \u0041 \cA \pL \p{L} [:alpha:] [:^word:] é
"""
# QuickJS judges the patterns that regress gets wrong.
REGRESS_FAULTS = re.compile(
    r"""
    \)[*+?{] .* \)[*+?{]  # Nested repeats that may be empty can use up all the memory.
    | \(\?i .* \[\^\\W  # This class loses K and S.
    """,
    re.VERBOSE,
)


def random_pattern(source, dialect):
    atoms, anchors, wrappers = GRAMMARS[dialect]

    def part(depth):
        roll = source.random()
        if not depth or roll < 0.15:
            return source.choice(atoms)
        if roll < 0.25:
            return source.choice(anchors)
        if roll < 0.52:
            return part(depth - 1) + part(depth - 1)
        if roll < 0.64:
            return f"(?:{part(depth - 1)}|{part(depth - 1)})"
        if roll < 0.8:
            return f"(?:{part(depth - 1)}){source.choice(REPEATS)}"
        return f"{source.choice(wrappers)}{part(depth - 1)})"

    opening = source.choice(["", "", "^", f"({part(2)})", f"(?:({part(1)})|{part(1)})+"])
    pattern = opening + part(3) + part(3) + source.choice(["", "", "$", f"|{part(2)}"])
    # Both engines accept some repeated names that the standard forbids.
    before, name, after = pattern.partition("(?<n>")
    return before + name + after.replace("(?<n>", "(")


def refers_within(pattern):
    """Whether a reference lies within a group, where regress may use text that it has given up."""
    capturing = []
    for token in re.findall(r"\\.|\(\?<n|\(\?|[()]", pattern):
        if token == ")":
            capturing = capturing[:-1]
        elif token[0] == "(":
            capturing.append(token != "(?")
        elif token[1] in "12k" and any(capturing):
            return True
    return False


def by_javascript(pattern, search, flags):
    quickjs = pytest.importorskip("quickjs")
    context = quickjs.Context()
    with suppress(quickjs.JSException):
        context.eval(f"RegExp({json.dumps(pattern)}, '{flags}')")
        whole = json.dumps(pattern if search else f"^(?:{pattern})$")
        context.eval(f"const pattern = RegExp({whole}, '{flags}')")
        return lambda text: context.eval(f"pattern.test({json.dumps(text)})")
    return None


def engine(dialect, pattern, search, flags="u"):
    """The real engine's test of a text, or None if it refuses the pattern."""
    if dialect == "ecmascript" and (REGRESS_FAULTS.search(pattern) or refers_within(pattern)):
        return by_javascript(pattern, search, flags)
    if dialect == "ecmascript":
        regress = pytest.importorskip("regress")
        with suppress(regress.RegressError):
            regress.Regex(pattern, flags)
            return regress.Regex(pattern if search else f"^(?:{pattern})$", flags).find
        return None
    re2 = pytest.importorskip("re2")
    options = re2.Options()
    options.log_errors = False
    with suppress(re2.error):
        compiled = re2.compile(pattern, options)
        return partial(re2_search, compiled) if search else compiled.fullmatch
    return None


def re2_search(compiled, text):
    """Starts only at characters, as Go does. RE2 itself can find \\B between the bytes of one."""
    return any(compiled.match(text, start) for start in range(len(text) + 1))


def agrees(pattern, dialect, search, alphabet, longest, matches):
    """Whether the pattern matches anything. It fails unless just the same strings match here."""
    texts = all_strings(alphabet, longest)
    wanted = list(filter(matches, texts))
    print(ascii(pattern), dialect, search, ascii(alphabet))
    if not wanted:
        with pytest.raises(StringsError, match=r"match(es)? nothing"):
            from_regex(pattern, alphabet, longest, dialect=dialect, search=search)
        return False
    machine = from_regex(pattern, alphabet, longest, dialect=dialect, search=search)
    assert [text for text in texts if text in machine] == wanted
    assert (list(machine), machine.count()) == (wanted, len(wanted))
    assert set(machine.sample(5, seed=1)) <= set(wanted)
    return True


def check_meaning(seed, dialect):
    source = random.Random(seed)
    pattern, search = random_pattern(source, dialect), seed % 2 == 1
    matches = engine(dialect, pattern, search)
    return bool(matches) and agrees(pattern, dialect, search, source.choice(ALPHABETS), 4, matches)


def check_syntax(seed, dialect):
    source = random.Random(seed)
    pattern = "".join(source.choices(SCRAPS.split(), k=source.randint(1, 6)))
    matches = engine(dialect, pattern, True) or engine(dialect, pattern, True, flags="")
    if not matches:
        with pytest.raises(StringsError, match="Bad pattern at position"):
            from_regex(pattern, dialect=dialect)
        return False
    alphabet = {*source.choices(pattern, k=4), source.choice("aA\0\1\n\\")}
    return agrees(pattern, dialect, True, alphabet, 3, matches)


def check_halves(seed):
    source = random.Random(seed)
    atoms = [".", "[^a]", "a", "😀", r"\ud83d", r"\ude00", r"[\ud800-\udbff]", "[😀]", r"\W"]
    atoms += ["(.)", r"\1", r"\B", "(?!.$)", r"(?<=\ud83d)", "|"]
    parts = [source.choice(atoms) + source.choice(["", "", "", "?", "+", "{2}"]) for _ in range(3)]
    pattern, search = "".join(parts) + r"\_{0}", seed % 2 == 1
    matches = by_javascript(pattern, search, flags="")
    return bool(matches) and agrees(pattern, "ecmascript", search, "a😀😁𐀀", 3, matches)


@pytest.mark.parametrize("dialect", GRAMMARS)
def test_random_patterns_mean_what_they_do_to_the_engine(dialect):
    assert sum(check_meaning(seed, dialect) for seed in range(900)) > 200


@pytest.mark.parametrize("dialect", GRAMMARS)
def test_scraps_of_syntax_are_read_or_refused_as_by_the_engine(dialect):
    assert sum(check_syntax(seed, dialect) for seed in range(1500)) > 150


def test_without_the_u_flag_a_character_may_be_two_halves():
    # regress never splits a character, so a JavaScript engine is the judge here.
    assert sum(map(check_halves, range(200))) > 60


def check_class(pattern, dialect, codes):
    alphabet = sorted(chr(code) for code in codes if 0 <= code < 0xD800 or 0xDFFF < code < 0x110000)
    matches = engine(dialect, pattern, False)
    wanted = [char for char in alphabet if matches(char)]
    assert list(from_regex(f"{pattern}|", alphabet, dialect=dialect))[1:] == wanted, pattern


@pytest.mark.parametrize(
    ("dialect", "table", "prefix"),
    [
        ("ecmascript", "categories", ""),
        ("ecmascript", "binary", ""),
        ("ecmascript", "scripts", "sc="),
        ("ecmascript", "extensions", "Script_Extensions="),
        ("re2", "re2_categories", ""),
        ("re2", "re2_scripts", ""),
    ],
)
def test_every_property_starts_and_stops_where_the_engines_does(dialect, table, prefix):
    source = random.Random(1)
    for name in unicode.names_in(table):
        bounds = source.choices(unicode.lookup(table, name).bounds, k=30)
        check_class(rf"\p{{{prefix}{name}}}", dialect, {97, *bounds, *(n - 1 for n in bounds)})


@pytest.mark.parametrize("dialect", GRAMMARS)
def test_shorthands_and_cases_beyond_ascii(dialect):
    codes = [*range(0x600), *range(0x1680, 0x2200), 0x3000, 0xFEFF, 0x10400, 0x10428]
    classes = [".", r"\s", r"\D", r"\W", r"[^\W]", r"\P{Lu}", r"[^\p{Ll}]", "[ß-ǅ]", "σ", "𐐀", "İ"]
    classes += [r".\b", *(f"[[:{name}:]]" for name in POSIX if dialect == "re2")]
    for each in classes:
        check_class(each, dialect, codes)
        check_class(f"(?i:{each})", dialect, codes)


@pytest.mark.parametrize(
    "pattern",
    [
        r"(\w+) \1",
        r"^(?<quote>['\x22])(\w+)\k<quote>-\2$",
        r"^(?:(\w+)=|:)+\1$",
        r"^(\w+)?-\1$",
        r"^(?i:(\w+) \1)$",
        r"^(?=(\w+))\1!$",
        r"^\w+(?<=\1(\w))$",
        r"[ab]+(?<=(\2[ab])(\1[ab]))\1",
        r"^(?!.*(.)\1)(?=.*\d).{8,20}$",
    ],
)
@pytest.mark.parametrize("search", [False, True])
def test_the_checker_of_an_inexact_pattern_has_ecmascripts_meaning(pattern, search):
    machine = from_regex(pattern, dialect="ecmascript", search=search)
    matches, samples = engine("ecmascript", pattern, search), machine.sample(30, seed=1)
    assert not machine.exact
    assert all(map(matches, samples))
    near = [each for text in samples for each in (text[1:], text + "a", text.upper(), text + "\n")]
    near = [text for text in near if text.isprintable()]
    assert [text in machine for text in near] == [bool(matches(text)) for text in near]
