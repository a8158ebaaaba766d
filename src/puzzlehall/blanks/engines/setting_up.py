"""An example in documentation often needs some of the lines before it."""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    code: str
    sets: set[str]
    reads: set[str]


def with_set_up(code: str, reads: set[str], earlier: Sequence[Line]) -> str:
    lines, needed = [code], set(reads)
    for line in reversed(earlier):
        if line.sets & needed:
            lines.append(line.code)
            needed = needed - line.sets | line.reads
    return "\n".join(reversed(lines))
