"""Random patterns, and brute force to hold them against."""

import re
import sys
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import product

from puzzlehall.strings import StringsError, from_regex
from puzzlehall.strings.graph import END

ALPHABETS = ["ab", "ab", "a-", "a\n", "aA", "ab-"]
ATOMS = ["a", "a", "b", "b", "-", ".", "[ab]", "[^a]", r"\w", r"\W", r"\n", "A", ""]
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z"]
REPEATS = ["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}"]
WRAPPERS = ["(", "(", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?>", "(?i:", "(?m:", "(?s:"]
# Before 3.11.5, `re` misreads some possessive repeats, but not the same thing as atomic groups.
POSSESSIVE = str.maketrans({"«": "(?:", "»": "+"})
SOUND = POSSESSIVE if sys.version_info >= (3, 11, 5) else str.maketrans({"«": "(?>(?>", "»": ")"})


def random_pattern(source):
    """A pattern, and the `fullmatch` to hold it against."""

    def part(depth):
        roll = source.random()
        if not depth or roll < 0.15:
            return source.choice(ATOMS)
        if roll < 0.22:
            return source.choice(ANCHORS)
        if roll < 0.27:
            return source.choice([r"\1", r"\1", r"\2", f"(?(1){part(0)}|{part(depth - 1)})"])
        if roll < 0.52:
            return part(depth - 1) + part(depth - 1)
        if roll < 0.64:
            return f"(?:{part(depth - 1)}|{part(depth - 1)})"
        if roll < 0.82:
            repeated = f"{part(depth - 1)}){source.choice(REPEATS)}"
            return source.choice(["(?:{}", "(?:{}", "(?:{}?", "«{}»"]).format(repeated)
        return f"{source.choice(WRAPPERS)}{part(depth - 1)})"

    while True:
        opening = f"({part(2)})" if source.random() < 0.3 else part(3)
        text = opening + part(4) + source.choice(["", "", ".*"])
        try:
            pattern = re.compile(text.translate(POSSESSIVE))
            return pattern, re.compile(text.translate(SOUND)).fullmatch
        except re.error:
            continue


def all_strings(alphabet, longest):
    """In the library's order."""
    lengths = range(longest + 1)
    return ["".join(chars) for n in lengths for chars in product(sorted(alphabet), repeat=n)]


def by_every_path(machine, limit=20_000):
    """Each string's probability, by following every path; None if they are too many."""
    chances, waiting = defaultdict(Fraction), [(machine.graph(), "", Fraction(1))]
    for _ in range(limit):
        if not waiting:
            return dict(chances)
        state, text, chance = waiting.pop()
        if state is END:
            chances[text] += chance
        total = sum(arc.weight for arc in state.arcs)
        for weight, output, target, _tag in state.arcs:
            outputs = [output] if isinstance(output, str) else list(output)
            share = chance * Fraction(weight, total * len(outputs))
            waiting += [(target, text + each, share) for each in outputs]
    return None


def table(*rows):
    return "\n".join(
        "\t".join(map(str, row)) for row in [("from", "weight", "output", "to"), *rows]
    )


def random_machine(source, alphabet):
    """An exact machine for a random pattern, which may have a least and a greatest length."""
    while True:
        pattern, _fullmatch = random_pattern(source)
        longest, shortest = source.choice([None, None, 3, 5]), source.choice([0, 0, 2])
        with suppress(StringsError):
            machine = from_regex(pattern, alphabet, longest, min_length=shortest)
            if machine.exact:
                return machine
