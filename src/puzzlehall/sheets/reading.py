"""Reads the rows of text files and workbooks."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import (
    OLD_OFFICE,
    SEPARATORS,
    lines_of,
    read_text,
    separators_in,
    without_invisibles,
)
from puzzlehall.workbooks import MOST_COLUMNS, MOST_ROWS, Sheet, sheets_in

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
# Some systems export a web page or XML under a name that ends in .xls.
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|head|meta|table)\b", re.IGNORECASE)


class Row(NamedTuple):
    """One row of a sheet. If it could not be read properly, `fault` says why."""

    number: int  # It counts from 1, as an editor or a spreadsheet does.
    cells: list[str]
    is_prose: bool = False  # Its only comma has a space after it, as in "Byron, Ada".
    fault: str = ""


def read_sheets(file: BinaryIO, limit: int, encoding: str | None = None) -> dict[str, list[Row]]:
    """Returns the rows of each sheet in a CSV, TSV, xlsx, xls or ods file, by the sheet's title.

    A text file is one sheet with the title "". A bad file, or one over `limit` bytes, is refused.
    """
    data = file.read(limit + 1)
    if len(data) <= limit and is_workbook(data):
        sheets = sheets_in(data)
        if any(each.is_too_large for each in sheets) and not any(each.rows for each in sheets):
            raise Refusal("too-large", _too_many_cells())
        return {sheet.title: rows for sheet in sheets if (rows := _rows_in(sheet))}
    text = read_text(io.BytesIO(data), limit, encoding)
    if _MARKUP.match(text):
        message = _("It is a web page or XML. Open it in a spreadsheet, and save it as xlsx.")
        raise Refusal("not-text", message)
    return {"": _rows_of(text)}


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", OLD_OFFICE))


def _rows_of(text: str) -> list[Row]:
    lines = lines_of(text)
    if len(lines) > MOST_ROWS:
        raise Refusal("too-large", _("It has over {most:,} rows.").format(most=MOST_ROWS))
    if stated := _SEPARATOR_LINE.fullmatch(without_invisibles(lines[0])):
        lines[0] = ""
    separator = stated[1] if stated and stated[1] in SEPARATORS else _separator_of(lines)
    rows, at = [], 0
    while at < len(lines):
        rest = (lines[n].rstrip(" ") + "\n" for n in range(at, min(at + 50, len(lines))))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True)
        try:
            cells, spanned = next(reader), reader.line_num
        except csv.Error:
            rows.append(Row(at + 1, [lines[at][:100]], fault=_("It is too long.")))
            at += 1
            continue
        record = "".join(lines[at : at + spanned])
        if any("\n" in cell for cell in cells) and (record.count('"') % 2 or len(cells) == 1):
            rows.append(
                Row(at + 1, [lines[at]], fault=_("It has a quotation mark that is not closed."))
            )
            spanned = 1
        else:
            is_prose = separator == "," and record.count(",") == record.count(", ") == 1
            rows.append(Row(at + 1, list(map(_tidy, cells[:MOST_COLUMNS])), is_prose))
        at += spanned
    return rows


def _separator_of(lines: Sequence[str]) -> str:
    """Returns the first separator that is on at least half as many lines as the commonest."""
    counts = Counter(each for line in lines for each in separators_in(line))
    return next(each for each in SEPARATORS if 2 * counts[each] >= max(counts.values(), default=0))


def _tidy(cell: str) -> str:
    return " ".join(cell.strip("\ufeff\u200b").split())


def _too_many_cells() -> str:
    message = _("It has over {most:,} rows, or too many columns. Copy the names into a new sheet.")
    return message.format(most=MOST_ROWS)


def _rows_in(sheet: Sheet) -> list[Row]:
    """Returns a sheet's rows, or none at all if it is empty."""
    if sheet.is_too_large:
        return [Row(1, [sheet.title], fault=_too_many_cells())]
    rows = {n: Row(n, list(map(_tidy, cells))) for n, cells in enumerate(sheet.rows, start=1)}
    fault = _("It has only formulas without values. Paste the names as text.")
    rows |= {n: Row(n, list(map(_tidy, typed)), fault=fault) for n, typed in sheet.formulas}
    return list(rows.values()) if any(any(row.cells) for row in rows.values()) else []
