"""Treats machines as sets of strings: intersection, union, difference and equality.

A pattern's default alphabet says only which strings to generate. So where a pattern is asked about
another machine's strings, it is first widened to that machine's characters.
"""

from collections.abc import Callable, Iterator
from copy import copy
from fractions import Fraction
from functools import partial
from math import inf
from operator import itemgetter

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.chars import Chars, partition, plainest
from puzzlehall.strings.combining import one_of
from puzzlehall.strings.graph import DEAD_END, END, Arc, State
from puzzlehall.strings.limits import Meter, StringsError
from puzzlehall.strings.regex.compiling import UNROLLED
from puzzlehall.strings.steering import Leaving
from puzzlehall.strings.subsets import NOWHERE, Position

Operation = Callable[[Automaton, Automaton], Automaton]


def combined(combine: Operation, one: Automaton, other: Automaton) -> Automaton:
    """Returns the result of `intersection`, `difference` or `union`, which can be widened too."""
    result = copy(combine(one, other))
    if one.remake or other.remake:
        result.remake = lambda more, always: combined(
            combine, one.widened(more, always=always), other.widened(more, always=always)
        )
    return result


def intersection(one: Automaton, other: Automaton) -> Automaton:
    one, other = _as_judge(one, other), _as_judge(other, one)
    start = _filtered(one.start, other.language.start._replace(room=inf), inside=True)
    return Automaton(start, (one if one.room < other.room else other).max_length)


def difference(one: Automaton, other: Automaton) -> Automaton:
    one.require_exact()
    other = _as_judge(other, one)
    # The other's room makes a state for each length, so it is left out where it cannot run out.
    room = other.room if other.room < one.room else inf
    start = _filtered(one.start, other.language.start._replace(room=room), inside=False)
    return Automaton(start, one.max_length)


def union(one: Automaton, other: Automaton) -> Automaton:
    if one.is_empty or other.is_empty:
        return other if one.is_empty else one
    return Automaton(one_of([(one.graph, Fraction(1)), (other.graph, Fraction(1))]))


def is_subset(one: Automaton, other: Automaton) -> bool:
    return _outside_within_room(one, other) is None and not _outgrows(one, other)


def shortest_outside(one: Automaton, other: Automaton) -> str | None:
    """Returns a shortest string of `one` that the other lacks, or None if it lacks none."""
    text = _outside_within_room(one, other)
    if text is not None or not _outgrows(one, other):
        return text
    if other.room > UNROLLED:
        message = _("They differ, but only in strings of over {limit:,} characters.")
        raise StringsError("limit", message.format(limit=other.room))
    length = next(length for length in one.language.lengths() if length > other.room)
    return one.language.slice(length).spelt(lambda _choices: 0)


def _as_judge(judge: Automaton, subject: Automaton) -> Automaton:
    judge = judge.widened(subject.alphabet) if judge.remake else judge
    judge.require_exact()
    return judge


def _outgrows(one: Automaton, other: Automaton) -> bool:
    return one.room > other.room and one.language.longest > other.room


def _outside_within_room(one: Automaton, other: Automaton) -> str | None:
    """Does what `shortest_outside` does, among the lengths that both allow."""
    meter = Meter(_("Comparing"))
    start = one.language.start.subset, _as_judge(other, one).language.start.subset
    reached, seen, room = [(*start, "")], {start}, min(one.room, other.room)
    for ours, theirs, text in reached:
        if ours.final and not theirs.final:
            return text
        pieces = [
            (plainest(piece), target, position.subset)
            for chars, target in (ours.branches if len(text) < room else [])
            for piece, position in _split(chars, Position(theirs, inf))
        ]
        meter.spend(len(pieces))
        for (_plainness, char), target, following in sorted(pieces, key=itemgetter(0)):
            if (target, following) not in seen:
                seen.add((target, following))
                reached.append((target, following, text + char))
    return None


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
            yield Arc(arc.weight, arc.output, target, _tag_of(arc, state))

    return state_for(start, other)


def _tag_of(arc: Arc, state: State) -> object:
    """Returns a tag by which a walk that chooses to end is steered to an ending that is allowed."""
    if isinstance(arc.tag, Leaving):
        return arc.tag._replace(is_final=True)
    leaves_a_table = arc.target is END and any(each.target is not END for each in state.arcs)
    return Leaving(state, is_final=True) if leaves_a_table else arc.tag


def _split(chars: Chars, position: Position) -> list[tuple[Chars, Position]]:
    """Splits the characters by the position that follows each."""
    pieces = partition([(chars, None), *position.branches])
    return [(piece, next(filter(None, leads), NOWHERE)) for piece, leads in pieces if None in leads]
