"""Treats machines as sets of strings: intersection, union, difference and equality."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import inf

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.chars import Chars, partition, plainest
from puzzlehall.strings.combining import one_of
from puzzlehall.strings.graph import DEAD_END, END, Arc, State
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.steering import Leaving
from puzzlehall.strings.subsets import NOWHERE, Position, Subset


def intersection(one: Automaton, other: Automaton) -> Automaton:
    one.require_exact()
    start = _filtered(one.start, other.language.start._replace(room=inf), inside=True)
    return Automaton(start, (one if one.room < other.room else other).max_length)


def difference(one: Automaton, other: Automaton) -> Automaton:
    one.require_exact()
    # The other's room makes a state for each length, so it is left out where it cannot run out.
    room = other.room if other.room < one.room else inf
    start = _filtered(one.start, other.language.start._replace(room=room), inside=False)
    return Automaton(start, one.max_length)


def union(one: Automaton, other: Automaton) -> Automaton:
    if one.is_empty or other.is_empty:
        return other if one.is_empty else one
    return Automaton(one_of([(one.graph, Fraction(1)), (other.graph, Fraction(1))]))


def shortest_difference(one: Automaton, other: Automaton) -> str | None:
    """Returns a shortest string that only one of the two has, or None if there is none."""
    meter = Meter(_("Comparing"))
    start = one.language.start.subset, other.language.start.subset
    reached: list[tuple[tuple[Subset, Subset], str]] = [(start, "")]
    seen, shared_room = {start}, min(one.room, other.room)
    for pair, text in reached:
        if pair[0].final != pair[1].final:
            return text
        letters = ((chars, (side, to)) for side in (0, 1) for chars, to in pair[side].branches)
        pieces = partition(letters) if len(text) < shared_room else []
        for chars, leads in sorted(pieces, key=lambda piece: plainest(piece[0])):
            meter.spend()
            targets = {0: NOWHERE.subset, 1: NOWHERE.subset} | dict(leads)
            if (following := (targets[0], targets[1])) not in seen:
                seen.add(following)
                reached.append((following, text + plainest(chars)[1]))
    if one.room == other.room:
        return None
    longer = max(one, other, key=lambda each: each.room).language
    length = next((length for length in longer.lengths() if length > shared_room), None)
    return None if length is None else longer.slice(length).spelt(lambda _choices: 0)


def _filtered(start: State, other: Position, *, inside: bool) -> State:
    """Returns the graph in which a walk is at a dead end unless its string is `inside` the other.

    If `inside` is false, its string must not be one of the other's.
    """
    states: dict[tuple[State, Position], State] = {}

    def state_for(state: State, position: Position) -> State:
        if state is END:
            return END if position.subset.final == inside else DEAD_END
        if position is NOWHERE:
            return DEAD_END if inside else state
        key, least = (state, position), max(state.least, position.subset.least if inside else 0)
        return states.get(key) or states.setdefault(key, State(partial(arcs, *key), least=least))

    def arcs(state: State, position: Position) -> Iterator[Arc]:
        for arc in state.arcs:
            if isinstance(arc.output, Chars):
                for chars, following in _split(arc.output, position):
                    yield Arc(chars.size, chars, state_for(arc.target, following), arc.tag)
                continue
            target = state_for(arc.target, position.after(arc.output))
            # A table's cycles are steered as a pattern's repeats are, or a walk might never end.
            leaves = arc.target is END and any(each.target is not END for each in state.arcs)
            yield arc._replace(target=target, tag=Leaving(state) if leaves else arc.tag)

    return state_for(start, other)


def _split(chars: Chars, position: Position) -> list[tuple[Chars, Position]]:
    """Splits the characters by the position that follows each."""
    pieces = partition([(chars, None), *position.branches])
    return [(piece, next(filter(None, leads), NOWHERE)) for piece, leads in pieces if None in leads]
