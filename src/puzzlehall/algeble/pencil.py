"""The value of a secret that a player has pencilled in."""

from puzzlehall.algeble.expressions import check
from puzzlehall.i18n import gettext as _


def value_of(pencilled: str) -> str:
    """Returns a sentence with the value of all that is before any =. Raises AlgebleError."""
    text, value = check(pencilled.partition("=")[0], allow_redundancy=True)
    return _("{secret} makes {value}").format(secret=text, value=value)
