"""Graphs in sequence, in a weighted choice and repeated. All must be free of dead ends."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import inf
from typing import NamedTuple

from puzzlehall.strings.graph import END, Arc, State, copy_of, whole


class Part(NamedTuple):
    """The tag of the arcs of a named slot."""

    name: str


def keenness(left: float, *, nests: bool = False) -> int:
    """The odds to 1 that a repeat goes on, when it may stop and has so many turns left.

    The last turns are evenly likely, so that nothing piles up at the maximum. A repeat around
    another is less keen, or lengths would multiply.
    """
    return int(min(left, 1 if nests else 3))


def one_of(options: Sequence[tuple[str | State, Fraction]]) -> State:
    weights = whole([weight for _option, weight in options])
    arcs = [
        Arc(weight, option, END) if isinstance(option, str) else Arc(weight, "", option)
        for (option, _weight), weight in zip(options, weights, strict=True)
    ]
    return State(lambda: arcs, clear=True)


def followed(first: State, then: State, part: Part | None = None) -> State:
    def tagged(arc: Arc) -> Arc:
        return arc._replace(tag=part or (arc.tag if isinstance(arc.tag, Part) else None))

    return copy_of(first, tagged, then, clear=True)


def repeated(body: State, fewest: int, most: float) -> State:
    @cache
    def after(done: int) -> State:
        def arcs() -> list[Arc]:
            again = followed(body, after(done + (most < inf or done < fewest)))
            if done < fewest:
                return [Arc(1, "", again)]
            return [Arc(keenness(most - done), "", again), Arc(1, "", END)]

        return END if done == most else State(arcs, clear=True)

    return after(0)
