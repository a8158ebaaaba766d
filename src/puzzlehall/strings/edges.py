"""Finds edge cases: a few strings that between them try every part of a pattern."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from math import inf

from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.chars import Chars
from puzzlehall.strings.graph import END, Arc, Branch, State
from puzzlehall.strings.limits import StringsError
from puzzlehall.strings.regex.compiling import UNROLLED
from puzzlehall.strings.steering import Leaving, at_least, distance

LONG = 256  # Where there is no longest string, one with this many characters stands for it.

_SURVEYED = 20_000  # Only this many states, nearest the start, are searched for branches.
_SMALL_CLASS = 8  # All the members of such a class are tried, since `re` reads a|b|c as a class.

Move = tuple[State, int]  # This names an arc by its state and its index in that state.


def edge_cases(automaton: Automaton) -> Iterator[str]:
    """Yields the shortest string, the longest, one for each branch, then the ends of each class."""
    automaton.require_exact()
    seen = set()
    if automaton.is_empty:
        return
    for source in (_extremes(automaton), _covering(automaton.start, automaton.room)):
        for text in source:
            if text not in seen:
                seen.add(text)
                yield text


def _extremes(automaton: Automaton) -> Iterator[str]:
    """Yields the first of the shortest strings, and the last of the longest or else a long one."""
    language = automaton.language
    yield language.slice(int(distance(automaton.start))).spelt(lambda _choices: 0)
    with suppress(StringsError):
        if language.longest <= UNROLLED:
            yield language.slice(int(language.longest)).spelt(lambda choices: choices - 1)
            return
    # One path is far quicker to find than all the states that a length can reach.
    with suppress(StringsError):
        room = automaton.room
        start = at_least(automaton.start, int(room) if room <= UNROLLED else LONG)
        if distance(start) <= min(room, UNROLLED):
            outputs = (_arc(move).output for move in _shortest_way(start))
            yield "".join(
                each if isinstance(each, str) else each[each.size - 1] for each in outputs
            )


def _covering(start: State, room: float) -> Iterator[str]:
    """Yields short strings until they have taken each branch, and had each end of each class."""
    came_by, firsts = _survey(start, room)
    untried = {part: _ends_of(part) for part in firsts if isinstance(part, Chars)}
    untaken = firsts.keys() - untried.keys()

    def through(move: Move) -> str:
        path = [move]
        while path[-1][0] is not start:
            path.append(came_by[path[-1][0]])
        path = path[::-1] + _shortest_way(_arc(move).target)
        untaken.difference_update(map(_part_of, path))
        outputs = [_arc(each).output for each in path]
        classes = {each for each in outputs if isinstance(each, Chars)}
        chosen = {each: untried[each].pop(0) if untried.get(each) else each[0] for each in classes}
        return "".join(each if isinstance(each, str) else chosen[each] for each in outputs)

    yield from (through(move) for part, move in firsts.items() if part in untaken)
    while any(untried.values()):
        yield from (through(firsts[chars]) for chars, ends in untried.items() if ends)


def _survey(start: State, room: float) -> tuple[dict[State, Move], dict[Hashable, Move]]:
    """Returns the last move of a shortest way to each state, and the first move of each part."""
    came_by: dict[State, Move] = {}
    firsts: dict[Hashable, Move] = {}
    gone, serial = {start: 0}, count(1)
    queue = [(0, 0, start)]
    while queue and len(gone) < _SURVEYED:
        before, _serial, state = heappop(queue)
        for index, arc in enumerate(state.arcs if before == gone[state] else ()):
            length = before + arc.length
            if (total := length + distance(arc.target)) > room or total == inf:
                continue
            if part := _part_of((state, index)):
                firsts.setdefault(part, (state, index))
            if length < gone.get(arc.target, inf):
                gone[arc.target], came_by[arc.target] = length, (state, index)
                heappush(queue, (length, next(serial), arc.target))
    return came_by, firsts


def _shortest_way(start: State) -> list[Move]:
    came_by: dict[State, Move] = {}
    waiting = [start]
    while (state := waiting.pop()) is not END:
        for index, arc in reversed(list(enumerate(state.arcs))):
            is_shortest = arc.length + distance(arc.target) == distance(state)
            if is_shortest and arc.target not in came_by:
                came_by[arc.target] = state, index
                waiting.append(arc.target)
    path = []
    while state is not start:
        path.append(came_by[state])
        state = path[-1][0]
    return path[::-1]


def _arc(move: Move) -> Arc:
    return move[0].arcs[move[1]]


def _part_of(move: Move) -> Hashable:
    """Returns the class or the branch that the move stands for, or None if it is neither."""
    arc = _arc(move)
    if isinstance(arc.output, Chars):
        return arc.output
    if isinstance(arc.tag, Branch):
        return arc.tag
    return move if len(move[0].arcs) > 1 and not isinstance(arc.tag, Leaving) else None


def _ends_of(chars: Chars) -> list[str]:
    """Returns the first and last characters of each of the class's ranges."""
    ends = [chr(code) for start, stop in chars.spans for code in (start, stop - 1)]
    return list(dict.fromkeys([*ends, *(chars if chars.size <= _SMALL_CLASS else ())]))
