"""Generate, count and rank the strings of a regex or of a weighted table, exactly.

>>> machine = from_regex(r"(a|ab)(c|bc)")
>>> list(machine), machine.probability("abc")
(['ac', 'abc', 'abbc'], Fraction(1, 2))
"""

from puzzlehall.strings.chars import UNICODE
from puzzlehall.strings.limits import StringsError, budget
from puzzlehall.strings.machine import Machine
from puzzlehall.strings.making import choice, from_slots, from_table, repeat, sequence, squigby
from puzzlehall.strings.patterns import PatternWarning, from_regex
from puzzlehall.strings.regex import Dialect
from puzzlehall.strings.schemas import from_schema
from puzzlehall.strings.table_warnings import TableWarning

__all__ = [
    "UNICODE",
    "Dialect",
    "Machine",
    "PatternWarning",
    "StringsError",
    "TableWarning",
    "budget",
    "choice",
    "from_regex",
    "from_schema",
    "from_slots",
    "from_table",
    "repeat",
    "sequence",
    "squigby",
]
