"""The named classes of characters that need no Unicode data."""

import re
from functools import cache

from puzzlehall.strings.chars import Chars, chars_in

EVERYTHING = ~Chars()

# Each value is the inside of a class that every dialect reads alike.
POSIX = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "ascii": r"\x00-\x7f",
    "blank": r"\t ",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r"\t-\r ",
    "upper": "A-Z",
    "word": "0-9A-Za-z_",
    "xdigit": "0-9A-Fa-f",
}


@cache
def posix(name: str) -> Chars:
    return chars_in("".join(re.findall(f"[{POSIX[name]}]", bytes(range(128)).decode())))
