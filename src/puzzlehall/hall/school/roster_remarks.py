"""Recognises the parts of a class list that are not names, such as titles and totals."""

import re

from puzzlehall.hall.school.roster_columns import NUMBERING
from puzzlehall.sheets import Row

_SCHOOL_WORD = (
    r"\b(class|year|grade|form|set|period|group|page|printed|total|count|pupils|students)\b"
)
_REMARK = re.compile(
    rf"(?=.*{_SCHOOL_WORD})(?=.*([\d:]|\blist\b|['’]s\b))|.*\b(roster|register)$|.*: ?\d", re.I
)
_TALLY = re.compile(r"\d+ (pupils|students|children|boys|girls)\b", re.I)
_CLASS_NAME = r"\d{1,2}[A-Za-z]{1,2}\d?"
_CLASS_IN_A_TITLE = re.compile(rf"\b{_CLASS_NAME}\b|^\d{{1,2}} [A-Za-z]{{1,2}}\d?$")
_NO_NAME = re.compile(rf"\d[\d\s.,/:-]*|\S+@\S+\.\S+|#[A-Z/0]+[!?]?|{_CLASS_NAME}|.*\([^)]*")


def is_title(row: Row) -> bool:
    """Returns whether a row from the top of a list looks like a title rather than a pupil."""
    cells = [cell[:200] for cell in row.cells if cell]
    return len(cells) == 1 and (_is_remark(cells[0]) or bool(_CLASS_IN_A_TITLE.search(cells[0])))


def is_no_name(text: str) -> bool:
    return bool(_NO_NAME.fullmatch(text[:200])) or _is_remark(text[:200])


def _is_remark(text: str) -> bool:
    """Returns whether the text is a note or a total. Numbering, as in "2. Jo Page", is ignored."""
    return bool(_TALLY.match(text) or _REMARK.match(NUMBERING.sub("", text)))
