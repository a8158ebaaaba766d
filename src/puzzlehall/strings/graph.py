"""States and arcs: the one form that tables, slots and patterns all take.

A state makes its arcs when they are first asked for, so a machine may be far larger than the part
of it that a question touches. Every walk finishes at END.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import gcd, lcm
from threading import RLock
from typing import NamedTuple, TypeVar

from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.limits import Meter, too_deep

T = TypeVar("T")

# Held while any state is filled in. Combined machines share states, so one lock serves them all.
# What is already filled in never changes, and is read without it.
GRAPH_LOCK = RLock()


class Arc(NamedTuple):
    weight: int  # within its state; in `State.arcs`, a set of characters weighs its size
    output: str | Chars  # a text, or any one of a set
    target: "State"
    tag: object = None

    @property
    def length(self) -> int:
        return len(self.output) if isinstance(self.output, str) else 1


class State:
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
        self.least = least  # no way to END has fewer characters
        self.exact = exact  # and one has just that many
        self.clear = clear  # no dead end lies ahead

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
        """The arcs with their texts spelt out, so that each output is a set or empty."""
        if self._letters is None:
            with GRAPH_LOCK:
                if self._letters is None:
                    self._letters = tuple(_spelt(arc, arc.weight, 0) for arc in self.arcs)
        return self._letters


END = State(tuple, exact=True, clear=True)


def _spelt(arc: Arc, weight: int, at: int) -> Arc:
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
    """The smallest whole numbers in the same proportions."""
    scale = lcm(*(weight.denominator for weight in weights))
    scaled = [weight.numerator * (scale // weight.denominator) for weight in weights]
    common = gcd(*scaled)
    return [weight // common for weight in scaled]


def copy_of(start: State, change: Callable[[Arc], Arc | None], end: State, *, clear: bool) -> State:
    """The graph with each arc changed or dropped, and with `end` in place of END."""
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
    """Every state that can be reached, nearest first."""
    order, seen = [start], {start}
    for state in order:
        yield state
        meter.spend(len(state.arcs))
        for arc in state.arcs:
            if arc.target not in seen:
                seen.add(arc.target)
                order.append(arc.target)


def depth_first(start: T, onward: Callable[[T], Iterable[T]]) -> Iterator[tuple[T, bool]]:
    """(node, False) once all after it are done, and (node, True) where a cycle comes back to it."""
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
