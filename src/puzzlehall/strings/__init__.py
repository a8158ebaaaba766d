"""Generate, count and rank the strings of a regex or of a weighted table, exactly.

>>> machine = from_regex(r"(a|ab)(c|bc)")
>>> list(machine), machine.probability("abc")
(['ac', 'abc', 'abbc'], Fraction(1, 2))
"""

from puzzlehall.strings.limits import StringsError, budget
from puzzlehall.strings.machine import Machine
from puzzlehall.strings.making import (
    choice,
    from_regex,
    from_slots,
    from_table,
    repeat,
    sequence,
    squigby,
)
from puzzlehall.strings.table_warnings import TableWarning

__all__ = [
    "Machine",
    "StringsError",
    "TableWarning",
    "budget",
    "choice",
    "from_regex",
    "from_slots",
    "from_table",
    "repeat",
    "sequence",
    "squigby",
]
