"""Words the refusals and warnings that all the dialects share."""

import re

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.limits import StringsError
from puzzlehall.strings.regex.classes import POSIX
from puzzlehall.text import excerpt

PROPERTY = re.compile(r"\\[pP]\{([^{}]*)\}")

_JAVA = "Alnum Alpha ASCII Blank Cntrl Digit Graph Lower Print Punct Space Upper XDigit"
_CLASS = re.compile(r"\\.|(\[(?:\\.|[^]\\])*\]?)", re.DOTALL)
_POSIX_ENDING = re.compile(r"(?<!\\)\[:\^?([a-z]+):\]\Z")
# An anchor just inside a slash can never match. Without one, the slashes may well be a path's.
_SLASHED = re.compile(r"/(?:\(*\^.*|.*(?<!\\)\$\)*)/([dgimsuvy]*)", re.DOTALL)


def bad(cause: str, position: int, advice: str = "") -> StringsError:
    message = _("Bad pattern at position {position}: {cause}.")
    message = message.format(position=position, cause=excerpt(cause, 120))
    return StringsError("pattern", f"{message} {advice}".rstrip())


def unknown_property(written: str, position: int, advice: str = "") -> StringsError:
    """Returns the refusal of an escape such as \\p{Punct}."""
    name = written[3:-1]
    if name in _JAVA.split():
        members = "^" * (written[1] == "P") + POSIX[name.lower()]
        advice = _("That is Java's syntax: write [{members}] instead.").format(members=members)
    cause = _("this dialect has no property {escape}").format(escape=written)
    return bad(cause, position, advice)


def posix_warnings(text: str) -> tuple[str, ...]:
    """Returns a warning of the first POSIX class, for a dialect that has no such classes."""
    for brackets in _CLASS.finditer(text) if "[:" in text else ():
        found = brackets[1] and _POSIX_ENDING.search(text, brackets.start() + 1, brackets.end())
        if found and found[1] in POSIX:
            message = _(
                "{written} at position {position} is read as separate characters. For POSIX "
                "classes, choose the dialect “re2”."
            )
            return (message.format(written=found[0], position=found.start()),)
    return ()


def slashes(text: str) -> StringsError | None:
    """Returns the refusal of a pattern that matches nothing, if it is written as /^this$/."""
    found = _SLASHED.fullmatch(text.strip())
    if not found:
        return None
    if flags := "".join(flag for flag in "ims" if flag in found[1]):
        message = _(
            "This matches nothing. Drop the slashes around the pattern, and write its flags as "
            "(?{flags}:…) around it."
        )
    else:
        message = _("This matches nothing. Drop the slashes around the pattern, and any flags.")
    return StringsError("empty", message.format(flags=flags))
