"""Writes CSV and xlsx files in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

Value = str | int | float | None
Table = Iterable[Sequence[Value]]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_HARMLESS = re.compile(r"\w[\w.@+/' -]*")  # No formula can match this.
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# This matches text that a spreadsheet would take for a formula, number, date or truth value.
_NOT_TEXT = re.compile(
    rf"\s*(?:\W|\d(?!\d* (?!{_MONTH})[a-z]{{3}})|(?:true|false)\s*$|(?:{_MONTH})[a-z]*\W*\d)",
    re.IGNORECASE,
)


class Identifier(str):
    """Text that another system must get back unchanged, such as the id 00123."""

    __slots__ = ()


def as_csv(table: Table) -> bytes:
    """Returns the table as CSV, with the byte order mark by which Excel recognises UTF-8.

    Text that a spreadsheet would take for a formula, number or date gets a leading apostrophe.
    An Identifier gets one only if it could be a formula.
    """
    file = io.StringIO()
    csv.writer(file).writerows(map(_guarded, table))
    return file.getvalue().encode("utf-8-sig")


def _guarded(row: Sequence[Value]) -> Iterator[Value]:
    for value in row:
        if isinstance(value, Identifier) and _HARMLESS.fullmatch(value):
            yield value
        elif isinstance(value, str):
            # A spreadsheet that splits at semicolons or tabs could find a formula after one.
            value = re.sub(r'([;\t\n])(?=[\s"]*[=+@-])', r"\1'", _CONTROL.sub("", value))
            yield "'" + value if _NOT_TEXT.match(value) else value
        else:
            yield value


def as_xlsx(sheets: Mapping[str, Table]) -> bytes:
    """Returns a workbook with a sheet for each table. A table's first row is its headings."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = openpyxl.Workbook(write_only=True), Font(bold=True)
    for title, table in sheets.items():
        sheet, rows = book.create_sheet(title), list(table)
        sheet.freeze_panes = "B2"
        for place, column in enumerate(zip(*rows[:200], strict=True), start=1):
            width = max(len(str(value or "")) for value in column)
            sheet.column_dimensions[get_column_letter(place)].width = min(width + 2, 40)
        for row in rows:
            cells = []
            for value in row:
                cell = WriteOnlyCell(
                    sheet, _CONTROL.sub("", value) if isinstance(value, str) else value
                )
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"
                if row is rows[0]:
                    cell.font = bold
                cells.append(cell)
            sheet.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
