"""Draws samples in which no string comes twice."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import filterfalse

from puzzlehall.chance import Stream
from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.graph import whole
from puzzlehall.strings.odds import Odds, Prefix


def evenly(
    draws: Iterator[list[str]], everything: Iterable[str], size: int, stream: Stream
) -> Iterator[list[str]]:
    """Yields all `size` strings in random order, a list at a time, given endless uniform draws.

    Duplicates are skipped until half have been seen. The other half is then listed and shuffled.
    """
    seen: set[str] = set()
    drawn = size // 2
    while len(seen) < drawn:
        new = dict.fromkeys(filterfalse(seen.__contains__, next(draws)))
        while len(seen) + len(new) > drawn:
            new.popitem()
        seen.update(new)
        yield list(new)
    yield _shuffled(list(filterfalse(seen.__contains__, everything)), stream)


def _shuffled(texts: list[str], stream: Stream) -> list[str]:
    """Sorts the texts by a random word each. A stream never repeats a word, so none tie.

    Unlike `Stream.sample`, this can be done in arrays, and gives the same order without them.
    """
    if sys.modules.get("numpy"):  # The sampler has loaded it if there was enough to draw.
        return list(map(texts.__getitem__, stream.words(len(texts)).argsort().tolist()))
    return sorted(texts, key=lambda _text: stream.word())


def fresh(samples: Iterable[str], seen: set[str], patience: int) -> Iterator[str]:
    """Yields each sample that is not in `seen`, and adds it there.

    It stops after more than `patience` duplicates in a row.
    """
    repeats = 0
    for text in samples:
        repeats = repeats + 1 if text in seen else 0
        if repeats > patience:
            return
        if not repeats:
            seen.add(text)
            yield text


def remaining(odds: Odds, seen: Iterable[str], stream: Stream) -> Iterator[str]:
    """Yields the strings that are not in `seen`, in random order.

    The odds are those of sampling by weight and skipping duplicates, but rare strings cost no more.
    """
    # For each prefix, this holds the probability already drawn after each next character. The key
    # "" stands for the end of the string.
    used: dict[str, dict[str, Fraction]] = defaultdict(lambda: defaultdict(Fraction))

    def use(text: str) -> None:
        chance = odds.probability(text)
        for place in range(len(text) + 1):
            used[text[:place]][text[place : place + 1]] += chance

    for text in seen:
        use(text)
    while sum(used[""].values()) < 1:
        text = _draw(odds.root, used, stream)
        use(text)
        yield text


def _draw(prefix: Prefix, used: dict[str, dict[str, Fraction]], stream: Stream) -> str:
    text, mass = "", Fraction(1)
    while True:
        gone = used.get(text, {})
        options: list[tuple[Chars, Fraction, Prefix]] = []
        weights = []
        for chars, chance, following in prefix.branches:
            touched = sorted(char for char in gone if char and char in chars)
            for char in touched:
                options.append((chars_in(char), chance, following))
                weights.append(mass * chance - gone[char])
            untouched = chars - chars_in("".join(touched))
            options.append((untouched, chance, following))
            weights.append(mass * chance * untouched.size)
        index = stream.weighted(whole([*weights, mass * prefix.stop - gone.get("", 0)]))
        if index == len(options):
            return text
        chars, chance, prefix = options[index]
        text, mass = text + chars[stream.below(chars.size)], mass * chance
