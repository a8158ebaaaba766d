"""The Machine class. Its answers are about distinct strings, however many paths make each one."""

import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, repeat
from math import inf
from typing import NoReturn

from puzzlehall import chance
from puzzlehall.i18n import gettext as _
from puzzlehall.strings import audit, exports, ranking
from puzzlehall.strings.graph import State
from puzzlehall.strings.iterators import SharedIterator
from puzzlehall.strings.language import Language
from puzzlehall.strings.limits import StringsError, budget, matches_nothing
from puzzlehall.strings.odds import Odds
from puzzlehall.strings.regex.irregular import TRIES, Checker
from puzzlehall.strings.sampling import unique as without_repeats
from puzzlehall.strings.sampling import walking
from puzzlehall.strings.sampling.steps import Steps
from puzzlehall.strings.steering import distance, steered

# After this many duplicates in a row, it is cheaper to draw only from the unseen strings.
_PATIENCE = 200


class Machine:
    """A set of strings, each with a probability.

    Make one with a function such as `from_regex` or `from_table`. Threads may share a machine, and
    any iterator that it returns.
    """

    warnings: tuple[str, ...] = ()  # These describe likely mistakes in the table that it came from.

    def __init__(
        self, start: State, max_length: int | None = None, checker: Checker | None = None
    ) -> None:
        if not start.clear or max_length is not None:
            shortest = distance(start)
            if shortest == inf or (max_length is not None and shortest > max_length):
                raise matches_nothing()
        self._start, self._max_length, self._checker = start, max_length, checker
        self._walkable = steered(start, max_length)

    @property
    def exact(self) -> bool:
        """False if the pattern could not be compiled exactly. Only sampling and `in` then work."""
        return self._checker is None

    def sample(
        self, n: int = 1, seed: int | None = None, uniform: bool = False, unique: bool = False
    ) -> list[str]:
        """Returns `n` random strings, drawn by weight or, if `uniform`, all equally likely.

        With `unique`, no string comes twice. For one seed, a longer run starts with the shorter
        one.
        """
        samples: list[str] = []
        for batch in self._batches(natural(n, "n"), seed, uniform, unique):
            samples += batch
        return samples

    def stream(
        self,
        n: int | None = None,
        seed: int | None = None,
        uniform: bool = False,
        unique: bool = False,
    ) -> Iterator[str]:
        """Yields the same strings as `sample`, lazily.

        Without `n`, it goes on while any are left.
        """
        return SharedIterator(self.batches(n, seed, uniform, unique))

    def batches(
        self, n: int | None, seed: int | None, uniform: bool, unique: bool
    ) -> Iterator[list[str]]:
        """Yields the strings of `stream` in lists. It is internal, and threads may not share it."""
        return self._batches(inf if n is None else natural(n, "n"), seed, uniform, unique)

    def __iter__(self) -> Iterator[str]:
        """Iterates over all the strings, shortest first and then by code point."""
        return SharedIterator(self._language.batches())

    def __deepcopy__(self, _memo: object) -> "Machine":
        return self  # A machine never changes, so it needs no copy.

    def __reduce__(self) -> NoReturn:
        raise TypeError("a machine cannot be pickled: send its pattern or table instead")

    def __contains__(self, text: object) -> bool:
        if not isinstance(text, str):
            return False
        return self._checker.accepts(text) if self._checker else text in self._language

    def count(self) -> int | float:
        """Returns the number of distinct strings, which may be math.inf."""
        return self._language.count

    def count_by_length(self, up_to: int | None = None) -> dict[int, int]:
        """Maps each length to its number of strings, leaving out the lengths that have none.

        `up_to` is the greatest length to count, and is required if the strings are endless.
        """
        longest = self.longest() if up_to is None else natural(up_to, "up_to")
        if longest == inf:
            raise _endless(_("count them all by length"))
        return self._language.counts_by_length(int(longest))

    def shortest(self) -> int:
        """Returns the length of the shortest string."""
        self._require_exact()
        return int(distance(self._start))

    def longest(self) -> int | float:
        """Returns the length of the longest string, which may be math.inf."""
        return self._language.longest

    def rank(self, text: str) -> int:
        """Returns the string's index in the order of iteration, counting from 0."""
        return self._language.rank(text)

    def nth(self, index: int) -> str:
        """Returns the string at this index in the order of iteration. It undoes `rank`."""
        return self._language.nth(operator.index(index))

    def probability(self, text: str) -> Fraction:
        """Returns the chance that a sample drawn by weight is this string."""
        return self._odds.probability(text)

    def entropy(self) -> float:
        """Returns the entropy, in bits, of a sample drawn by weight."""
        return self._odds.entropy()

    def most_likely(self, k: int = 1) -> list[tuple[str, Fraction]]:
        """Returns the `k` likeliest strings with their chances. Ties are in iteration order."""
        return list(islice(ranking.likeliest(self._odds), natural(k, "k")))

    def least_likely(self, k: int = 1) -> list[tuple[str, Fraction]]:
        """Returns the `k` rarest strings with their chances. Ties are in iteration order."""
        if self.longest() == inf:
            raise _endless(_("name the rarest"))
        return list(islice(ranking.rarest(self._odds), natural(k, "k")))

    def audit(self, samples: Iterable[str] | None = None, seed: int | None = None) -> audit.Audit:
        """Tests the samples against the weights, or the machine's own walks if none are given."""
        if samples is None:
            return audit.of_walks(self._steps, self._odds, _seed(seed))
        return audit.of_samples(samples, self._language, self._odds)

    def export(self, to: str) -> str:
        """Returns the machine as text in the format "js", "tsv", "dot", "svg" or "openfst"."""
        return exports.written(self.graph(), to)

    def graph(self) -> State:
        """Returns the state at which walks start. It is for use within this package."""
        self._require_exact()
        return self._walkable

    @cached_property
    def _language(self) -> Language:
        self._require_exact()
        return Language(self._start, self._max_length)

    @cached_property
    def _odds(self) -> Odds:
        return Odds(self.graph())

    @cached_property
    def _steps(self) -> Steps:
        return Steps(self.graph())

    def _require_exact(self) -> None:
        if self._checker:
            message = _(
                "That cannot be exact: the pattern is not regular, or too large to expand, so its "
                "strings can only be sampled and checked."
            )
            raise StringsError("inexact", message)

    def _batches(
        self, wanted: float, seed: int | None, uniform: bool, unique: bool
    ) -> Iterator[list[str]]:
        seed = _seed(seed)
        if not (uniform or unique or self._checker):
            return walking.batches(self._steps, seed, wanted)
        if unique and wanted < inf:
            size = inf
            # If counting is too costly, a shortage is found while sampling instead.
            with suppress(StringsError), budget(states=20_000):
                size = self.count()
            if wanted > size:
                raise _too_few(int(size))
        return _first(
            self._evenly(seed, unique) if uniform else self._by_weight(seed, unique), wanted
        )

    def _evenly(self, seed: int, unique: bool) -> Iterator[str]:
        if self.count() == inf:
            raise _endless(_("sample them uniformly"))
        size, stream = int(self.count()), chance.Stream(seed, "uniform strings")
        ranks = (
            without_repeats.shuffled(size, stream) if unique else map(stream.below, repeat(size))
        )
        return map(self.nth, ranks)

    def _by_weight(self, seed: int, unique: bool) -> Iterator[str]:
        seen: set[str] = set()
        if self._checker:
            samples = self._checker.samples(self._walkable, seed)
            yield from without_repeats.fresh(samples, seen, TRIES) if unique else samples
            return
        samples = chain.from_iterable(walking.batches(self._steps, seed, inf))
        yield from without_repeats.fresh(samples, seen, _PATIENCE)
        yield from without_repeats.remaining(self._odds, seen, chance.Stream(seed, "rare strings"))


def natural(number: int, name: str) -> int:
    """Returns the argument called `name`, capped at 2**63 - 1. A negative one is refused."""
    if (number := operator.index(number)) < 0:
        raise StringsError("argument", _("{name} cannot be negative.").format(name=name))
    return min(number, 2**63 - 1)


def _seed(seed: int | None) -> int:
    return chance.new_seed() if seed is None else operator.index(seed)


def _first(strings: Iterator[str], wanted: float) -> Iterator[list[str]]:
    """Yields the first `wanted` strings, each in its own list, and raises if they run out."""
    made = 0
    while made < wanted and (text := next(strings, None)) is not None:
        made += 1
        yield [text]
    if made < wanted < inf:
        raise _too_few(made)


def _too_few(size: int) -> StringsError:
    message = _("There are only {size:,} different strings to be had.")
    return StringsError("too-few", message.format(size=size))


def _endless(task: str) -> StringsError:
    message = _("There are endless strings, so it takes a maximum length to {task}.")
    return StringsError("infinite", message.format(task=task))
