"""Reads lists of equations, as people type them and as spreadsheets save them."""

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import (
    LONGEST,
    Expression,
    check_secret,
    number_in,
    plain,
    wrong_value,
)
from puzzlehall.algeble.junior.settings import LENGTHS, JuniorSettings
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt, lines_of, separators_in, without_invisibles

_SEPARATOR_LINE = re.compile(r'"?sep=.?"?', re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_xX]")
_ARITHMETIC = re.compile(r"[0-9]+(?:[+*/-][0-9]+)+(?:=.*)?")
_MISTYPED = re.compile(r"(?=.*[0-9])\w{1,5}(?:[+*/-]\w{1,5})+(?:=.*)?")
_SIGNS = str.maketrans("×÷−–", "*/--")
# A dash or a star is a bullet only before a space, since -5+105 is a signed number.
_MARKER = re.compile(
    r"\s*(?:[•◦▪▫‣⁃●○■□\uf0b7]|[-–—*·+]\s|\(?(?:Q?[0-9]{1,3}|[a-zA-Z])(?:\)|[.:]\s))\s*(?=[0-9])"
)
_RESULT_FIRST = re.compile(r"([0-9]+)=([0-9]+[+*/-][^=]*)")
_EXPRESSION_HEADING = re.compile("expression|equation|secret|formula", re.IGNORECASE)
_RESULT_HEADING = re.compile("result|answer|value|equals|total", re.IGNORECASE)


class Rejection(NamedTuple):
    line: int
    text: str  # This is an excerpt that is safe to print.
    reason: str

    def __str__(self) -> str:
        return _("Line {line} ({text}): {reason}").format(**self._asdict())


@dataclass
class Equations:
    accepted: list[str] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)


class _Columns(NamedTuple):
    expression: int
    result: int | None


def read_equations(text: str, *, allow_redundancy: bool = False, junior: bool = False) -> Equations:
    """Returns the valid secrets in a list, and the reason why each other line was rejected."""
    check = partial(check_secret, allow_redundancy=allow_redundancy and not junior)
    if junior:
        check = partial(check, lengths=LENGTHS, results=JuniorSettings.results)
    equations = Equations()
    headings = []
    columns = None
    for number, line in enumerate(lines_of(text), start=1):
        # Under headings, a line's number is a column of its own.
        marker = None if columns else _MARKER.match(line)
        cells = _cells_of(line[marker.end() :] if marker else line)
        if not any(cells):
            continue
        if not equations.accepted and not equations.rejected and _is_heading(cells):
            headings.append(Rejection(number, excerpt(line), _("This is not an expression.")))
            columns = _columns_under(cells) or columns
            continue
        try:
            equations.accepted.append(_secret_in(cells, columns, check))
        except AlgebleError as error:
            equations.rejected.append(Rejection(number, excerpt(line.strip()), error.message))
    # With no secret found, the supposed headings may be the real mistake.
    if not equations.accepted:
        equations.rejected[:0] = headings
    return equations


def _cells_of(line: str) -> list[str]:
    """Splits a line into cells, leaving out any comment."""
    if line.lstrip().startswith("#") or _SEPARATOR_LINE.fullmatch(line.strip(" \t,;")):
        return []
    if len(line) > LONGEST:
        return [line]
    separator = next(iter(separators_in(line)), ",")
    cells = []
    for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), []):
        cell, comment, _rest = without_invisibles(cell).partition("#")
        # Spreadsheets write '3+4 or ="3+4" to keep a cell as text.
        cells.append(cell.strip().removeprefix("=").strip("\"'‘’“”").strip())
        if comment and cells[-1]:
            break
        if comment and not any(cells):
            return []
    return cells


def _is_heading(cells: list[str]) -> bool:
    if any(len(cell) > LONGEST or _ARITHMETIC.fullmatch(plain(cell)) for cell in cells):
        return False
    if any(_MISTYPED.fullmatch(cell.translate(_SIGNS)) for cell in cells):
        return False
    first = next(filter(None, cells))
    return not first[0].isdigit() and any(_WORD.search(cell) for cell in cells)


def _columns_under(headings: list[str]) -> _Columns | None:
    expression, result = (
        next((place for place, cell in enumerate(headings) if pattern.search(cell)), None)
        for pattern in (_EXPRESSION_HEADING, _RESULT_HEADING)
    )
    if expression is None or sum(map(bool, headings)) < 2:
        return None
    return _Columns(expression, None if result == expression else result)


def _secret_in(
    cells: list[str], columns: _Columns | None, check: Callable[[str], Expression]
) -> str:
    row = dict(enumerate(cells))
    if columns and row.get(columns.expression):
        typed = row[columns.expression]
        stated = "" if columns.result is None else row.get(columns.result, "")
    else:
        filled = [*filter(None, cells), ""]
        is_numbered = filled[0].rstrip(".").isdecimal() and re.search(
            r"[0-9] *[+*/×÷−-]", filled[1]
        )
        typed, stated, *_others = [*filled[bool(is_numbered) :], ""]
        if _WORD.search(stated):  # A cell with words is a remark, not a result.
            stated = ""
    if turned := _RESULT_FIRST.fullmatch(plain(typed)):
        typed = f"{turned[2]}={turned[1]}"
    secret = check(typed)
    if stated := plain(stated):
        if (number := number_in(stated)) is None:
            message = _("“{cell}” stands where the result should: write one expression a line.")
            raise AlgebleError("value", message.format(cell=excerpt(stated)))
        if number != secret.value:
            raise wrong_value(secret.value, stated)
    return secret.text
