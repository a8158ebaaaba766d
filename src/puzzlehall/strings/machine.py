"""A machine, and the questions that it answers. All are about distinct strings, never paths."""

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

_PATIENCE = 200  # repeats in a row, before drawing from just what is left becomes cheaper


class Machine:
    """A set of strings, each with a probability. The package's functions make one.

    Threads may share a machine, and any iterator that it returns.
    """

    warnings: tuple[str, ...] = ()  # about the table that it was read from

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
        """False where a pattern is not regular. Such a machine can only sample."""
        return self._checker is None

    def sample(
        self, n: int = 1, seed: int | None = None, uniform: bool = False, unique: bool = False
    ) -> list[str]:
        """`n` strings, by weight unless `uniform`. A longer run starts with the shorter one."""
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
        """What `sample` gives, lazily; without `n`, for as long as there are strings."""
        return SharedIterator(self.batches(n, seed, uniform, unique))

    def batches(
        self, n: int | None, seed: int | None, uniform: bool, unique: bool
    ) -> Iterator[list[str]]:
        """For the package's own use: what `stream` gives, in lists, for one thread."""
        return self._batches(inf if n is None else natural(n, "n"), seed, uniform, unique)

    def __iter__(self) -> Iterator[str]:
        """Shortest first, then by code point."""
        return SharedIterator(self._language.batches())

    def __deepcopy__(self, _memo: object) -> "Machine":
        return self  # it never changes

    def __reduce__(self) -> NoReturn:
        raise TypeError("a machine cannot be pickled: send its pattern or table instead")

    def __contains__(self, text: object) -> bool:
        if not isinstance(text, str):
            return False
        return self._checker.accepts(text) if self._checker else text in self._language

    def count(self) -> int | float:
        """An int, or math.inf."""
        return self._language.count

    def count_by_length(self, up_to: int | None = None) -> dict[int, int]:
        """How many strings have each length that any has."""
        longest = self.longest() if up_to is None else natural(up_to, "up_to")
        if longest == inf:
            raise _endless(_("count them all by length"))
        return self._language.counts_by_length(int(longest))

    def shortest(self) -> int:
        """The length of the shortest string."""
        self._require_exact()
        return int(distance(self._start))

    def longest(self) -> int | float:
        """The length of the longest string, or math.inf."""
        return self._language.longest

    def rank(self, text: str) -> int:
        """A string's place in the order of iteration, from 0."""
        return self._language.rank(text)

    def nth(self, index: int) -> str:
        return self._language.nth(operator.index(index))

    def probability(self, text: str) -> Fraction:
        """The chance that a sample by weight is this string."""
        return self._odds.probability(text)

    def entropy(self) -> float:
        """Of a sample by weight, in bits."""
        return self._odds.entropy()

    def most_likely(self, k: int = 1) -> list[tuple[str, Fraction]]:
        """Ties are in the order of iteration."""
        return list(islice(ranking.likeliest(self._odds), natural(k, "k")))

    def least_likely(self, k: int = 1) -> list[tuple[str, Fraction]]:
        """The rarest first. Ties are in the order of iteration."""
        if self.longest() == inf:
            raise _endless(_("name the rarest"))
        return list(islice(ranking.rarest(self._odds), natural(k, "k")))

    def audit(self, samples: Iterable[str] | None = None, seed: int | None = None) -> audit.Audit:
        """Tests this machine's own walks against its weights, or else the given samples."""
        if samples is None:
            return audit.of_walks(self._steps, self._odds, _seed(seed))
        return audit.of_samples(samples, self._language, self._odds)

    def export(self, to: str) -> str:
        """As "js", "tsv", "dot", "svg" or "openfst"."""
        return exports.written(self.graph(), to)

    def graph(self) -> State:
        """For the package's own use: the first state of a walk."""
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
            with suppress(StringsError), budget(states=20_000):  # or it is found out on the way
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
    if (number := operator.index(number)) < 0:
        raise StringsError("argument", _("{name} cannot be negative.").format(name=name))
    return min(number, 2**63 - 1)


def _seed(seed: int | None) -> int:
    return chance.new_seed() if seed is None else operator.index(seed)


def _first(strings: Iterator[str], wanted: float) -> Iterator[list[str]]:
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
