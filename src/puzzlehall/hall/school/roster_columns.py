"""Which columns of a class list hold the names: by their headings, or else by their looks."""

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
    # These count only for want of the others.
    "like first": f"(?:{_WHO})?preferred(?:{_FIRST}|name)|knownas",
    "like last": f"(?:{_WHO})?(?:preferred(?:{_LAST})|secondname|(?:{_LAST})initial)",
    "like whole": f"{_WHO}|eleves?|schuler(?:in)?|alumnos?",
}


def kinds_in(headings: Sequence[str]) -> dict[str, list[int]]:
    """The places of the headings that speak of names, by their kind."""
    kinds: dict[str, list[int]] = {}
    for place, (cell, following) in enumerate(pairwise([*headings, ""])):
        is_label = cell.endswith(":") and following and not following.endswith(":")
        if cell and not is_label and (kind := _kind_of(names.collated(cell[:100]))):
            kinds.setdefault(kind, []).append(place)
    return kinds


def _kind_of(heading: str) -> str | None:
    """Brackets may matter, as in "Name (first)", or not, as in "Name (required)"."""
    if heading.count("(") != heading.count(")"):  # an unquoted comma has cut it in two
        return None
    for unwanted in (r"[\W_]", r"\(.*\)|[\W_]"):
        letters = re.sub(unwanted, "", heading)
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, letters):
                return kind
    return None


def columns_under(headings: Sequence[str]) -> list[int]:
    """The columns that make up a name, given name first; none if these are not headings."""
    found = {kind: places[0] for kind, places in kinds_in(headings).items()}
    # Beside either half of a name, "Name" is the other half.
    for choice in (
        *(("first", "last"), ("like first", "last"), ("first", "like last")),
        *(("first", "whole"), ("whole", "last"), ("whole",), ("like first", "like last")),
        *(("like whole",), ("first",), ("last",), ("like first",)),
    ):
        if found.keys() >= set(choice):
            return [found[kind] for kind in choice]
    return []


def is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", NUMBERING.sub("", cell))


def columns_by_looks(rows: Sequence[Row]) -> list[int]:
    """The one or two columns that look like names, or none if that is unclear."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(place, []).append(cell)
    if len(columns) == 1:
        return list(columns)
    wordy = [place for place, cells in sorted(columns.items()) if _may_be_names(cells)]
    if len(wordy) == 2 and all(row.is_prose for row in rows if len(row.cells) > 1):
        return wordy[::-1]  # "Byron, Ada"
    spaced = {place: fmean(" " in cell for cell in columns[place]) for place in wordy}
    whole = [place for place in wordy if spaced[place] > 0.8]
    if len(wordy) > 1 and min(spaced.values()) > 0.5:  # lists side by side
        return []
    if len(whole) == 1 and whole != wordy[1:2]:  # second, they may be family names: "García López"
        return whole
    return wordy if len(wordy) <= 2 else []


def _may_be_names(cells: list[str]) -> bool:
    """A group, a house or a sex is much the same all the way down."""
    is_varied = len(cells) < 3 or (len(set(cells)) > 1 and max(map(len, cells)) > 1)
    is_sex = {cell.lower() for cell in cells} <= {"m", "f", "male", "female", "boy", "girl"}
    return is_varied and not is_sex and fmean(map(is_wordy, cells)) > 0.5
