"""The Machine class. Its answers are about distinct strings, however many paths make each one."""

import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import islice
from math import inf
from random import Random  # noqa: TID251
from typing import Any, Self

from puzzlehall import chance
from puzzlehall.i18n import gettext as _
from puzzlehall.strings import audit, combining, edges, exports, misses, ranking, sets
from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.graph import State
from puzzlehall.strings.iterators import SharedIterator
from puzzlehall.strings.limits import StringsError, matches_nothing, natural
from puzzlehall.strings.regex.irregular import Checker
from puzzlehall.strings.sampling import drawing, walking
from puzzlehall.strings.steering import distance

Seed = int | Random | None
# A machine is pickled as a function and the arguments with which it makes the machine again.
Recipe = tuple[Callable[..., "Machine"], tuple[Any, ...]]


class Machine:
    """A set of strings, each with a probability.

    Make one with a function such as `from_regex` or `from_table`. Threads may share a machine, and
    any iterator that it returns. A `seed` is a whole number, or a `random.Random` to draw one from.
    """

    warnings: tuple[str, ...] = ()  # These describe likely mistakes in its pattern or table.
    _recipe: Recipe | None = None

    def __init__(
        self, start: State, max_length: int | None = None, checker: Checker | None = None
    ) -> None:
        self.automaton = Automaton(start, max_length, checker)
        """@private"""
        if self.automaton.is_empty:
            raise matches_nothing()

    @classmethod
    def of(cls, automaton: Automaton, recipe: Recipe, warnings: tuple[str, ...] = ()) -> Self:
        """@private Returns a machine for an automaton, which other machines may share."""
        machine = cls.__new__(cls)
        machine.automaton, machine._recipe, machine.warnings = automaton, recipe, warnings
        return machine

    @property
    def exact(self) -> bool:
        """False if the pattern could not be compiled exactly. Only sampling and `in` then work."""
        return self.automaton.checker is None

    def sample(
        self, n: int = 1, seed: Seed = None, uniform: bool = False, unique: bool = False
    ) -> list[str]:
        """Returns `n` random strings, drawn by weight or, if `uniform`, all equally likely.

        With `unique`, no string comes twice. For one seed, a longer run starts with the shorter
        one.
        """
        automaton = self.automaton
        if n == 1 and seed is None and not automaton.checker:
            steps = automaton.uniform_steps if uniform else automaton.steps
            if steps:
                return [walking.unseeded(steps.first)]
        samples: list[str] = []
        for batch in drawing.batches(automaton, natural(n, "n"), _seed(seed), uniform, unique):
            samples += batch
        return samples

    def stream(
        self,
        n: int | None = None,
        seed: Seed = None,
        uniform: bool = False,
        unique: bool = False,
    ) -> Iterator[str]:
        """Yields the same strings as `sample`, lazily.

        Without `n`, it goes on while any are left.
        """
        return SharedIterator(self.batches(n, seed, uniform, unique))

    def batches(
        self, n: int | None, seed: Seed, uniform: bool, unique: bool
    ) -> Iterator[list[str]]:
        """@private Yields the strings of `stream` in lists. Threads may not share it."""
        wanted = inf if n is None else natural(n, "n")
        return drawing.batches(self.automaton, wanted, _seed(seed), uniform, unique)

    def edge_cases(self, n: int = 20) -> list[str]:
        """Returns up to `n` strings: the shortest, the longest, each branch, each class's ends."""
        return list(islice(edges.edge_cases(self.automaton), natural(n, "n")))

    def near_misses(self, n: int = 20, seed: Seed = None) -> list[str]:
        """Returns `n` different strings that do not match, each one edit from a string that does.

        It returns fewer only if it can find no more.
        """
        return list(islice(misses.near_misses(self.automaton, _seed(seed)), natural(n, "n")))

    def __iter__(self) -> Iterator[str]:
        """Iterates over all the strings, shortest first and then by code point."""
        return SharedIterator(self.automaton.language.batches())

    def __deepcopy__(self, _memo: object) -> "Machine":
        return self  # A machine never changes, so it needs no copy.

    def __reduce__(self) -> Recipe:
        if self._recipe is None:
            raise TypeError("a machine that was made from a bare graph cannot be pickled")
        return self._recipe

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and text in self.automaton

    def __bool__(self) -> bool:
        """Returns whether there are any strings. Only `&` and `-` can leave none."""
        return not self.automaton.is_empty

    def __and__(self, other: "Machine | str") -> "Machine":
        """Returns a machine of the strings that both have. It walks by this one's weights."""
        return self._combined(other, sets.intersection, operator.and_)

    def __or__(self, other: "Machine | str") -> "Machine":
        """Returns a machine of the strings that either has. It samples each half of the time."""
        return self._combined(other, sets.union, operator.or_)

    def __sub__(self, other: "Machine | str") -> "Machine":
        """Returns a machine of the strings that the other lacks. It walks by this one's weights."""
        return self._combined(other, sets.difference, operator.sub)

    def same_strings(self, other: "Machine | str") -> bool:
        """Returns whether the two machines have the same strings, whatever their odds."""
        ours, theirs = self.automaton, automaton_of(other)
        return sets.is_subset(ours, theirs) and sets.is_subset(theirs, ours)

    def shortest_difference(self, other: "Machine | str") -> str | None:
        """Returns a shortest string that only one of the machines has, or None if there is none."""
        ours, theirs = self.automaton, automaton_of(other)
        found = sets.shortest_outside(ours, theirs), sets.shortest_outside(theirs, ours)
        return min((text for text in found if text is not None), key=len, default=None)

    def shortest_outside(self, other: "Machine | str") -> str | None:
        """Returns a shortest string that this machine has and the other lacks, or else None."""
        return sets.shortest_outside(self.automaton, automaton_of(other))

    def count(self) -> int | float:
        """Returns the number of distinct strings, which may be math.inf."""
        return self.automaton.language.count

    def count_by_length(self, up_to: int | None = None) -> dict[int, int]:
        """Maps each length to its number of strings, leaving out the lengths that have none.

        `up_to` is the greatest length to count, and is required if the strings are endless.
        """
        language = self.automaton.language
        longest = language.longest if up_to is None else natural(up_to, "up_to")
        if longest == inf:
            message = _(
                "There are endless strings, so it takes a maximum length to count them all by "
                "length."
            )
            raise StringsError("infinite", message)
        return language.counts_by_length(int(max(longest, 0)))

    def shortest(self) -> int:
        """Returns the length of the shortest string."""
        self.graph()  # It refuses a machine that is inexact or has no strings.
        return int(distance(self.automaton.start))

    def longest(self) -> int | float:
        """Returns the length of the longest string, which may be math.inf."""
        self.graph()
        return self.automaton.language.longest

    def rank(self, text: str) -> int:
        """Returns the string's index in the order of iteration, counting from 0."""
        return self.automaton.language.rank(text)

    def nth(self, index: int) -> str:
        """Returns the string at this index in the order of iteration. It undoes `rank`."""
        return self.automaton.language.nth(operator.index(index))

    def probability(self, text: str) -> Fraction:
        """Returns the chance that a sample drawn by weight is this string."""
        return self.automaton.odds.probability(text) if self else Fraction()

    def entropy(self) -> float:
        """Returns the entropy, in bits, of a sample drawn by weight."""
        return self.automaton.odds.entropy()

    def most_likely(self, k: int = 1) -> list[tuple[str, Fraction]]:
        """Returns the `k` likeliest strings with their chances. Ties are in iteration order."""
        return list(islice(ranking.likeliest(self.automaton.odds), natural(k, "k")))

    def least_likely(self, k: int = 1) -> list[tuple[str, Fraction]]:
        """Returns the `k` rarest strings with their chances. Ties are in iteration order."""
        if self.longest() == inf:
            message = _(
                "There are endless strings, so it takes a maximum length to name the rarest."
            )
            raise StringsError("infinite", message)
        return list(islice(ranking.rarest(self.automaton.odds), natural(k, "k")))

    def audit(self, samples: Iterable[str] | None = None, seed: Seed = None) -> audit.Audit:
        """Tests the samples against the weights, or the machine's own walks if none are given."""
        if samples is None:
            return audit.of_walks(self.automaton.steps, self.automaton.odds, _seed(seed))
        return audit.of_samples(samples, self.automaton.language, self.automaton.odds)

    def export(self, to: str, uniform: bool = False) -> str:
        """Returns the machine as text in the format "js", "tsv", "dot", "svg" or "openfst".

        With `uniform`, its weights are such that all the strings are equally likely.
        """
        return exports.written(self.automaton.uniform_graph if uniform else self.graph(), to)

    def graph(self) -> State:
        """@private Returns the state at which walks start."""
        return self.automaton.graph

    def _combined(
        self,
        other: "Machine | str",
        combine: sets.Operation,
        again: Callable[[Any, Any], Any],
    ) -> "Machine":
        automaton = sets.combined(combine, self.automaton, automaton_of(other))
        return Machine.of(automaton, (again, (self, other)))


def automaton_of(part: Machine | str) -> Automaton:
    """Returns a machine's automaton, or the automaton whose only string is this text."""
    if isinstance(part, str):
        return Automaton(combining.one_of([(part, Fraction(1))]))
    if not isinstance(part, Machine):
        raise TypeError(f"expected a machine or a text, not {type(part).__name__}")
    return part.automaton


def _seed(seed: Seed) -> int:
    if isinstance(seed, Random):
        return seed.getrandbits(64)
    return chance.new_seed() if seed is None else operator.index(seed)
