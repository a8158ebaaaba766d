"""Chooses how to draw a run of samples: by weight or uniformly, with repeats or without."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, repeat
from math import inf, log1p

from puzzlehall.chance import Stream
from puzzlehall.i18n import ngettext
from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.limits import StringsError, budget
from puzzlehall.strings.regex.irregular import TRIES
from puzzlehall.strings.sampling import unique as without_repeats
from puzzlehall.strings.sampling import walking

# After this many duplicates in a row, it is cheaper to draw only from the unseen strings.
_PATIENCE = 200


def batches(
    automaton: Automaton, wanted: float, seed: int, uniform: bool, unique: bool
) -> Iterator[list[str]]:
    """Yields `wanted` strings, a list at a time, or as many as there are if `wanted` is inf."""
    if uniform and not unique:
        return _evenly(automaton, wanted, seed)
    if not (unique or automaton.checker):
        return walking.batches(automaton.steps, seed, wanted)
    if unique and wanted < inf:
        size = inf
        # If counting is too costly, a shortage is found while sampling instead.
        with suppress(StringsError), budget(states=20_000):
            size = automaton.language.count
        if wanted > size:
            raise _too_few(int(size))
    if uniform:
        return _first(_evenly_without_repeats(automaton, wanted, seed), wanted)
    return _first(([text] for text in _by_weight(automaton, seed, unique)), wanted)


def _evenly(automaton: Automaton, wanted: float, seed: int) -> Iterator[list[str]]:
    if steps := automaton.uniform_steps:
        return walking.batches(steps, seed, wanted)
    language, stream = automaton.language, Stream(seed, "uniform strings")
    ranks = map(stream.below, repeat(int(language.count)))
    return _first(([language.nth(rank)] for rank in ranks), wanted)


def _evenly_without_repeats(automaton: Automaton, wanted: float, seed: int) -> Iterator[list[str]]:
    automaton.require_finite()
    size = int(automaton.language.count)
    likely = inf
    if wanted < inf:
        drawn = min(int(wanted), size // 2)
        # This is a little more than the draws that it takes on average to see so many strings.
        share = drawn / max(size, 1)
        likely = int(drawn * (-log1p(-share) / share if share else 1) * 1.02) + 2
    # A longer run starts with the shorter one, whose strings are then skipped as duplicates.
    runs = (_evenly(automaton, likely * 2**doublings, seed) for doublings in count())
    stream = Stream(seed, "last strings")
    return without_repeats.evenly(chain.from_iterable(runs), automaton.language, size, stream)


def _by_weight(automaton: Automaton, seed: int, unique: bool) -> Iterator[str]:
    seen: set[str] = set()
    if automaton.checker:
        samples = automaton.checker.samples(automaton.walkable, seed)
        yield from without_repeats.fresh(samples, seen, TRIES) if unique else samples
        return
    samples = chain.from_iterable(walking.batches(automaton.steps, seed, inf))
    yield from without_repeats.fresh(samples, seen, _PATIENCE)
    yield from without_repeats.remaining(automaton.odds, seen, Stream(seed, "rare strings"))


def _first(source: Iterator[list[str]], wanted: float) -> Iterator[list[str]]:
    """Yields the lists that hold the first `wanted` strings, and raises if they run out."""
    made = 0
    while made < wanted and (batch := next(source, None)) is not None:
        batch = batch if made + len(batch) <= wanted else batch[: int(wanted - made)]
        made += len(batch)
        yield batch
    if made < wanted < inf:
        raise _too_few(made)


def _too_few(size: int) -> StringsError:
    message = ngettext(
        "There is only {size:,} string to be had.",
        "There are only {size:,} different strings to be had.",
        size,
    )
    return StringsError("too-few", message.format(size=size))
