"""States and arcs, the form that tables, slots and patterns are all compiled to.

A walk follows arcs from the start to END, and its string is their outputs joined together. A state
makes its arcs when they are first asked for, so a machine may be far larger than the part of it
that is ever built.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import gcd, inf, lcm
from threading import RLock
from typing import NamedTuple, TypeVar

from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.limits import Meter, too_deep

T = TypeVar("T")

# This lock is held while a state makes its arcs. Combined machines share states, so one lock serves
# them all. Arcs never change once made, so they are read without it.
GRAPH_LOCK = RLock()


class Arc(NamedTuple):
    """A step to `target` that writes `output`, which is a text or any one character of a set.

    The weight is relative to the state's other arcs. In `State.arcs`, an arc whose output is a set
    has the size of that set as its weight.
    """

    weight: int
    output: str | Chars
    target: "State"
    tag: object = None

    @property
    def length(self) -> int:
        return len(self.output) if isinstance(self.output, str) else 1


class Branch(NamedTuple):
    """A tag that marks an arc as one way through this node of a pattern, in any turn."""

    node: object
    way: int


class State:
    """A node of the graph, which calls `source` to make its arcs when they are first needed."""

    __slots__ = ("_arcs", "_letters", "_source", "clear", "exact", "least")

    def __init__(
        self,
        source: Callable[[], Iterable[Arc]],
        *,
        least: float = 0,
        exact: bool = False,
        clear: bool = False,
    ) -> None:
        self._source = source
        self._arcs: tuple[Arc, ...] | None = None
        self._letters: tuple[Arc, ...] | None = None
        self.least = least  # No path to END has fewer characters than this.
        self.exact = exact  # If true, `least` is the real distance and not just a bound.
        self.clear = clear  # If true, no dead end can be reached from here.

    @property
    def arcs(self) -> tuple[Arc, ...]:
        if self._arcs is None:
            try:
                with GRAPH_LOCK:
                    if self._arcs is None:
                        self._arcs = tuple(self._source())
            except RecursionError:
                raise too_deep() from None
        return self._arcs

    @property
    def letters(self) -> tuple[Arc, ...]:
        """The arcs, with each text split into single characters. Each output is a set or empty."""
        if self._letters is None:
            with GRAPH_LOCK:
                if self._letters is None:
                    self._letters = tuple(_spelt(arc, arc.weight, 0) for arc in self.arcs)
        return self._letters


END = State(tuple, exact=True, clear=True)
DEAD_END = State(tuple, least=inf, exact=True)


def _spelt(arc: Arc, weight: int, at: int) -> Arc:
    """Returns the arc for character `at` of a text, leading on to arcs for the rest of it."""
    text, target = arc.output, arc.target
    if not isinstance(text, str) or not text:
        return arc
    if left := len(text) - at - 1:
        target = State(
            lambda: [_spelt(arc, 1, at + 1)],
            least=target.least + left,
            exact=target.exact,
            clear=target.clear,
        )
    return Arc(weight, chars_in(text[at]), target)


def whole(weights: Sequence[Fraction]) -> list[int]:
    """Returns the smallest whole numbers that are in the same proportions as the weights."""
    scale = lcm(*(weight.denominator for weight in weights))
    scaled = [weight.numerator * (scale // weight.denominator) for weight in weights]
    common = gcd(*scaled)
    return [weight // common for weight in scaled]


def copy_of(start: State, change: Callable[[Arc], Arc | None], end: State, *, clear: bool) -> State:
    """Returns a lazy copy of a graph, with `end` in place of END.

    Each arc is passed through `change`, and is dropped if that returns None. `clear` says whether
    the copy is known to have no dead ends.
    """
    copies = {END: end}

    def copy(state: State) -> State:
        return copies.get(state) or copies.setdefault(
            state, State(partial(arcs, state), clear=clear)
        )

    def arcs(state: State) -> Iterator[Arc]:
        for arc in filter(None, map(change, state.arcs)):
            yield arc._replace(target=copy(arc.target))

    return copy(start)


def states_from(start: State, meter: Meter) -> Iterator[State]:
    """Yields every state that can be reached from `start`, nearest first."""
    order, seen = [start], {start}
    for state in order:
        yield state
        meter.spend(len(state.arcs))
        for arc in state.arcs:
            if arc.target not in seen:
                seen.add(arc.target)
                order.append(arc.target)


def depth_first(start: T, onward: Callable[[T], Iterable[T]]) -> Iterator[tuple[T, bool]]:
    """Searches depth first, and yields (node, False) once all of a node's successors are done.

    It also yields (node, True) whenever a cycle leads back to a node that is not yet done.
    """
    is_open = {start: True}
    stack = [(start, iter(onward(start)))]
    while stack:
        node, rest = stack[-1]
        for following in rest:
            if following not in is_open:
                is_open[following] = True
                stack.append((following, iter(onward(following))))
                break
            if is_open[following]:
                yield following, True
        else:
            is_open[node] = False
            stack.pop()
            yield node, False
