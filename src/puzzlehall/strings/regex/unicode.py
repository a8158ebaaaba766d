"""Unicode's properties and letter cases, from a file, so that they are the same in every Python.

`scripts/write_unicode_data.js` writes the file and describes its format.
"""

import tomllib
from bisect import bisect_left
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Literal

from puzzlehall.strings.chars import Chars

Table = Literal["categories", "scripts", "extensions", "binary", "re2_categories", "re2_scripts"]
Folding = Literal["unicode", "legacy", "re2"]

DATA = Path(__file__).with_name("unicode.toml")

_NOT_FOREIGN = {"Latin", "Latn", "Common", "Zyyy", "Inherited", "Zinh", "Qaai", "Unknown", "Zzzz"}


def lookup(table: Table, name: str) -> Chars | None:
    """Returns the characters that have this value of a property, or None if there is no such."""
    steps = names_in(table).get(name)
    return None if steps is None else _chars(steps)


def is_named_by(script: str) -> bool:
    """Returns whether a pattern that asks for this script puts it in the default alphabet."""
    return script not in _NOT_FOREIGN


@cache
def names_in(table: Table) -> dict[str, str]:
    own = {name: steps for names, steps in _data()[table].items() for name in names.split()}
    return names_in("scripts") | own if table == "extensions" else own


@lru_cache(1024)
def in_any_case(chars: Chars, folding: Folding) -> Chars:
    """Returns the characters, with all those that differ from one of them only in case."""
    cased, alike = _cases(folding)
    others = [
        (other, other + 1)
        for start, stop in chars.spans
        for code in cased[bisect_left(cased, start) : bisect_left(cased, stop)]
        for other in alike[code]
    ]
    return Chars([*chars.spans, *others])


@cache
def _cases(folding: Folding) -> tuple[list[int], dict[int, list[int]]]:
    """Returns in order the code points that have another case, and all the cases of each."""
    alike: dict[int, list[int]] = {}
    for distance, steps in _data()[f"{folding}_cases"].items():
        for code in map(ord, _chars(steps)):
            folded = code + int(distance)
            alike[code] = alike.setdefault(folded, [folded])
            alike[code].append(code)
    return sorted(alike), alike


@cache
def _chars(steps: str) -> Chars:
    bounds = list(accumulate(int(step, 16) for step in steps.split()))
    return Chars(zip(bounds[::2], bounds[1::2], strict=True))


@cache
def _data() -> dict[str, dict[str, str]]:
    return tomllib.loads(DATA.read_text(encoding="utf-8"))
