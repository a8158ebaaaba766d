"""Codes for classes and sign-in cards, designed to be easy for a child to copy."""

import secrets
import unicodedata

CLASS_SIZE, CARD_SIZE = 6, 9

# There are no vowels, so no code spells a word, and no two characters look alike.
_ALPHABET = "23456789CDFHJKMNPQRTVWX"
_LOOK_ALIKES = str.maketrans("ZSGBUO0", "2568VQQ")


def new_code(size: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(size))


def read_code(typed: str) -> str:
    """Returns the code in what was typed, which may be a whole link.

    Letter case, spaces and punctuation are ignored, and look-alike characters are corrected.
    """
    last = typed.strip().rstrip("/").rpartition("/")[2]
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", last).upper())
    return "".join(letters).translate(_LOOK_ALIKES)


def spaced(code: str) -> str:
    return "-".join(code[at : at + 3] for at in range(0, len(code), 3))
