"""Builds the graph on which every string is equally likely, so that any sampler can walk it.

It is the deterministic graph, with each arc weighted by the number of strings that lie behind it.
"""

from functools import partial
from math import gcd

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars
from puzzlehall.strings.graph import END, Arc, State, depth_first
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.subsets import Position

Options = list[tuple[int, State]]  # Each is a weight, and the state that it leads to.

LONGEST = 1100  # Longer strings take too many steps to cache, and are quicker to draw by rank.

_LOTS = 256
_ROUNDINGS = 3  # A choice is rounded to whole lots this many times, before it is drawn bit by bit.
_BITS_A_STATE = 2048  # A count with this many bits takes as much memory as a state.


def graph_of(start: Position) -> State:
    """Returns the graph for the strings that follow this position. They must be finitely many."""
    meter = Meter(_("Counting"))
    branches: dict[Position, list[tuple[Chars, Position]]] = {}
    counts: dict[Position, int] = {}
    states: dict[Position, State] = {}

    def onward(position: Position) -> list[Position]:
        branches[position] = position.branches
        meter.spend(len(branches[position]))
        return [target for _chars, target in branches[position]]

    for position, _cycle in depth_first(start, onward):
        options = [(1, END)] if position.subset.final else []
        for chars, target in branches.pop(position):
            letter = Arc(chars.size, chars, states[target])
            options.append((chars.size * counts[target], State([letter].copy, clear=True)))
        counts[position] = sum(weight for weight, _state in options)
        states[position] = _choice(options, _ROUNDINGS)
        meter.spend(counts[position].bit_length() // _BITS_A_STATE)
    return states[start]


def _choice(options: Options, roundings: int) -> State:
    if len(options) == 1:
        return options[0][1]
    return State(partial(_arcs, options, roundings), clear=True)


def _arcs(options: Options, roundings: int) -> list[Arc]:
    """Returns arcs with exactly the options' odds, among which one byte can nearly always choose.

    Each option gets the whole lots of its share. The lots that are left lead to a second choice,
    which makes up what each option lost by that rounding.
    """
    common = gcd(*(weight for weight, _state in options))
    options = [(weight // common, state) for weight, state in options]
    total = sum(weight for weight, _state in options)
    if total <= _LOTS or not roundings:
        return [Arc(weight, "", state) for weight, state in options]
    shares = [(*divmod(_LOTS * weight, total), state) for weight, state in options]
    arcs = [Arc(lots, "", state) for lots, _lost, state in shares if lots]
    rest = _choice([(lost, state) for _lots, lost, state in shares if lost], roundings - 1)
    return [*arcs, Arc(_LOTS - sum(arc.weight for arc in arcs), "", rest)]
