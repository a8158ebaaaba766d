"""Which columns of a class list hold the names: by their headings, or else by their looks."""

import re
from collections.abc import Sequence

from puzzlehall.hall import names
from puzzlehall.sheets import Row

NUMBERING = re.compile(r"^(\d{1,4}([.)]\s*|\s+)|[-•*–]\s+)(?=[^\W\d])")

_WHO = "(?:student|pupil|child|learner|candidate|participant|attendee)s?"
_WHOSE = f"(?:{_WHO})?(?:legal)?"
_FIRST = (
    "firstnames?(?:mi)?|first|fname|forenames?|givennames?|christianname|othernames"
    "|prenom|vorname|rufname|nombre|voornaam"
)
_LAST = "lastname|last|lname|surname|familyname|nachname|familienname|apellidos?|achternaam"
_HEADINGS = {
    "first": f"{_WHOSE}(?:{_FIRST})",
    "last": f"{_WHOSE}(?:{_LAST})",
    "whole": f"{_WHOSE}(?:full|display)?names?|nameof(?:the)?{_WHO}|nom|naam|nombrecompleto"
    f"|(?:name)?(?:{_LAST})(?:and)?(?:{_FIRST})|(?:{_FIRST})(?:and)?(?:{_LAST})",
    # These count only for want of the others.
    "like first": f"(?:{_WHO})?preferred(?:{_FIRST}|name)|knownas",
    "like last": f"(?:{_WHO})?(?:preferred(?:{_LAST})|secondname|(?:{_LAST})initial)",
    "like whole": f"{_WHO}|eleves?|schuler(?:in)?|alumnos?",
}


def kinds_in(headings: Sequence[str]) -> dict[str, list[int]]:
    """The places of the headings that speak of names, by their kind."""
    kinds: dict[str, list[int]] = {}
    for place, cell in enumerate(headings):
        if cell:
            letters = re.sub(r"\(.*\)|[\W_]", "", names.collated(cell[:100]))
            for kind, pattern in _HEADINGS.items():
                if re.fullmatch(pattern, letters):
                    kinds.setdefault(kind, []).append(place)
    return kinds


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
    whole = [place for place in wordy if _mostly([" " in cell for cell in columns[place]])]
    if len(whole) == 1:
        return whole
    return wordy if len(wordy) <= 2 and not whole else []


def _may_be_names(cells: list[str]) -> bool:
    """A group, a house or a sex is much the same all the way down."""
    is_varied = len(cells) < 3 or (len(set(cells)) > 1 and max(map(len, cells)) > 1)
    is_sex = {cell.lower() for cell in cells} <= {"m", "f", "male", "female", "boy", "girl"}
    return is_varied and not is_sex and _mostly(list(map(is_wordy, cells)))


def _mostly(flags: list[bool]) -> bool:
    return 2 * sum(flags) > len(flags)
