"""Makes the notes that an exercise's hints come from."""

import re
from collections.abc import Iterable, Sequence

from puzzlehall import chance
from puzzlehall.blanks.examples import NUMPY, Example, Symbol, masked, uses_numpy
from puzzlehall.blanks.rarity import rarity_of

# These words say nothing about what a symbol does.
_EMPTY = re.compile(
    r"an?|the|of|in|to|for|and|is|function|symbol|constant|operator|(give|return|represent)s?"
)


def says_enough(hint: str) -> bool:
    """Returns whether a summary still tells a player anything, once its names are masked."""
    words = re.findall(r"[a-z]{2,}|\d\.\d+", hint.lower())
    return not all(map(_EMPTY.fullmatch, words))


def summary_of(symbol: Symbol | None, names: Iterable[str]) -> str:
    """Returns the symbol's summary, or a line of its usage if masking would leave too little."""
    if not symbol:
        return ""
    hidden = list(names)
    explained = re.findall(r"(?m)^ {4}(\S.{0,200})$", symbol.usage)
    texts = (text for text in (symbol.summary, *explained) if says_enough(masked(text, hidden)))
    return next(texts, symbol.summary)


def rivals_of(example: Example, name: str, symbols: Sequence[Symbol]) -> list[str]:
    """Returns three wrong choices. They resemble the answer, so that no hint singles it out."""
    title, with_numpy = example.blanks[name].title, uses_numpy(example.track, example.code)
    category = next((each.category for each in symbols if each.title == title), None)
    rarity = rarity_of(example.track, [title])
    others = [
        each
        for each in symbols
        if each.category and each.name not in example.blanks
        if with_numpy or not each.category.startswith(NUMPY)
    ]
    shuffled = chance.Stream(int(example.id, 16), name).sample(others, len(others))
    shuffled.sort(
        key=lambda each: (
            each.name[0] != name[0],
            rarity_of(example.track, [each.title]) > rarity,
            each.category != category,
            abs(len(each.name) - len(name)),
        )
    )
    return list(dict.fromkeys(each.name for each in shuffled))[:3]
