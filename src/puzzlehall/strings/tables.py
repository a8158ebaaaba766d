"""Reads a table of arcs, in the forms in which editors and spreadsheets save it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.graph import END, Arc, State, whole
from puzzlehall.strings.limits import StringsError
from puzzlehall.strings.table_warnings import Link, warnings_about
from puzzlehall.text import excerpt, lines_of, without_invisibles

COLUMNS = ("from", "weight", "output", "to")

_SEPARATORS = "\t;,|"
_HEADER_WITHIN = 50  # The header must be among this many lines at the top.
_NUMBER = re.compile(
    r"\+?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?|[0-9]+/0*[1-9][0-9]*"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]*)?")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_POINT = re.compile(r"(?<![.,][0-9]{3})[.,](?=[0-9]*$)")


class _Row(NamedTuple):
    number: int
    source: str
    weight: str
    output: str
    target: str


def graph_of(text: str) -> tuple[State, list[str]]:
    """Returns the table's start state, and warnings about rows that are probably mistakes."""
    rows, separator = _rows_in(list(io.StringIO(text.replace("\r\r\n", "\r\n"), newline="")))
    by_state: dict[str, list[_Row]] = defaultdict(list)
    for row in rows:
        by_state[row.source].append(row)
    _check_ends(rows, set(by_state))
    point = _decimal_mark([row.weight.rstrip("%") for row in rows], separator)
    weights = {name: _weights_of(its_rows, point) for name, its_rows in by_state.items()}

    def arcs(name: str) -> Iterator[Arc]:
        for row, weight in zip(by_state[name], weights[name], strict=True):
            yield Arc(weight, row.output, states.get(row.target, END))

    states = {name: State(partial(arcs, name), clear=True) for name in by_state}
    links = [Link(row.number, row.source, row.target) for row in rows]
    return states[rows[0].source], warnings_about(links)


def _fault(number: int, cause: str) -> StringsError:
    return StringsError("table", _("Row {number}: {cause}.").format(number=number, cause=cause))


def _name(cell: str) -> str:
    return without_invisibles(cell).strip()


def has_header(text: str) -> bool:
    """Returns whether the text looks like a table, even a faulty one."""
    return _likeliest_header(lines_of(text))[0] >= 2


def _likeliest_header(lines: list[str]) -> tuple[int, int, str, list[str]]:
    """Returns the most columns that a line names, with that line's index, separator and cells."""
    best: tuple[int, int, str, list[str]] = (0, 0, "", [])
    for index, line in enumerate(lines[:_HEADER_WITHIN]):
        for separator in _SEPARATORS:
            cells = line.rstrip("\r\n").replace('"', "").split(separator)
            found = len({_name(cell).casefold() for cell in cells} & set(COLUMNS))
            if found > best[0]:
                best = found, index, separator, cells
    return best


def _header_in(lines: list[str]) -> tuple[int, str, list[str]]:
    """Finds the header, and returns the index of its line, its separator and its cells."""
    found, index, separator, cells = _likeliest_header(lines)
    names = [_name(cell).casefold() for cell in cells]
    if found < 2:
        raise _fault(1, _("a table needs a header with the columns from, weight, output and to"))
    for column in COLUMNS:
        if names.count(column) != 1:
            cause = (
                _("two columns are “{name}”")
                if column in names
                else _("the column “{name}” is missing")
            )
            raise _fault(index + 1, cause.format(name=column))
    return index, separator, cells


def _rows_in(lines: list[str]) -> tuple[list[_Row], str]:
    at, separator, header = _header_in(lines)
    names = [_name(cell).casefold() for cell in header]
    places = [names.index(column) for column in COLUMNS]
    # Spaces around an output are part of it, unless the header shows that they are layout.
    heading = header[places[2]]
    indented, trailed = heading.startswith(" "), heading.endswith(" ")
    rows = []
    for number, cells in _records(lines[at + 1 :], at + 2, separator, indented):
        written = [_name(cell).casefold() for cell in cells]
        # Empty rows, ruled lines and repeated headers are skipped.
        if not "".join(written).strip("-:`") or written == names:
            continue
        if written[0].startswith("#") and not any(map(_NUMBER.fullmatch, written[places[1] :][:1])):
            continue
        if any(written[len(names) :]):
            raise _fault(
                number, _("it has more cells than the header; quote any that holds a separator")
            )
        source, weight, output, target = (cells[at] if at < len(cells) else "" for at in places)
        output = output.rstrip(" ") if trailed else output
        row = _Row(
            number,
            _name(source),
            "".join(normalize("NFKC", _name(weight)).split()),
            output,
            _name(target),
        )
        for column, cell in (("from", row.source), ("weight", row.weight), ("to", row.target)):
            if not cell:
                raise _fault(number, _("its “{name}” is empty").format(name=column))
        rows.append(row)
    if not rows:
        raise _fault(at + 2, _("the table has no rows under its header"))
    return rows, separator


def _records(
    lines: list[str], first: int, separator: str, indented: bool
) -> list[tuple[int, list[str]]]:
    """Splits the lines into cells, and returns each row with its line number, from `first`."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=indented, strict=True)
    records, number = [], first
    try:
        for cells in reader:
            if any(cell.count(separator) >= 3 and "\n" in cell for cell in cells):
                raise csv.Error(_("a quotation mark swallows the next row"))
            records.append((number, cells))
            number = first + reader.line_num
    except csv.Error as error:
        if separator != "\t":
            raise _fault(number, _("its quoting is broken ({cause})").format(cause=error)) from None
        # Plain TSV has no quoting, so there a quotation mark is just an output.
        return [
            (number, line.rstrip("\r\n").split("\t")) for number, line in enumerate(lines, first)
        ]
    return records


def _decimal_mark(weights: list[str], separator: str) -> str | None:
    """Returns the decimal mark, "." or ",", that the weights use, or None if that is unclear."""
    marks = {
        mark
        for weight in weights
        if not _AMBIGUOUS.fullmatch(weight)
        for mark in _POINT.findall(weight)
    }
    if len(marks) == 1:
        return str(marks.pop())
    return "," if separator == ";" and not any("." in weight for weight in weights) else None


def _weights_of(rows: list[_Row], point: str | None) -> list[int]:
    """Returns the weights of one state's rows as whole numbers. `point` is the decimal mark."""
    weights = []
    for row in rows:
        typed = row.weight.removesuffix("%").replace("'", "").replace("’", "")
        shown = excerpt(row.weight)
        if row.weight.endswith("%") != rows[0].weight.endswith("%"):
            raise _fault(row.number, _("its state mixes percentages with plain weights"))
        is_ambiguous = _AMBIGUOUS.fullmatch(typed)
        if is_ambiguous and "," in typed and not point:
            cause = _("“{weight}” could have a decimal comma or a thousands one: leave it out")
            raise _fault(row.number, cause.format(weight=shown))
        if (grouped := _GROUPED.fullmatch(typed)) and (
            not is_ambiguous or grouped[1] != (point or ".")
        ):
            typed = typed.replace(grouped[1], "")
        typed = typed.replace(",", ".")
        if len(typed) > 1000 or not _NUMBER.fullmatch(typed) or not Fraction(typed):
            cause = _("the weight “{weight}” is not a positive number")
            raise _fault(row.number, cause.format(weight=shown))
        weights.append(Fraction(typed))
    return whole(weights)


def _check_ends(rows: list[_Row], names: set[str]) -> None:
    """Raises StringsError if any of the named states has no path to an end."""
    sources = defaultdict(set)
    for row in rows:
        sources[row.target].add(row.source)
    ending = [name for name in sources if name not in names]
    stuck = set(names)
    for name in ending:
        ending += sources[name] & stuck
        stuck -= sources[name]
    for row in rows:
        if row.source in stuck:
            cause = _("the state “{name}” cannot reach an end")
            raise _fault(row.number, cause.format(name=excerpt(row.source)))
