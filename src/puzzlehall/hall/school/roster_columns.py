"""Finds the columns of a class list that hold names, by their headings or their contents."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from puzzlehall.hall import names
from puzzlehall.sheets import Row

NUMBERING = re.compile(r"^(\d{1,4}([.)]\s*|\s+)|[-•*–]\s+)(?=[^\W\d])")

_WHO = "(?:student|pupil|child|learner|candidate|participant|attendee)s?"
_WHOSE = f"(?:{_WHO})?(?:legal)?"
_FIRST = (
    "firstnames?(?:mi)?|(?:name)?first|fname|forenames?|givennames?|christianname|othernames"
    "|prenom|vorname|rufname|nombre|voornaam"
)
_LAST = (
    "lastname|(?:name)?last|lname|surname|familyname|nachname|familienname|apellidos?|achternaam"
)
_HEADINGS = {
    "first": f"{_WHOSE}(?:{_FIRST})",
    "last": f"{_WHOSE}(?:{_LAST})",
    "whole": f"{_WHOSE}(?:full|display)?names?|(?:names?|list)of(?:the)?{_WHO}|{_WHO}list"
    f"|nom|naam|nombrecompleto|(?:{_LAST})(?:and)?(?:{_FIRST})(?:mi?|middle)?"
    f"|(?:{_FIRST})(?:and)?(?:{_LAST})",
    # The kinds below are used only when those above are missing.
    "like first": f"(?:{_WHO})?preferred(?:{_FIRST}|name)|knownas",
    "like last": f"(?:{_WHO})?(?:preferred(?:{_LAST})|secondname|(?:{_LAST})initial)",
    "like whole": f"{_WHO}|eleves?|schuler(?:in)?|alumnos?",
}


def kinds_in(headings: Sequence[str]) -> dict[str, list[int]]:
    """Maps each kind of name heading in a row, such as "first", to the columns that have it."""
    kinds: dict[str, list[int]] = {}
    for place, (cell, following) in enumerate(pairwise([*headings, ""])):
        is_label = cell.endswith(":") and following and not following.endswith(":")
        if cell and not is_label and (kind := _kind_of(names.collated(cell[:100]))):
            kinds.setdefault(kind, []).append(place)
    return kinds


def _kind_of(heading: str) -> str | None:
    """Returns the kind of name that a heading stands for, or None.

    It is tried with what is in brackets, for "Name (first)", and then without, for "Name
    (required)".
    """
    if heading.count("(") != heading.count(")"):  # An unquoted comma has cut the heading in two.
        return None
    for unwanted in (r"[\W_]", r"\(.*\)|[\W_]"):
        letters = re.sub(unwanted, "", heading)
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, letters):
                return kind
    return None


def columns_under(headings: Sequence[str]) -> list[int]:
    """Returns the columns that make up a name, given name first, or [] if no heading fits."""
    found = {kind: places[0] for kind, places in kinds_in(headings).items()}
    # Next to a heading for either half of a name, "Name" means the other half.
    for choice in (
        *(("first", "last"), ("like first", "last"), ("first", "like last")),
        *(("first", "whole"), ("whole", "last"), ("whole",), ("like first", "like last")),
        *(("like whole",), ("first",), ("last",), ("like first",)),
    ):
        if found.keys() >= set(choice):
            return [found[kind] for kind in choice]
    return []


def is_wordy(cell: str) -> bool:
    """Returns whether the cell has letters, and no digit or @ apart from a list's numbering."""
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", NUMBERING.sub("", cell))


def columns_by_looks(rows: Sequence[Row]) -> list[int]:
    """Returns the one or two columns whose contents look like names, or [] if that is unclear."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(place, []).append(cell)
    if len(columns) == 1:
        return list(columns)
    wordy = [place for place, cells in sorted(columns.items()) if _may_be_names(cells)]
    if len(wordy) == 2 and all(row.is_prose for row in rows if len(row.cells) > 1):
        return wordy[::-1]  # The family name comes first, as in "Byron, Ada".
    spaced = {place: fmean(" " in cell for cell in columns[place]) for place in wordy}
    whole = [place for place in wordy if spaced[place] > 0.8]
    # These are probably several lists side by side.
    if len(wordy) > 1 and min(spaced.values()) > 0.5:
        return []
    # Two words in the second column may be just a family name, such as "García López".
    if len(whole) == 1 and whole != wordy[1:2]:
        return whole
    return wordy if len(wordy) <= 2 else []


def _may_be_names(cells: list[str]) -> bool:
    """Returns whether a column could be names, rather than a group, a house or a sex."""
    is_varied = len(cells) < 3 or (len(set(cells)) > 1 and max(map(len, cells)) > 1)
    is_sex = {cell.lower() for cell in cells} <= {"m", "f", "male", "female", "boy", "girl"}
    return is_varied and not is_sex and fmean(map(is_wordy, cells)) > 0.5
