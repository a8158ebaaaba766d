"""Looking things up in the reference."""

import re
from collections.abc import Iterable

from puzzlehall.blanks.examples import Example, Symbol

_FILLERS = frozenset(["a", "an", "and", "how", "in", "of", "the", "to", "with"])


def found_by(query: str, symbols: Iterable[Symbol]) -> list[Symbol]:
    """The best first. A word counts most in a name, then in a summary, then in a usage."""
    words = set(re.findall(r"\w+", query.lower())[:10])
    stems = [re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word) for word in words - _FILLERS or words]

    def score(symbol: Symbol) -> float:
        texts = (
            (3, symbol.title.lower()),
            (2, symbol.summary.lower()),
            (0.7, symbol.usage.lower()),
        )
        points = sum(weight for stem in stems for weight, text in texts if stem in text)
        return points + 10 * (query.lower() in (symbol.name.lower(), symbol.title.lower()))

    scored = sorted(
        ((-score(each), len(each.title), each.title, each) for each in symbols),
        key=lambda row: row[:3],
    )
    return [each for points, _length, _title, each in scored if points]


def without_open(examples: Iterable[Example], open_code: Iterable[str]) -> list[Example]:
    """Leaves out the open exercises, and any example that shares a line with one."""
    lines = {
        line for code in open_code for line in code.split("\n") if not line.startswith("import ")
    }
    return [each for each in examples if lines.isdisjoint(each.code.split("\n"))]
