"""Gameseeds, which encode the settings and a seed as 13 characters of Crockford's base 32.

The characters spell one number in a mixed radix. From its low end, it holds a check, the version,
the nine settings and the seed. Gameseeds are shared and stored, so this layout must never change.
"""

import unicodedata
from collections.abc import Sequence
from typing import Any

from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.settings import RANGES, Settings
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt, without_invisibles

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
SIZE = 13
SEEDS = 2**36

# A gameseed is a multiple of this prime, which catches any one wrong character and any one swap.
_CHECK = 131
_VERSIONS = range(1, 7)
_SWITCH = (False, True)
_FIELDS: dict[str, Sequence[Any]] = {
    **RANGES,
    "listed": _SWITCH,
    "extra_logic": _SWITCH,
    "redundant_secret": _SWITCH,
    "redundant_entries": _SWITCH,
    "analysis": _SWITCH,
    "repeated_guesses": _SWITCH,
}
_FORGIVEN = str.maketrans("OIL", "011", "-")


def write_gameseed(settings: Settings, seed: int) -> str:
    if not 0 <= seed < SEEDS:
        raise AlgebleError("gameseed", _("A gameseed has no room for that seed."))
    number = seed
    for name, values in reversed(_FIELDS.items()):
        number = number * len(values) + values.index(getattr(settings, name))
    number *= len(_VERSIONS) * _CHECK  # The first version is stored as 0.
    return "".join(ALPHABET[number >> 5 * place & 31] for place in reversed(range(SIZE)))


def read_gameseed(typed: str) -> tuple[Settings, int]:
    """Returns the settings and the seed in a gameseed, or raises AlgebleError.

    Letter case, spaces and hyphens are ignored. O is read as 0, and I and L as 1.
    """
    number, slip = divmod(_number_of(typed), _CHECK)
    number, version = divmod(number, len(_VERSIONS))
    if slip:
        raise AlgebleError("gameseed", _("That gameseed has a typing slip: check each character."))
    settings = {}
    for name, values in _FIELDS.items():
        number, index = divmod(number, len(values))
        settings[name] = values[index]
    if version or number >= SEEDS:
        message = _("That gameseed is mistyped, or comes from a newer Puzzlehall than this one.")
        raise AlgebleError("gameseed", message)
    return Settings(**settings), number


def _number_of(typed: str) -> int:
    text = "".join(unicodedata.normalize("NFKC", without_invisibles(typed)).upper().split())
    text = text.translate(_FORGIVEN)
    if len(text) != SIZE:
        message = _("A gameseed has {size} characters, and that has {count}.")
        raise AlgebleError("gameseed", message.format(size=SIZE, count=len(text)))
    number = 0
    for char in text:
        if char not in ALPHABET:
            message = _("A gameseed never contains “{char}”.")
            raise AlgebleError("gameseed", message.format(char=excerpt(char)))
        number = number * 32 + ALPHABET.index(char)
    return number
