"""Finds the likeliest and the rarest strings.

The search is best-first, over groups of prefixes that have the same length, the same probability
and the same possible endings. Grouping keeps it small when many strings tie: all UUIDs, for
example, need only one group for each length.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from math import inf, log2

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, partition
from puzzlehall.strings.graph import State, depth_first
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.odds import Odds, Prefix, log_of

Ranked = Iterator[tuple[str, Fraction]]

# This allows for rounding in the float bounds. Exact fractions decide the final order.
_SLACK = 1e-6
# Bounds are worked out along this many arcs. Beyond them, a chance of 1 is assumed.
_SURVEYED = 5000


@dataclass(eq=False)
class _Group:
    prefix: Prefix
    chance: Fraction  # This is the chance of each single text in the group.
    length: int
    parents: list[tuple[Chars, "_Group"]] = field(default_factory=list)


def likeliest(odds: Odds) -> Ranked:
    """Yields the strings with their chances, likeliest first."""
    meter, surveyed = Meter(_("Ranking the strings")), count()
    best: dict[State, float] = {}

    def onward(state: State) -> list[State]:
        meter.spend()
        return [each[2] for each in odds.outlook(state).letters if next(surveyed) < _SURVEYED]

    for state, cycle in depth_first(odds.start, onward):
        if not cycle:
            stop, letters = odds.outlook(state)
            ways = ((chars, log_of(chance) + best.get(to, 0)) for chars, chance, to in letters)
            sums = [_log_of_sum(logs) for _chars, logs in partition(ways)]
            best[state] = max([*sums, log_of(stop) if stop else -inf])

    def bound(prefix: Prefix) -> float:
        return _log_of_sum([log_of(share) + best.get(at, 0) for at, share in prefix.shares.items()])

    return _search(odds.root, bound, -1)


def rarest(odds: Odds) -> Ranked:
    """Yields the strings with their chances, rarest first. There must be finitely many."""
    meter = Meter(_("Ranking the strings"))
    worst: dict[State, float] = {}

    def onward(state: State) -> list[State]:
        meter.spend()
        return [target for _chars, _chance, target in odds.outlook(state).letters]

    for state, _cycle in depth_first(odds.start, onward):
        stop, letters = odds.outlook(state)
        logs = [log_of(chance) + worst[target] for _chars, chance, target in letters]
        worst[state] = min([*logs, log_of(stop) if stop else inf])

    def bound(prefix: Prefix) -> float:
        return min(log_of(share) + worst[state] for state, share in prefix.shares.items())

    return _search(odds.root, bound, 1)


def _search(root: Prefix, bound: Callable[[Prefix], float], sign: int) -> Ranked:
    """Yields the strings with their chances, in rising order of `sign * probability`.

    `bound` gives log2 of a limit on the chance of any ending of a prefix: an upper limit if `sign`
    is -1, and a lower one if it is 1.
    """
    meter, serial = Meter(_("Ranking the strings")), count()
    groups: dict[tuple[Prefix, Fraction, int], _Group] = {}
    frontier = [(0.0, next(serial), _Group(root, Fraction(1), 0))]
    ended: list[tuple[Fraction, int, int, _Group]] = []
    while frontier or ended:
        if ended and (not frontier or frontier[0][0] > sign * log_of(abs(ended[0][0])) + _SLACK):
            level, tied = ended[0][:2], []
            while ended and ended[0][:2] == level:
                tied.append(heappop(ended)[3])
            for text in _texts_of(tied):
                meter.spend(0)
                yield text, abs(level[0])
            continue
        group = heappop(frontier)[2]
        if stop := group.prefix.stop:
            heappush(ended, (sign * group.chance * stop, group.length, next(serial), group))
        for chars, chance, prefix in group.prefix.branches:
            meter.spend()
            key = prefix, group.chance * chance, group.length + 1
            if key not in groups:
                groups[key] = _Group(*key)
                priority = sign * (log_of(key[1]) + bound(prefix))
                heappush(frontier, (priority, next(serial), groups[key]))
            groups[key].parents.append((chars, group))


def _texts_of(tied: list[_Group]) -> Iterator[str]:
    """Yields the texts in these groups, which all have one length, in order of code point."""
    spans: dict[_Group, list[tuple[int, int, _Group]]] = {group: [] for group in tied}
    found = list(tied)
    for group in found:
        for chars, parent in group.parents:
            if parent not in spans:
                spans[parent] = []
                found.append(parent)
            spans[parent] += [(*span, group) for span in chars.spans]

    def choices(text: str, group: _Group) -> Iterator[tuple[str, _Group]]:
        for start, stop, child in sorted(spans[group]):
            yield from ((text + chr(code), child) for code in range(start, stop))

    stack = [iter([("", found[-1])])]
    while stack:
        if not (choice := next(stack[-1], None)):
            stack.pop()
        elif spans[choice[1]]:
            stack.append(choices(*choice))
        else:
            yield choice[0]


def _log_of_sum(logs: list[float]) -> float:
    top = max(logs)
    return top + log2(sum(2 ** (each - top) for each in logs))
