"""Plain and slow versions of the rules, and a way to hit any target."""

import re
from fractions import Fraction
from itertools import pairwise, product

from hypothesis import strategies as st

CHARACTERS = "0123456789+-*/"
REDUNDANT = {"0+", "0*", "0/", "+0", "-0", "*0", "1*", "1/", "*1", "/1"}


def entry_for(target, length=8):
    return {
        5: f"{target + 10}-10" if target < 90 else f"{target - 10}+10",
        8: f"{target + 999}-999",
        9: f"{target + 1000}-1000",
        10: f"{target + 997}-999+2",
    }[length]


def plain_equations(length):
    """Lists Equation's secrets by trying every left side."""
    found = set()
    for size in range(3, length - 1):
        for left in map("".join, product(CHARACTERS, repeat=size)):
            if re.fullmatch(r"[1-9][0-9]*([-+*/][1-9][0-9]*)+", left):
                value = plain_value(left)
                if value.denominator == 1 and value >= 0 and len(f"{left}={value}") == length:
                    found.add(f"{left}={value}")
    return found


def plain_value(text):
    return eval(re.sub(r"[0-9]+", r"Fraction(\g<0>)", text), {"Fraction": Fraction})


def plain_is_redundant(text):
    tokens = re.findall(r"[0-9]+|.", text)
    return any(left + right in REDUNDANT for left, right in pairwise(tokens))


def plain_marks(secret, entry):
    marks, unmatched = ["X"] * len(entry), list(secret)
    for place, char in enumerate(entry):
        if secret[place] == char:
            marks[place] = "O"
            unmatched.remove(char)
    for place, char in enumerate(entry):
        if marks[place] != "O" and char in unmatched:
            marks[place] = "#"
            unmatched.remove(char)
    return "".join(marks)


numbers = st.one_of(st.integers(0, 3), st.integers(0, 99_999)).map(str)
expressions = st.builds(
    lambda first, rest: first + "".join(map("".join, rest)),
    numbers,
    st.lists(st.tuples(st.sampled_from("+-*/"), numbers), min_size=1, max_size=5),
)
