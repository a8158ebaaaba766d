"""Slips in the names of a table's states, which leave it valid but not what was meant."""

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
_LONGEST_NAME = 60  # of it that is compared, since comparing takes quadratic time


class TableWarning(UserWarning):
    """A table has loaded, but some of its rows are probably not read as they were meant."""


class Link(NamedTuple):
    number: int  # of its row
    source: str
    target: str


def warnings_about(links: Sequence[Link]) -> list[str]:
    """A sentence or two about each of the first few slips. The first link leaves the start."""
    return list(islice(_slips(links), _MOST_WARNINGS))


def _slips(links: Sequence[Link]) -> Iterator[str]:
    leaving = defaultdict(list)
    for link in links:
        leaving[link.source].append(link)
    start = links[0]
    reached, waiting = {start.source: start.number}, [start.source]  # with a row that names each
    for name in waiting:
        for link in leaving.get(name, ()):
            if link.target not in reached:
                reached[link.target] = link.number
                waiting.append(link.target)

    stray = [name for name in leaving if name not in reached]
    # A state that only other stray ones lead to is not itself the slip.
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
    # Numbered states all look alike, so only words are taken for misspellings.
    cutoff = 1 if re.search(r"\d", typed) else 0.65
    if close := get_close_matches(typed, spellings, n=1, cutoff=cutoff):
        alike = spellings[close[0]]
        cause = _("Is it the same as “{alike}” in row {number}? Names must match exactly.")
        return cause.format(alike=excerpt(alike), number=reached[alike])
    cause = _("A row that leads to it may be missing. The start is “{start}”, from the first row.")
    return cause.format(start=excerpt(start))


def _folded(name: str) -> str:
    """The name without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", normalize("NFKD", name).casefold())
