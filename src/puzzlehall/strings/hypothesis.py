"""A Hypothesis strategy, which needs the `hypothesis` package."""

import re
from itertools import islice

from hypothesis import strategies

from puzzlehall.strings.machine import Machine
from puzzlehall.strings.patterns import from_regex

__all__ = ["matching"]

LENGTHS = 300  # Only this many of the shortest lengths are drawn, as Hypothesis limits its draws.


def matching(source: Machine | str | re.Pattern[str]) -> strategies.SearchStrategy[str]:
    """Returns a strategy for the strings of a machine, or of a pattern in Python's dialect.

    It shrinks towards the first string: to shorter ones, and then to lower code points. An inexact
    machine has no order, so its strings do not shrink.
    """
    machine = source if isinstance(source, Machine) else from_regex(source)
    if not machine:
        return strategies.nothing()
    if not machine.exact:
        return strategies.integers(0, 2**32).map(lambda seed: machine.sample(1, seed)[0])
    language = machine.automaton.language
    lengths = list(islice(language.lengths(), LENGTHS))

    @strategies.composite
    def matches(draw: strategies.DrawFn) -> str:
        # Short strings are drawn more often, since they are quicker to test and to shrink.
        among = draw(strategies.sampled_from([16, 16, 16, LENGTHS]))
        length = draw(strategies.sampled_from(lengths[:among]))
        return language.slice(length).spelt(
            lambda choices: draw(strategies.integers(0, choices - 1))
        )

    return matches()
