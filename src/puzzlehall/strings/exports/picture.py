"""Draws a machine as SVG, with states as dots in columns and arcs as lines with rounded labels.

The picture uses attributes and no style sheet, so a page can show it under a strict content
security policy, and can restyle it.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from html import escape
from unicodedata import east_asian_width

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, label_of
from puzzlehall.strings.combining import Part
from puzzlehall.strings.graph import END, Arc, State, depth_first, states_from
from puzzlehall.strings.limits import Meter
from puzzlehall.text import excerpt

ARCS = 400  # Of a larger machine, only about this many arcs nearest the start are drawn.

_ROW, _PILL, _GAP, _MARGIN, _HEADING = 23, 19, 26, 14, 34
_INK, _LINE, _WASH = "#1e1b2e", "#85829a", "#eeebe4"


@dataclass
class _Edge:
    name: str  # This is "state.index", as the exported JavaScript numbers its arcs.
    source: State
    target: State
    label: str
    share: float
    part: str


def svg(start: State) -> str:
    edges, drawn = _edges_from(start)
    columns = _columns_of(start, edges)
    pills, dots = defaultdict(list), defaultdict(list)
    for edge in edges:
        pills[columns[edge.source]].append(edge)
    for state, column in columns.items():
        dots[column].append(state)
    rows = max([*map(len, pills.values()), *map(len, dots.values())])
    top = _MARGIN + _HEADING * any(edge.part for edge in edges)
    loops = any(abs(columns[edge.target] - columns[edge.source] - 1) for edge in edges)
    tall = _ROW * (max(rows, 3) + 2 * loops)

    def spread(index: int, count: int) -> float:
        return top + tall * (index + 0.5) / count

    widths = [_width_of(pills[column]) for column in range(len(dots))]
    lefts = [_MARGIN + sum(widths[:column]) + 2 * _GAP * column for column in range(len(dots))]
    places = {
        state: (lefts[column], spread(index, len(states)))
        for column, states in dots.items()
        for index, state in enumerate(states)
    }
    shapes, heading = [], ""
    for column, its_edges in sorted(pills.items()):
        left = lefts[column] + _GAP
        if its_edges and its_edges[0].part != heading:
            heading = its_edges[0].part
            shapes.append(_text(left + widths[column] / 2, _MARGIN + 10, heading, "part", 16))
        its_edges.sort(key=lambda edge: places[edge.source][1])
        for index, edge in enumerate(its_edges):
            y = spread(index + loops, len(its_edges) + 2 * loops)
            lane = None
            # An arc that does not lead to the next column is routed above or below the others.
            if columns[edge.target] != column + 1:
                lane = top + 4 if y < top + tall / 2 else top + tall - 4
            shapes.append(_arc(edge, places, left, y, widths[column], lane))
    for state, (x, y) in places.items():
        if state is not END and state not in drawn:
            shapes.append(_text(x + 6, y, "…", "more", 13))
        else:
            radius = 7 if state is END else 4
            shapes.append(f'<circle cx="{x}" cy="{y:.0f}" r="{radius}" fill="{_INK}"/>')
    width, height = lefts[-1] + widths[-1] + _GAP + _MARGIN, top + tall + _MARGIN
    title = _("The machine's arcs, from its start on the left to its end on the right")
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(title)}" '
            'font-family="monospace" text-anchor="middle">',
            '<rect class="paper" width="100%" height="100%" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _edges_from(start: State) -> tuple[list[_Edge], set[State]]:
    """Returns the edges to draw, and the states that they leave from.

    A chain of arcs with no choice along it becomes one edge.
    """
    numbers: dict[State, int] = {}
    room = ARCS
    for state in states_from(start, Meter(_("Drawing"))):
        if room <= 0:
            break
        numbers[state], room = len(numbers), room - len(state.arcs)
    arrivals = Counter(arc.target for state in numbers for arc in state.arcs)

    def is_passed(before: Arc) -> bool:
        state = before.target
        alone = state in numbers and state is not start and arrivals[state] == len(state.arcs) == 1
        return alone and _part_of(state.arcs[0]) == _part_of(before)

    edges, waiting, drawn = [], [start], {start}
    for state in waiting:
        total = sum(arc.weight for arc in state.arcs)
        for index, first in enumerate(state.arcs[:ARCS]):
            run = [first]
            while is_passed(run[-1]) and len(_label_of(run)) < 12 + 24 * _is_even(run):
                run.append(run[-1].target.arcs[0])
            target, name = run[-1].target, f"{numbers[state]}.{index}"
            edges.append(
                _Edge(name, state, target, _label_of(run), first.weight / total, _part_of(first))
            )
            if target in numbers and target not in drawn:
                drawn.add(target)
                waiting.append(target)
    return edges, drawn


def _is_even(run: list[Arc]) -> bool:
    """Returns whether the next arc repeats the last one's set, as in the label "[a-z]{3}"."""
    return isinstance(run[-1].output, Chars) and run[-1].target.arcs[0].output == run[-1].output


def _label_of(run: list[Arc]) -> str:
    counted: list[tuple[str, int]] = []
    for label in (label_of(arc.output) for arc in run):
        if len(label) > 2 and label[0] == "[" and counted and counted[-1][0] == label:
            counted[-1] = label, counted[-1][1] + 1
        else:
            counted.append((label, 1))
    return "".join(label + f"{{{count}}}" * (count > 1) for label, count in counted)


def _part_of(arc: Arc) -> str:
    return excerpt(arc.tag.name, 12) if isinstance(arc.tag, Part) else ""


def _columns_of(start: State, edges: list[_Edge]) -> dict[State, int]:
    """Gives each state a column to the right of all the states that lead to it, ignoring cycles."""
    targets = defaultdict(list)
    for edge in edges:
        targets[edge.source].append(edge.target)
    order = [state for state, cycle in depth_first(start, targets.__getitem__) if not cycle][::-1]
    columns, done = dict.fromkeys(order, 0), set()
    for state in order:
        done.add(state)
        for target in set(targets[state]) - done:
            columns[target] = max(columns[target], columns[state] + 1)
    return columns


def _width_of(edges: list[_Edge]) -> int:
    cells = (sum(1 + (east_asian_width(char) in "WF") for char in edge.label) for edge in edges)
    return max((14 + 8 * max(1, count) for count in cells), default=0)


def _text(x: float, y: float, text: str, kind: str, size: int) -> str:
    place = f'x="{x:.0f}" y="{y + size / 3:.0f}" font-size="{size}"'
    return f'<text class="{kind}" {place} fill="{_INK}">{escape(text)}</text>'


def _arc(
    edge: _Edge,
    places: dict[State, tuple[int, float]],
    left: int,
    y: float,
    width: int,
    lane: float | None,
) -> str:
    (x0, y0), (x1, y1), right = places[edge.source], places[edge.target], left + width

    def bend(xa: float, ya: float, xb: float, yb: float) -> str:
        middle = (xa + xb) / 2
        return f"C{middle:.0f} {ya:.0f} {middle:.0f} {yb:.0f} {xb:.0f} {yb:.0f}"

    path = f"M{x0} {y0:.0f}{bend(x0, y0, left, y)}H{right}"
    if lane is None:
        path += bend(right, y, x1, y1)
    elif x1 > x0:
        path += f"{bend(right, y, right + _GAP, lane)}H{x1 - _GAP}{bend(x1 - _GAP, lane, x1, y1)}"
    else:
        path += f"C{right + 18} {y:.0f} {right + 18} {lane} {right} {lane}H{x1 + 14}"
        path += f"Q{x1} {lane} {x1} {y1:.0f}"
    dashes = ' stroke-dasharray="4 3"' * (x1 <= x0)
    return (
        f'<g class="arc" data-arc="{edge.name}"><title>{100 * edge.share:.3g}%</title>'
        f'<path d="{path}" fill="none" stroke="{_LINE}" '
        f'stroke-width="{0.4 + 3 * edge.share**0.5:.1f}"{dashes}/>'
        f'<rect x="{left}" y="{y - _PILL / 2:.0f}" width="{width}" height="{_PILL}" rx="9" '
        f'fill="{_WASH}"/>{_text(left + width / 2, y, edge.label or "ε", "output", 13)}</g>'
    )
