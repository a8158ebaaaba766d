"""Removes a graph's dead ends, so that every walk reaches END without wandering for long."""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.graph import END, GRAPH_LOCK, Arc, State
from puzzlehall.strings.limits import Meter


class Leaving(NamedTuple):
    """A tag that marks the arc by which a walk leaves this repeat."""

    repeat: object
    is_final: bool = False  # If true, a walk that chose too early to leave does not choose again.


def is_live(state: State) -> bool:
    """Returns whether END can be reached from the state."""
    return state.clear or distance(state) < inf


def distance(start: State) -> float:
    """Returns the fewest characters on any path from this state to END, or inf if there is none."""
    if start.exact:
        return start.least
    with GRAPH_LOCK:  # Two searches at once would change each other's bounds.
        return _search(start)


def _search(start: State) -> float:
    """Finds the distance to END by adaptive A*.

    Each search stores better bounds on the states that it met, so later searches cost little.
    """
    meter, serial = Meter(_("Finding a match")), count(0, -1)
    gone, came_from = {start: 0}, {}
    queue = [(start.least, 0, 0, start)]
    total = inf
    while queue:
        bound, _depth, _serial, state = heappop(queue)
        if bound > gone[state] + state.least:
            continue  # The state has since been queued by a shorter path.
        if state.exact:
            total = bound
            break
        meter.spend(len(state.arcs))
        for arc in state.arcs:
            target, length = arc.target, gone[state] + arc.length
            if target.least < inf and length < gone.get(target, inf):
                gone[target], came_from[target] = length, state
                heappush(queue, (length + target.least, -length, next(serial), target))
    for each, length in gone.items():
        each.least = max(each.least, total - length)
        each.exact |= total == inf
    while total < inf and state is not start:
        state = came_from[state]
        state.exact = True
    return total


def at_least(start: State, min_length: int) -> State:
    """Returns the graph in which a walk that would end before `min_length` is at a dead end."""
    if not min_length or min_length <= distance(start):
        return start
    states: dict[tuple[State, int], State] = {}

    def state_for(state: State, owed: int) -> State:
        if owed <= 0:
            return state
        key, least = (state, owed), max(owed, state.least)
        return states.get(key) or states.setdefault(key, State(partial(arcs, *key), least=least))

    def arcs(state: State, owed: int) -> list[Arc]:
        return [arc._replace(target=state_for(arc.target, owed - arc.length)) for arc in state.arcs]

    return state_for(start, min_length)


def steered(start: State, max_length: int | None) -> State:
    """Returns the graph without the arcs that cannot lead to END within `max_length`.

    Removing arcs alone could make walks very long: under (?=.*abcdef), `.*` could not stop until it
    had written those letters by chance. So a walk that chooses to leave a repeat too early takes
    only the shortest paths until it can leave. Meanwhile, `hurry` holds that repeat's tag.
    """
    states: dict[tuple[State, float, Leaving | None], State] = {}

    def state_for(state: State, room: float, hurry: Leaving | None) -> State:
        if state is END or (state.clear and room == inf):
            return state
        key = state, room, hurry
        return states.get(key) or states.setdefault(key, State(partial(arcs, *key), clear=True))

    def arcs(state: State, room: float, hurry: Leaving | None) -> Iterator[Arc]:
        needs = [arc.length + distance(arc.target) for arc in state.arcs]
        allowed = [need <= room and need < inf for need in needs]
        for arc, ok in zip(state.arcs, allowed, strict=True) if hurry else ():
            if ok and hurry and arc.tag == hurry:
                if hurry.is_final:
                    yield arc._replace(target=state_for(arc.target, room - arc.length, None))
                    return
                hurry = None
        shortest = min(needs)
        for arc, need, ok in zip(state.arcs, needs, allowed, strict=True):
            if ok and (not hurry or need == shortest):
                yield arc._replace(target=state_for(arc.target, room - arc.length, hurry))
            elif not hurry and isinstance(arc.tag, Leaving):
                yield Arc(arc.weight, "", state_for(state, room, arc.tag))

    return state_for(start, inf if max_length is None else max_length, None)
