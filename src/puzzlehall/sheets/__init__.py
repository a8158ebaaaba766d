"""Reads spreadsheets, and writes ones that are safe to open."""

from puzzlehall.sheets.reading import Row, is_workbook, read_sheets
from puzzlehall.sheets.writing import Identifier, Table, Value, as_csv, as_xlsx

__all__ = ["Identifier", "Row", "Table", "Value", "as_csv", "as_xlsx", "is_workbook", "read_sheets"]
