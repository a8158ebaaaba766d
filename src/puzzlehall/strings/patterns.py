"""Makes a machine from a regular expression, and keeps those that are asked for again."""

import re
import warnings
from dataclasses import dataclass
from functools import lru_cache

from puzzlehall.i18n import current_locale
from puzzlehall.i18n import gettext as _
from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.bounds import Alphabet, Bounds, bounds_of
from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.limits import StringsError, current_budget
from puzzlehall.strings.machine import Machine
from puzzlehall.strings.regex import Dialect, Pattern
from puzzlehall.strings.regex.compiling import compiled

KEPT = 512


class PatternWarning(UserWarning):
    """Issued for a pattern that is valid, but was probably written for another dialect."""


@dataclass
class _Kept:
    """What is known of one set of arguments.

    A machine grows as it is used, so it is kept only from the second time that it is asked for.
    """

    is_known: bool = False
    automaton: Automaton | None = None
    warnings: tuple[str, ...] = ()


def from_regex(
    pattern: str | re.Pattern[str],
    alphabet: Alphabet = None,
    max_length: int | None = None,
    *,
    min_length: int = 0,
    dialect: Dialect = "python",
    search: bool = False,
) -> Machine:
    """Returns a machine for the strings that match the whole pattern, as with `re.fullmatch`.

    With `search`, it has the strings that contain a match. `dialect` is "python", "ecmascript" or
    "re2". A likely mistake issues a PatternWarning, and is kept in the machine's `warnings`.
    """
    machine = from_pattern(pattern, alphabet, max_length, min_length, dialect, search)
    for message in machine.warnings:
        warnings.warn(message, PatternWarning, stacklevel=2)
    return machine


def from_pattern(
    pattern: str | re.Pattern[str],
    alphabet: Alphabet,
    max_length: int | None,
    min_length: int,
    dialect: Dialect,
    search: bool,
) -> Machine:
    """Does what `from_regex` does, but leaves the caller to show the machine's `warnings`."""
    text, flags = (
        (pattern.pattern, pattern.flags) if isinstance(pattern, re.Pattern) else (pattern, 0)
    )
    if not isinstance(text, str):
        raise StringsError("pattern", _("A pattern must be text."))
    if alphabet is not None and not isinstance(alphabet, Chars):
        alphabet = chars_in("".join(alphabet))
    arguments = pattern, alphabet, max_length, min_length, dialect, search
    kept = _kept(arguments, current_budget.get(), current_locale())
    if (automaton := kept.automaton) is None:
        parsed = Pattern(text, flags, dialect, search)
        bounds = bounds_of(alphabet, max_length, min_length or 0)
        automaton = _automaton_of(parsed, bounds, is_default=alphabet is None)
        kept.warnings = parsed.warnings
        kept.automaton, kept.is_known = automaton if kept.is_known else None, True
    return Machine.of(automaton, (from_pattern, arguments), kept.warnings)


@lru_cache(KEPT)
def _kept(*_all_that_compiling_depends_on: object) -> _Kept:
    return _Kept()


def _automaton_of(pattern: Pattern, bounds: Bounds, is_default: bool) -> Automaton:
    made = compiled(pattern, bounds.alphabet, bounds.min_length, bounds.max_length)
    automaton = Automaton(made.start, bounds.max_length, made.checker)
    automaton.alphabet = made.alphabet

    def remake(more: Chars, always: bool) -> Automaton:
        if not (more - made.alphabet and (always or is_default)):
            return automaton
        return _automaton_of(pattern, bounds._replace(alphabet=made.alphabet | more), is_default)

    automaton.remake = remake
    return automaton
