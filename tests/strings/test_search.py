import random
import re
from statistics import fmean

import pytest

from puzzlehall.strings import StringsError, from_regex
from puzzlehall.strings.regex import DIALECTS
from tests.strings.support import ALPHABETS, all_strings, random_pattern


def check(seed):
    """Whether a search for the seed's pattern found anything."""
    source = random.Random(seed)
    pattern, fullmatch = random_pattern(source)
    alphabet = source.choice(ALPHABETS)
    texts = all_strings(alphabet, 4)
    try:
        matches = list(filter(fullmatch.__self__.search, texts))
    except SystemError:  # a fault of `re`, with groups in possessive repeats
        return False
    print(seed, pattern.pattern, repr(alphabet))
    if not matches:
        with pytest.raises(StringsError, match="matches nothing"):
            from_regex(pattern, alphabet, 4, search=True)
        return False
    machine = from_regex(pattern, alphabet, 4, search=True)
    assert (list(machine), machine.count()) == (matches, len(matches))
    assert sum(map(machine.probability, matches)) == 1
    return True


def test_random_patterns_agree_with_re_search():
    assert sum(map(check, range(400))) > 150


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    "pattern", ["^[a-c]{1,3}x*$", "^a$|^b+$", "(^a+$)", "^(a$|bc?$)", "^$|^(x|yz)*$", "(?m:^a+$)"]
)
def test_an_anchored_pattern_has_the_same_plain_graph(dialect, pattern):
    whole, found = (from_regex(pattern, dialect=dialect, search=each) for each in (False, True))
    assert found.export("tsv") == whole.export("tsv")
    assert found.sample(50, seed=1) == whole.sample(50, seed=1)
    assert found.automaton.start.clear


@pytest.mark.parametrize("dialect", DIALECTS)
def test_only_pythons_dollar_allows_a_final_newline(dialect):
    machine = from_regex("^a$", "a\n", dialect=dialect, search=True)
    assert list(machine) == ["a", "a\n"][: 1 + (dialect == "python")]
    assert machine.automaton.start.clear


@pytest.mark.parametrize("dialect", DIALECTS)
def test_an_open_end_takes_any_text(dialect):
    machine = from_regex("^img-", max_length=6, dialect=dialect, search=True)
    assert machine.count_by_length() == {4: 1, 5: 95, 6: 95**2}
    assert "an img-" not in machine


def test_a_string_with_several_matches_counts_once():
    assert from_regex("a", "ab", 10, min_length=10, search=True).count() == 2**10 - 1


@pytest.mark.parametrize("dialect", ["python", "ecmascript"])
def test_lookaheads_alone_ask_for_a_digit_and_a_letter(dialect):
    machine = from_regex(r"^(?=.*\d)(?=.*[a-z])", dialect=dialect, search=True)
    assert machine.count_by_length(2) == {2: 2 * 10 * 26}
    for text in machine.sample(50, seed=1):
        assert re.search(r"\d", text)
        assert re.search("[a-z]", text)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_samples_are_short_and_vary_on_both_sides(dialect):
    samples = from_regex("cat", dialect=dialect, search=True).sample(300, seed=1)
    assert 5 < fmean(map(len, samples)) < 8
    assert len({(text.startswith("cat"), text.endswith("cat")) for text in samples}) == 4


@pytest.mark.parametrize("dialect", ["python", "ecmascript"])
def test_an_inexact_pattern_is_checked_by_search(dialect):
    machine = from_regex(r"<(\w+)=\1>", dialect=dialect, search=True)
    assert (machine.exact, "a <b=b>." in machine, "a <b=c>." in machine) == (False, True, False)
    assert all(re.search(r"<(\w+)=\1>", text) for text in machine.sample(30, seed=1))


def test_an_empty_alphabet_leaves_the_empty_string():
    assert list(from_regex("a*", "", search=True)) == [""]
