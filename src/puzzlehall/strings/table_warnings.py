"""Finds likely mistakes in the names of a table's states, where the table is still valid."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt

_MOST_WARNINGS = 5
_LONGEST_NAME = 60  # Only this much of a name is compared, since comparing takes quadratic time.


class TableWarning(UserWarning):
    """Warns that a table has loaded, but that some rows probably do not do what was meant."""


class Link(NamedTuple):
    """The number of a table's row, and the names of the two states that the row joins."""

    number: int
    source: str
    target: str


def warnings_about(links: Sequence[Link]) -> list[str]:
    """Returns a message for each of the first few likely mistakes.

    The source of the first link is taken as the start state.
    """
    return list(islice(_slips(links), _MOST_WARNINGS))


def _slips(links: Sequence[Link]) -> Iterator[str]:
    leaving = defaultdict(list)
    for link in links:
        leaving[link.source].append(link)
    start = links[0]
    # `reached` maps each state to a row that names it.
    reached, waiting = {start.source: start.number}, [start.source]
    for name in waiting:
        for link in leaving.get(name, ()):
            if link.target not in reached:
                reached[link.target] = link.number
                waiting.append(link.target)

    stray = [name for name in leaving if name not in reached]
    # Of a chain of unreachable states, only the first is likely to be the mistake.
    led_to = {link.target for link in links if link.target != link.source}
    for name in [name for name in stray if name not in led_to] or stray[:1]:
        message = _(
            "Row {number}: the state “{name}” cannot be reached, so its rows are never used."
        )
        message = message.format(number=leaving[name][0].number, name=excerpt(name))
        yield f"{message} {_likely_cause(name, reached, start.source)}"

    states = {_folded(name): name for name in reached if name in leaving}
    for name, number in reached.items():
        if name not in leaving and _folded(name) and (alike := states.get(_folded(name))):
            message = _(
                "Row {number}: “{name}” has no row, so it is an end. Is it meant to be “{alike}”?"
            )
            yield message.format(number=number, name=excerpt(name), alike=excerpt(alike))


def _likely_cause(name: str, reached: dict[str, int], start: str) -> str:
    spellings = {_folded(each)[:_LONGEST_NAME]: each for each in reached}
    typed = _folded(name)[:_LONGEST_NAME]
    # Numbered states all look alike, so a name with a digit is never taken for a misspelling.
    cutoff = 1 if re.search(r"\d", typed) else 0.65
    if close := get_close_matches(typed, spellings, n=1, cutoff=cutoff):
        alike = spellings[close[0]]
        cause = _("Is it the same as “{alike}” in row {number}? Names must match exactly.")
        return cause.format(alike=excerpt(alike), number=reached[alike])
    cause = _("A row that leads to it may be missing. The start is “{start}”, from the first row.")
    return cause.format(start=excerpt(start))


def _folded(name: str) -> str:
    """Returns the name in lower case, without accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", normalize("NFKD", name).casefold())
