"""Class lists as people have them: which cells hold names, and what those names are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlehall.hall import names
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.sheets import Row
from puzzlehall.text import excerpt

MOST_PUPILS = 1000
LARGEST_FILE = 900_000

_TITLE_ROWS = 15  # at most, above the headings
_WHO = "(?:student|pupil|child|learner|candidate|participant)s?"
_KIND = f"(?:{_WHO})?(?:legal|preferred)?"
_FIRST = (
    "firstnames?|first|fname|forenames?|givennames?|christianname|prenom|vorname|nombre|voornaam"
)
_LAST = (
    "lastname|last|lname|surname|familyname|secondname|nachname|familienname|apellidos?|achternaam"
)
_HEADINGS = {  # the earlier, the surer
    "first": f"{_KIND}(?:{_FIRST})",
    "last": f"{_KIND}(?:{_LAST})",
    "whole": f"{_KIND}(?:full|display)?names?|nameof{_WHO}|nom|naam|nombrecompleto"
    f"|(?:name|{_LAST})?(?:{_LAST})(?:and)?(?:{_FIRST})|(?:{_FIRST})(?:and)?(?:{_LAST})",
    "who": f"{_WHO}|eleves?|schuler(?:in)?|alumnos?",
}
_TITLE = re.compile(
    r"\b(class|year|grade|form|period|group|list|roster|register|total)\b.*[\d:]|\b(list|roster|register)\b",
    re.I,
)
_NUMBERING = re.compile(r"^(\d{1,4}[.)]\s*|[-•*–]\s+)(?=\D)")
_NO_NAME = re.compile(r"[\d\W_]*\d[\d\s.,/:-]*(?<![=+]\d)|\S+@\S+\.\S+|#[A-Z/0]+[!?]?")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.I)


class Problem(NamedTuple):
    row: int
    text: str  # an excerpt, safe to print
    reason: str

    def __str__(self) -> str:
        return _("Row {row} ({text}): {reason}").format(**self._asdict())


@dataclass
class Roster:
    pupils: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)  # the rows that were passed over as such


def read_roster(rows: Sequence[Row]) -> Roster:
    rows = [row for row in rows if any(row.cells)]
    if len(rows) > MOST_PUPILS + _TITLE_ROWS:
        raise _too_many()
    if len(rows) == 1 and not _columns_under(rows[0].cells):
        rows = _spread(rows[0])
    top = rows[: _TITLE_ROWS + 1]
    heading = max(top, key=lambda row: _sureness(row.cells), default=None)
    if heading and (columns := _columns_under(heading.cells)):
        start = rows.index(heading)
        titles, rows = rows[:start], [row for row in rows[start:] if row.cells != heading.cells]
    else:
        start = next((at for at, row in enumerate(top) if not _is_title(row)), 0)
        titles, rows = rows[:start], rows[start:]
        columns = _columns_of_names(rows)

    roster = Roster(titles=list(map(_shown, titles)))
    for row in rows:
        try:
            roster.pupils.append(_name_in(row, columns))
        except Refusal as refusal:
            roster.problems.append(Problem(row.number, _shown(row), refusal.message))
            if not columns:
                break
    if len(roster.pupils) > MOST_PUPILS:
        raise _too_many()
    return roster


def _too_many() -> Refusal:
    return Refusal("too-many", _("A class has at most {most:,} pupils.").format(most=MOST_PUPILS))


def _shown(row: Row) -> str:
    return excerpt(", ".join(filter(None, row.cells)))


def _spread(row: Row) -> list[Row]:
    """A whole class on one line, as "Ada, Ben, Cy", is not one pupil."""
    cells = list(filter(None, row.cells))
    is_class = len(cells) > 2 or all(" " in cell for cell in cells)
    if is_class and all(map(_is_wordy, cells)):
        return [row._replace(cells=[cell]) for cell in cells]
    return [row]


def _kinds_in(cells: Sequence[str]) -> Iterator[tuple[str, int]]:
    for place, cell in enumerate(cells):
        letters = re.sub(r"\(.*\)|[\W_]", "", names.collated(cell[:100]))
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, letters):
                yield kind, place


def _columns_under(headings: Sequence[str]) -> list[int]:
    """The columns that make up a name, given name first; none if these are not headings."""
    found = dict(reversed(list(_kinds_in(headings))))
    whole = found.get("whole", found.get("who"))
    if "first" in found and "last" in found:
        return [found["first"], found["last"]]
    # "Name" is the other half, whichever half stands beside it.
    parts = found.get("first"), found.get("whole") if found.keys() & {"first", "last"} else whole
    return [place for place in (*parts, found.get("last")) if place is not None]


def _sureness(cells: Sequence[str]) -> tuple[int, int]:
    columns = _columns_under(cells)
    return (len(columns), sum(map(bool, cells))) if columns else (0, 0)


def _is_title(row: Row) -> bool:
    return bool(_TITLE.search(" ".join(row.cells)[:200]))


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", _NUMBERING.sub("", cell))


def _columns_of_names(rows: Sequence[Row]) -> list[int]:
    """Without headings: the one or two columns that look like names, or none if that is unclear."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(place, []).append(cell)
    if len(columns) == 1:
        return list(columns)
    wordy = [
        place
        for place, cells in sorted(columns.items())
        if 2 * sum(map(_is_wordy, cells)) > len(cells)
        and (len(cells) < 3 or (len(set(cells)) > 1 and max(map(len, cells)) > 1))
    ]
    if len(wordy) == 2 and all(row.is_prose for row in rows if len(row.cells) > 1):
        return wordy[::-1]  # "Byron, Ada"
    return wordy if len(wordy) <= 2 else []


def _name_in(row: Row, columns: Sequence[int]) -> str:
    if row.fault:
        raise Refusal("row", row.fault)
    if not columns:
        message = _(
            "It is not clear which column has the names. Add a first row with “Name” above it."
        )
        raise Refusal("row", message)
    parts = [row.cells[place] for place in columns if place < len(row.cells) and row.cells[place]]
    if not parts:
        raise Refusal("row", _("Its name is missing."))
    if len(parts) == 1:
        last, comma, first = _NUMBERING.sub("", parts[0]).partition(",")
        parts = [first.strip(), last.strip()] if comma else [last]
    if len(parts) == 2 and _SUFFIX.fullmatch(parts[0]):
        parts = [f"{parts[1]}, {parts[0]}"]
    elif len(parts) == 2:  # "Name" may be the whole of it after all
        one, other = parts
        parts = (
            [other]
            if other.startswith(f"{one} ")
            else [one]
            if one.endswith(f" {other}")
            else parts
        )
    name = " ".join(parts)
    if _NO_NAME.fullmatch(name[:200]) or re.match(r"(total|count)\b.*[\d:]", name, re.I):
        raise Refusal("row", _("That is not a name."))
    return names.label(name)
