"""Exact probabilities of strings, summed over all the paths that spell them."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property, lru_cache
from math import log2
from typing import NamedTuple

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, partition
from puzzlehall.strings.graph import END, Arc, State, depth_first
from puzzlehall.strings.limits import Meter

Shares = dict[State, Fraction]

_NEGLIGIBLE = 1e-15


class Outlook(NamedTuple):
    """The chances of what a walk does next from one state: stop, or write a character."""

    stop: Fraction
    # The chance is for each single character of the set.
    letters: list[tuple[Chars, Fraction, State]]


class Prefix:
    """The chance that a walk is at each state, given the text that it has written so far.

    Texts that give the same chances have the same future, and so share one Prefix.
    """

    def __init__(self, odds: "Odds", shares: Shares) -> None:
        self._odds, self.shares = odds, shares

    @cached_property
    def stop(self) -> Fraction:
        return self._odds.stop(self.shares)

    @cached_property
    def branches(self) -> list[tuple[Chars, Fraction, "Prefix"]]:
        """Disjoint sets of next characters, each with one character's chance and its Prefix."""
        letters = (
            (chars, (target, share * chance))
            for state, share in self.shares.items()
            for chars, chance, target in self._odds.outlook(state).letters
        )
        branches = []
        for chars, arrivals in partition(letters):
            masses: Shares = defaultdict(Fraction)
            for target, mass in arrivals:
                masses[target] += mass
            total = sum(masses.values(), Fraction())
            shares = {state: mass / total for state, mass in masses.items()}
            branches.append((chars, total, self._odds.prefix(shares)))
        return branches


class Odds:
    """Works out the probabilities for one graph, and caches what it has found."""

    def __init__(self, start: State) -> None:
        self.start = start
        self.outlook = lru_cache(None)(_outlook)
        self._prefixes: dict[frozenset[tuple[State, Fraction]], Prefix] = {}
        self.root = self.prefix({start: Fraction(1)})

    def prefix(self, shares: Shares) -> Prefix:
        return self._prefixes.setdefault(frozenset(shares.items()), Prefix(self, shares))

    def stop(self, shares: Shares) -> Fraction:
        return sum(
            (share * self.outlook(state).stop for state, share in shares.items()), Fraction()
        )

    def probability(self, text: str) -> Fraction:
        meter = Meter(_("Finding the probability"))
        masses = {self.start: Fraction(1)}
        for char in text:
            before, masses = masses, defaultdict(Fraction)
            for state, mass in before.items():
                meter.spend()
                for chars, chance, target in self.outlook(state).letters:
                    if char in chars:
                        masses[target] += mass * chance
        return self.stop(masses)

    def entropy(self) -> float:
        """Returns the entropy in bits, by summing that of the next character over all prefixes."""
        meter = Meter(_("Finding the entropy"))
        bits, masses = 0.0, {self.root: 1.0}
        while masses:
            before, masses = masses, defaultdict(float)
            for prefix, mass in before.items():
                if mass < _NEGLIGIBLE:
                    continue
                meter.spend()
                if prefix.stop:
                    bits -= mass * prefix.stop * log_of(prefix.stop)
                for chars, chance, following in prefix.branches:
                    moved = mass * chance * chars.size
                    bits -= moved * log_of(chance)
                    masses[following] += moved
        return bits


def log_of(chance: Fraction) -> float:
    """Returns the logarithm to base 2, even of a chance that is too small for a float."""
    return log2(chance.numerator) - log2(chance.denominator)


def _outlook(start: State) -> Outlook:
    """Returns what a walk does next from this state, once it has followed any empty arcs.

    The states on those arcs are eliminated one by one, which is exact even where they form cycles.
    """
    meter = Meter(_("Finding the probability"))
    rows: dict[State | None, dict[State | Arc, Fraction]] = {None: {start: Fraction(1)}}
    parents: dict[State, set[State | None]] = defaultdict(set, {start: {None}})

    def onward(state: State) -> list[State]:
        meter.spend()
        total = sum(arc.weight for arc in state.letters)
        row = rows[state] = defaultdict(Fraction)
        for arc in state.letters:
            row[arc if arc.output else arc.target] += Fraction(arc.weight, total)
        following = [each for each in row if isinstance(each, State)]
        for each in following:
            parents[each].add(state)
        return following

    order = [state for state, cycle in depth_first(start, onward) if not cycle and state is not END]
    for state in reversed(order):
        row = rows.pop(state)
        leaves = 1 - row.pop(state, 0)
        for parent in parents[state] & rows.keys():
            meter.spend(0)
            through = rows[parent].pop(state) / leaves
            for each, chance in row.items():
                rows[parent][each] = rows[parent].get(each, 0) + through * chance
                if isinstance(each, State):
                    parents[each].add(parent)
    letters = [
        (arc.output, chance / arc.output.size, arc.target)
        for arc, chance in rows[None].items()
        if isinstance(arc, Arc) and isinstance(arc.output, Chars)
    ]
    return Outlook(rows[None].get(END, Fraction()), letters)
