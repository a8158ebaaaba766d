"""From a graph with dead ends to one on which every walk succeeds, and soon."""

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
    """The tag of an arc that leaves a repeat."""

    repeat: object


def is_live(state: State) -> bool:
    return state.clear or distance(state) < inf


def distance(start: State) -> float:
    """The fewest characters from here to END."""
    if start.exact:
        return start.least
    with GRAPH_LOCK:  # a search relies on bounds that another would change under it
        return _search(start)


def _search(start: State) -> float:
    """Finds the distance to END by adaptive A*.

    Each search leaves better bounds on the states that it met, so the many searches of a walk cost
    little more than the first.
    """
    meter, serial = Meter(_("Finding a match")), count(0, -1)
    gone, came_from = {start: 0}, {}
    queue = [(start.least, 0, 0, start)]
    total = inf
    while queue:
        bound, _depth, _serial, state = heappop(queue)
        if bound > gone[state] + state.least:
            continue  # it has since been queued by a shorter way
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


def steered(start: State, max_length: int | None) -> State:
    """The graph without the arcs that cannot lead to END within `max_length`.

    That alone could leave a walk to wander for ages: under (?=.*abcdef), `.*` may not stop until it
    has hit on those letters. So a walk that would leave a repeat and may not, hurries: it keeps to
    the shortest ways until it may.
    """
    states: dict[tuple[State, float, object], State] = {}

    def state_for(state: State, room: float, hurry: object) -> State:
        if state is END or (state.clear and room == inf):
            return state
        key = state, room, hurry
        return states.get(key) or states.setdefault(key, State(partial(arcs, *key), clear=True))

    def arcs(state: State, room: float, hurry: object) -> Iterator[Arc]:
        needs = [arc.length + distance(arc.target) for arc in state.arcs]
        allowed = [need <= room and need < inf for need in needs]
        if hurry and any(
            ok and arc.tag == hurry for arc, ok in zip(state.arcs, allowed, strict=True)
        ):
            hurry = None
        shortest = min(needs)
        for arc, need, ok in zip(state.arcs, needs, allowed, strict=True):
            if ok and (not hurry or need == shortest):
                yield arc._replace(target=state_for(arc.target, room - arc.length, hurry))
            elif not hurry and isinstance(arc.tag, Leaving):
                yield Arc(arc.weight, "", state_for(state, room, arc.tag))

    return state_for(start, inf if max_length is None else max_length, None)
