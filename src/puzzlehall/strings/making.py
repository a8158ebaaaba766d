"""The functions that make a machine from a table, from slots or from other machines."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, partial
from math import inf
from os import PathLike
from pathlib import Path

from puzzlehall.i18n import gettext as _
from puzzlehall.refusals import Refusal
from puzzlehall.strings import combining, slots, tables
from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.bounds import Alphabet, Bounds, bounds_of
from puzzlehall.strings.graph import END, Arc, State, copy_of
from puzzlehall.strings.limits import StringsError, matches_nothing, natural
from puzzlehall.strings.machine import Machine, automaton_of
from puzzlehall.strings.patterns import from_regex
from puzzlehall.strings.regex.compiling import UNROLLED
from puzzlehall.strings.steering import at_least
from puzzlehall.strings.table_warnings import TableWarning
from puzzlehall.text import lines_of, text_of_file

File = str | PathLike[str]

SPELLINGS = Path(__file__).with_name("squigby.toml")

_TOML_OPENING = re.compile(r"""\s*(?:\[.*\]\s*(?:#.*)?|(?!sep=.?$)[\w"' -]+=\s*["'\[{].*)""")


def from_table(
    file: File, alphabet: Alphabet = None, max_length: int | None = None, *, min_length: int = 0
) -> Machine:
    """Returns a machine read from a TSV or CSV file of arcs, or from a TOML file of slots.

    A likely mistake, such as a row that cannot be reached, issues a TableWarning. Its text is also
    kept in the machine's `warnings`.
    """
    machine = from_file(file, alphabet, max_length, min_length)
    for message in machine.warnings:
        warnings.warn(message, TableWarning, stacklevel=2)
    return machine


def from_file(
    file: File, alphabet: Alphabet = None, max_length: int | None = None, min_length: int = 0
) -> Machine:
    """Does what `from_table` does, but leaves the caller to show the machine's `warnings`."""
    try:
        text = text_of_file(Path(file))
    except Refusal as refusal:
        raise StringsError(refusal.code, refusal.message) from None
    if Path(file).suffix.lower() == ".toml":
        return from_slots(text, alphabet, max_length, min_length=min_length)
    return from_text(text, alphabet, max_length, min_length)


def from_text(
    text: str, alphabet: Alphabet = None, max_length: int | None = None, min_length: int = 0
) -> Machine:
    """Returns a machine from the text of a table or of slots, judging which by its first line."""
    lines = (line for line in lines_of(text) if line.strip() and not line.lstrip().startswith("#"))
    if _TOML_OPENING.fullmatch(next(lines, "")[:1000]):
        return from_slots(text, alphabet, max_length, min_length=min_length)
    start, slips = tables.graph_of(text)
    bounds = bounds_of(alphabet, max_length, min_length)
    return Machine.of(_within(start, bounds), (from_text, (text, *bounds)), tuple(slips))


def from_slots(
    source: str | Mapping[str, object],
    alphabet: Alphabet = None,
    max_length: int | None = None,
    *,
    min_length: int = 0,
) -> Machine:
    """Returns a machine from slots, given as TOML text or as the equivalent mapping."""
    bounds = bounds_of(alphabet, max_length, min_length)
    given = slots.parsed(source) if isinstance(source, str) else slots.copied(source)
    start = slots.graph_of(given, lambda pattern: from_regex(pattern, bounds.alphabet).graph())
    again = partial(from_slots, min_length=min_length)
    return Machine.of(_within(start, bounds), (again, (given, *bounds[:2])))


@cache
def squigby() -> Machine:
    """Returns the machine that makes the spellings of "Squigby!"."""
    return from_slots(SPELLINGS.read_text(encoding="utf-8"))


def sequence(*parts: Machine | str) -> Machine:
    """Returns a machine that joins one string from each part. A plain text stands for itself."""
    start = END
    for part in reversed(parts):
        start = combining.followed(automaton_of(part).graph, start)
    return Machine.of(Automaton(start), (sequence, parts))


def choice(weights: Mapping[Machine | str, float | Fraction] | Iterable[Machine | str]) -> Machine:
    """Returns a machine that picks one part, by weight from a mapping or evenly from a list."""
    weights = dict(weights if isinstance(weights, Mapping) else Counter(weights))
    if not weights:
        raise StringsError("argument", _("A choice needs a part."))
    options = [
        (part if isinstance(part, str) else part.graph(), slots.weight_of(part, weight))
        for part, weight in weights.items()
    ]
    return Machine.of(Automaton(combining.one_of(options)), (choice, (weights,)))


def repeat(part: Machine | str, fewest: int = 0, most: int | None = None) -> Machine:
    """Returns a machine that repeats the part from `fewest` to `most` times.

    The odds are those of a repeat in a pattern. If `most` is None, there is no upper limit.
    """
    limit = inf if most is None else natural(most, "most")
    if natural(fewest, "fewest") > min(limit, UNROLLED):
        message = _("fewest cannot be more than most, or than {limit:,}.")
        raise StringsError("argument", message.format(limit=UNROLLED))
    start = combining.repeated(automaton_of(part).graph, fewest, limit)
    return Machine.of(Automaton(start), (repeat, (part, fewest, most)))


def _within(start: State, bounds: Bounds) -> Automaton:
    """Returns the graph's strings that are within the bounds, or raises if there are none."""
    if (alphabet := bounds.alphabet) is not None:

        def kept(arc: Arc) -> Arc | None:
            return arc if all(char in alphabet for char in arc.output) else None

        start = copy_of(start, kept, END, clear=False)
    automaton = Automaton(at_least(start, bounds.min_length), bounds.max_length)
    if automaton.is_empty:
        raise matches_nothing()
    return automaton
