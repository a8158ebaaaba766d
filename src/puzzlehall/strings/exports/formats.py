"""The export formats that list every arc. States are numbered from the start, 0, outwards."""

import csv
import io
import json
from collections.abc import Iterator
from math import log
from pathlib import Path

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, label_of
from puzzlehall.strings.graph import END, State, states_from
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.tables import COLUMNS

_SAMPLER = Path(__file__).with_name("sampler.js")


def javascript(start: State) -> str:
    numbers = _numbered(start)
    sets: dict[Chars, int] = {}
    states = [
        [
            [
                arc.weight if arc.weight < 2**53 else hex(arc.weight),
                arc.output
                if isinstance(arc.output, str)
                else sets.setdefault(arc.output, len(sets)),
                numbers[arc.target],
            ]
            for arc in state.arcs
        ]
        for state in numbers
    ]
    source = _SAMPLER.read_text(encoding="utf-8")
    for name, value in (("SETS", [chars.bounds for chars in sets]), ("STATES", states)):
        written = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
        source = source.replace(f"const {name} = [];", f"const {name} = {written};", 1)
    return source


def table(start: State) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\r\n")
    writer.writerow(COLUMNS)
    writer.writerows(row[:4] for row in _rows(start))
    return text.getvalue()


def openfst(start: State) -> str:
    """Returns the graph as OpenFst text for an acceptor in the log semiring.

    Each label is a code point, except that 0 is the empty label.
    """
    numbers = _numbered(start)
    spare, lines = len(numbers), []
    for source, weight, output, target, total in _rows(start):
        cost = log(total) - log(weight)
        # Label 0 is taken, so NUL gets the number after the last code point.
        codes = [ord(char) or 0x110000 for char in output] or [0]
        path = [source, *range(spare, spare + len(codes) - 1), target]
        spare += len(codes) - 1
        for place, code in enumerate(codes):
            lines.append(
                f"{path[place]}\t{path[place + 1]}\t{code}\t{code}\t{cost * (not place):.12g}"
            )
    return "\n".join([*lines, f"{numbers[END]}\n"])


def dot(start: State) -> str:
    numbers = _numbered(start)
    lines = ["digraph machine {", "  rankdir=LR;", "  node [shape=circle];"]
    lines.append(f"  {numbers[END]} [shape=doublecircle];")
    for state, number in numbers.items():
        total = sum(arc.weight for arc in state.arcs)
        for arc in state.arcs:
            label = f"{label_of(arc.output) or 'ε'} {100 * arc.weight / total:.3g}%"
            quoted = json.dumps(label.replace("&", "&amp;"), ensure_ascii=False)
            lines.append(f"  {number} -> {numbers[arc.target]} [label={quoted}];")
    return "\n".join([*lines, "}\n"])


def _numbered(start: State) -> dict[State, int]:
    states = states_from(start, Meter(_("Exporting")))
    return {state: number for number, state in enumerate(states)}


def _rows(start: State) -> Iterator[tuple[int, int, str, int, int]]:
    """Yields (from, weight, output, to, the state's total weight) for each arc.

    An arc whose output is a set gives one row for each character.
    """
    numbers, meter = _numbered(start), Meter(_("Exporting"))
    if start is END:
        yield 1, 1, "", 0, 1
    for state, number in numbers.items():
        total = sum(arc.weight for arc in state.arcs)
        for weight, output, target, _tag in state.arcs:
            meter.spend(1 if isinstance(output, str) else output.size)
            if isinstance(output, str):
                yield number, weight, output, numbers[target], total
            else:
                yield from ((number, 1, char, numbers[target], total) for char in output)
