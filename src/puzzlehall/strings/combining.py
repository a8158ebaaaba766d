"""Combines graphs in sequence, by weighted choice and by repetition.

The graphs that are given must have no dead ends.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import inf
from typing import NamedTuple

from puzzlehall.strings.graph import END, Arc, State, copy_of, whole
from puzzlehall.strings.steering import Leaving


class Part(NamedTuple):
    """A tag that marks an arc as belonging to the slot with this name."""

    name: str


def keenness(left: float, *, nests: bool = False) -> int:
    """Returns the weight of one more turn of a repeat, where stopping has a weight of 1.

    `left` is the number of turns still allowed. The weight falls near the maximum, so that the last
    few lengths are equally likely. It is lower for a repeat that `nests` another, because their
    lengths multiply.
    """
    return int(min(left, 1 if nests else 3))


def one_of(options: Sequence[tuple[str | State, Fraction]]) -> State:
    """Returns a graph that picks one of the texts or graphs, in proportion to its weight."""
    weights = whole([weight for _option, weight in options])
    arcs = [
        Arc(weight, option, END) if isinstance(option, str) else Arc(weight, "", option)
        for (option, _weight), weight in zip(options, weights, strict=True)
    ]
    return State(lambda: arcs, clear=True)


def followed(first: State, then: State, part: Part | None = None) -> State:
    """Returns a graph of `first` and then `then`. A given `part` tags the arcs of `first`."""

    def tagged(arc: Arc) -> Arc:
        return arc._replace(tag=part) if part else arc

    return copy_of(first, tagged, then, clear=True)


def repeated(body: State, fewest: int, most: float) -> State:
    @cache
    def after(done: int) -> State:
        def arcs() -> list[Arc]:
            again = followed(body, after(done + (most < inf or done < fewest)))
            if done < fewest:
                return [Arc(1, "", again)]
            return [Arc(keenness(most - done), "", again), Arc(1, "", END, Leaving(body))]

        return END if done == most else State(arcs, clear=True)

    return after(0)
