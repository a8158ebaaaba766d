"""The alphabet and the lengths to which a caller may confine any machine."""

from collections.abc import Iterable
from typing import NamedTuple

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.limits import StringsError, natural
from puzzlehall.strings.regex.compiling import UNROLLED

Alphabet = Iterable[str] | None


class Bounds(NamedTuple):
    alphabet: Chars | None
    max_length: int | None
    min_length: int


def bounds_of(alphabet: Alphabet, max_length: int | None, min_length: int) -> Bounds:
    """Returns the arguments in their standard forms, or raises StringsError if one is bad."""
    if alphabet is not None and not isinstance(alphabet, Chars):
        alphabet = chars_in("".join(alphabet))
    if natural(min_length, "min_length") > UNROLLED:
        message = _("The minimum length can be at most {limit:,}.")
        raise StringsError("limit", message.format(limit=UNROLLED))
    if max_length is not None and (max_length := natural(max_length, "max_length")) < min_length:
        message = _("This matches nothing, since its minimum length is more than its maximum.")
        raise StringsError("empty", message)
    return Bounds(alphabet, max_length, min_length)
