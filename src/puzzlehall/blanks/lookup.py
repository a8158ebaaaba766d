"""Searches the reference, and keeps open exercises out of it."""

import re
from collections.abc import Iterable, Mapping
from math import log1p

from puzzlehall.blanks.examples import Example, Symbol

_FILLERS = frozenset(["a", "an", "and", "how", "in", "of", "the", "to", "up", "with"])
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]|[0-9]+")


def found_by(query: str, symbols: Iterable[Symbol], uses: Mapping[str, int]) -> list[Symbol]:
    """Returns the symbols that match the query, best first.

    A word scores most in a symbol's name, and symbols that many examples use score higher.
    """
    words = set(re.findall(r"[^\W_]+", query.lower())[:10])
    stems = [re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word) for word in words - _FILLERS or words]

    def score(symbol: Symbol) -> float:
        name, owner = symbol.name.lower(), symbol.title.rpartition(".")[0]
        places = (
            (2.5, " ".join([name, *_WORD.findall(symbol.name)])),
            (2, symbol.summary),
            (0.7, symbol.usage),
            (0.7, owner),
        )
        points = 0.0
        for stem in stems:
            starts = re.compile(rf"\b{re.escape(stem)}", re.IGNORECASE)
            points += max(weight * bool(starts.search(text)) for weight, text in places)
            points += 4 * (len(name) >= 3 and stem.startswith(name))  # So "length" finds `len`.
        is_named = query.lower() in (name, symbol.title.lower())
        return points * (1 + log1p(uses.get(symbol.title, 0)) / 6) + 20 * is_named

    scores = {symbol: score(symbol) for symbol in symbols}
    return sorted(filter(scores.get, scores), key=lambda each: (-scores[each], len(each.title)))


def without_open(examples: Iterable[Example], open_code: Iterable[str]) -> list[Example]:
    """Returns the examples that share no line, other than an import, with any open exercise."""
    lines = {
        line for code in open_code for line in code.split("\n") if not line.startswith("import ")
    }
    return [each for each in examples if lines.isdisjoint(each.code.split("\n"))]
