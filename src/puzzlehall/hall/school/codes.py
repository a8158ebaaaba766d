"""The codes of classes and of cards, made to be copied by a child."""

import secrets
import unicodedata

CLASS_SIZE, CARD_SIZE = 6, 9

# No vowels, so no words; and of two characters that look alike, only one.
_ALPHABET = "23456789CDFHJKMNPQRTVWX"
_LOOK_ALIKES = str.maketrans("ZSGBUO0", "2568VQQ")


def new_code(size: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(size))


def read_code(typed: str) -> str:
    """Letter case, spaces, punctuation and look-alikes are forgiven. A whole link will do."""
    last = typed.strip().rstrip("/").rpartition("/")[2]
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", last).upper())
    return "".join(letters).translate(_LOOK_ALIKES)


def spaced(code: str) -> str:
    return "-".join(code[at : at + 3] for at in range(0, len(code), 3))
