"""Finds the earlier lines that an example from documentation needs in order to run."""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    code: str
    sets: set[str]
    reads: set[str]


def with_set_up(code: str, reads: set[str], earlier: Sequence[Line]) -> str:
    """Returns the code, preceded by the earlier lines that set the names which it `reads`."""
    lines, needed = [code], set(reads)
    for line in reversed(earlier):
        if line.sets & needed:
            lines.append(line.code)
            needed = needed - line.sets | line.reads
    return "\n".join(reversed(lines))
