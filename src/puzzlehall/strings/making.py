"""The functions that make a machine from a pattern, a table, slots or other machines."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from math import inf
from os import PathLike
from pathlib import Path

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.strings import combining, slots, tables
from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.graph import END, Arc, State, copy_of
from puzzlehall.strings.limits import StringsError
from puzzlehall.strings.machine import Machine, natural
from puzzlehall.strings.regex import Dialect, Pattern
from puzzlehall.strings.regex.compiling import UNROLLED, compiled
from puzzlehall.strings.table_warnings import TableWarning
from puzzlehall.text import lines_of, text_of_file

Alphabet = Iterable[str] | None
File = str | PathLike[str]

SPELLINGS = Path(__file__).with_name("squigby.toml")

_TOML_OPENING = re.compile(r"""\s*(?:\[.*\]\s*(?:#.*)?|(?!sep=.?$)[\w"' -]+=\s*["'\[{].*)""")


def from_regex(
    pattern: str | re.Pattern[str],
    alphabet: Alphabet = None,
    max_length: int | None = None,
    *,
    min_length: int = 0,
    dialect: Dialect = "python",
    search: bool = False,
) -> Machine:
    """Returns a machine for the strings that `re.fullmatch` accepts with this pattern."""
    text, flags = (
        (pattern.pattern, pattern.flags) if isinstance(pattern, re.Pattern) else (pattern, 0)
    )
    if not isinstance(text, str):
        raise StringsError("pattern", _("A pattern must be text."))
    max_length = _length(max_length)
    parsed = Pattern(text, flags, dialect, search)
    start, checker = compiled(parsed, _chars(alphabet), min_length, max_length)
    machine = Machine(start, max_length, checker)
    machine.warnings = parsed.warnings
    return machine


def from_table(file: File, alphabet: Alphabet = None, max_length: int | None = None) -> Machine:
    """Returns a machine read from a TSV or CSV file of arcs, or from a TOML file of slots.

    A likely mistake, such as a row that cannot be reached, issues a TableWarning. Its text is also
    kept in the machine's `warnings`.
    """
    machine = from_file(file, alphabet, max_length)
    for message in machine.warnings:
        warnings.warn(message, TableWarning, stacklevel=2)
    return machine


def from_file(file: File, alphabet: Alphabet = None, max_length: int | None = None) -> Machine:
    """Does what `from_table` does, but leaves the caller to show the machine's `warnings`."""
    try:
        text = text_of_file(Path(file))
    except Refusal as refusal:
        raise StringsError(refusal.code, refusal.message) from None
    if Path(file).suffix.lower() == ".toml":
        return from_slots(text, alphabet, max_length)
    return from_text(text, alphabet, max_length)


def from_text(text: str, alphabet: Alphabet = None, max_length: int | None = None) -> Machine:
    """Returns a machine from the text of a table or of slots, judging which by its first line."""
    lines = (line for line in lines_of(text) if line.strip() and not line.lstrip().startswith("#"))
    if _TOML_OPENING.fullmatch(next(lines, "")[:1000]):
        return from_slots(text, alphabet, max_length)
    start, slips = tables.graph_of(text)
    machine = Machine(_within(start, _chars(alphabet)), _length(max_length))
    machine.warnings = tuple(slips)
    return machine


def from_slots(
    source: str | Mapping[str, object], alphabet: Alphabet = None, max_length: int | None = None
) -> Machine:
    """Returns a machine from slots, given as TOML text or as the equivalent mapping."""
    chars = _chars(alphabet)
    start = slots.graph_of(
        slots.parsed(source) if isinstance(source, str) else source,
        lambda pattern: from_regex(pattern, chars).graph(),
    )
    return Machine(_within(start, chars), _length(max_length))


@cache
def squigby() -> Machine:
    """Returns the machine that makes the spellings of "Squigby!"."""
    return from_slots(SPELLINGS.read_text(encoding="utf-8"))


def sequence(*parts: Machine | str) -> Machine:
    """Returns a machine that joins one string from each part. A plain text stands for itself."""
    start = END
    for part in reversed(parts):
        start = combining.followed(_graph(part), start)
    return Machine(start)


def choice(weights: Mapping[Machine | str, float | Fraction] | Iterable[Machine | str]) -> Machine:
    """Returns a machine that picks one part, by weight from a mapping or evenly from a list."""
    weights = weights if isinstance(weights, Mapping) else Counter(weights)
    if not weights:
        raise StringsError("argument", _("A choice needs a part."))
    options = [
        (part if isinstance(part, str) else part.graph(), slots.weight_of(part, weight))
        for part, weight in weights.items()
    ]
    return Machine(combining.one_of(options))


def repeat(part: Machine | str, fewest: int = 0, most: int | None = None) -> Machine:
    """Returns a machine that repeats the part from `fewest` to `most` times.

    The odds are those of a repeat in a pattern. If `most` is None, there is no upper limit.
    """
    limit = inf if most is None else natural(most, "most")
    if natural(fewest, "fewest") > min(limit, UNROLLED):
        message = _("fewest cannot be more than most, or than {limit:,}.")
        raise StringsError("argument", message.format(limit=UNROLLED))
    return Machine(combining.repeated(_graph(part), fewest, limit))


def _graph(part: Machine | str) -> State:
    return combining.one_of([(part, Fraction(1))]) if isinstance(part, str) else part.graph()


def _chars(alphabet: Alphabet) -> Chars | None:
    if alphabet is None or isinstance(alphabet, Chars):
        return alphabet
    return chars_in("".join(alphabet))


def _length(max_length: int | None) -> int | None:
    return None if max_length is None else natural(max_length, "max_length")


def _within(start: State, alphabet: Chars | None) -> State:
    """Returns the graph without the arcs that write any character outside the alphabet."""
    if alphabet is None:
        return start

    def kept(arc: Arc) -> Arc | None:
        return arc if all(char in alphabet for char in arc.output) else None

    return copy_of(start, kept, END, clear=False)
