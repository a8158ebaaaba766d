import random
from collections import Counter
from fractions import Fraction
from math import inf, log2

import pytest

from puzzlehall import strings
from tests.strings.support import ALPHABETS, all_strings, by_every_path, random_pattern

LONGEST = 4


def check_bounded(pattern, alphabet, matches, shortest=0):
    machine = strings.from_regex(pattern, alphabet, LONGEST, min_length=shortest)
    assert list(machine) == matches
    assert machine.count() == len(matches)
    assert machine.count_by_length() == Counter(map(len, matches))
    assert (machine.shortest(), machine.longest()) == (len(matches[0]), len(matches[-1]))
    assert [machine.rank(text) for text in matches] == list(range(len(matches)))
    assert [machine.nth(rank) for rank in range(len(matches))] == matches
    chances = {text: machine.probability(text) for text in all_strings(alphabet, LONGEST)}
    chances = {text: chance for text, chance in chances.items() if chance}
    assert list(chances) == matches
    assert sum(chances.values()) == 1
    assert by_every_path(machine, 300) in (chances, None)
    assert machine.most_likely(999) == sorted(chances.items(), key=lambda each: -each[1])
    assert machine.least_likely(999) == sorted(chances.items(), key=lambda each: each[1])
    assert machine.entropy() == pytest.approx(-sum(p * log2(p) for p in chances.values()))
    assert sorted(machine.sample(len(matches), seed=1, unique=True)) == sorted(matches)
    even = strings.Machine(machine.automaton.uniform_graph)
    assert {even.probability(text) for text in matches} == {Fraction(1, len(matches))}


def check_unbounded(pattern, fullmatch, alphabet, matches):
    machine = strings.from_regex(pattern, alphabet)
    assert [text for text in all_strings(alphabet, LONGEST) if text in machine] == matches
    # A long sample could send `re` itself backtracking for ages.
    assert all(fullmatch(text) for text in machine.sample(20, seed=1) if len(text) < 12)
    if machine.exact and machine.longest() <= LONGEST:
        assert machine.count() == len(matches)
    elif machine.exact:
        assert (machine.count() == inf) == (machine.longest() == inf)
        assert len(machine.nth(len(matches))) > LONGEST


def check(seed):
    """Whether the seed's pattern matched anything."""
    source = random.Random(seed)
    pattern, fullmatch = random_pattern(source)
    alphabet = source.choice(ALPHABETS)
    try:
        matches = list(filter(fullmatch, all_strings(alphabet, LONGEST)))
    except SystemError:  # a fault of `re`, with groups in possessive repeats
        return False
    print(seed, pattern.pattern, repr(alphabet))
    if matches:
        check_bounded(pattern, alphabet, matches)
        check_unbounded(pattern, fullmatch, alphabet, matches)
        if len(matches[0]) < (shortest := source.randrange(LONGEST + 1)) <= len(matches[-1]):
            longer = [text for text in matches if len(text) >= shortest]
            check_bounded(pattern, alphabet, longer, shortest)
    else:
        with pytest.raises(strings.StringsError, match="matches nothing"):
            strings.from_regex(pattern, alphabet, LONGEST)
    return bool(matches)


@pytest.mark.parametrize("first", range(0, 1200, 200))
def test_random_patterns_agree_with_fullmatch(first):
    assert sum(map(check, range(first, first + 200))) > 60
