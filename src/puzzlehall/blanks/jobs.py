"""The jobs that a language's worker takes. engines/tasks.py does them."""

from dataclasses import dataclass, field

from puzzlehall.blanks.examples import Draft, Example, Result, Symbol
from puzzlehall.workers.jobs import Job


@dataclass(frozen=True)
class Names:
    allowed: frozenset[str]
    forbidden: frozenset[str]  # The language has these, but they are not pure.
    numpy: frozenset[str] = frozenset()  # These allowed names belong to NumPy alone.


@dataclass(frozen=True)
class Documentation:
    symbols: list[Symbol]
    drafts: list[Draft]


@dataclass(frozen=True)
class Verified:
    """A draft that has been run: either its example, or the reason why it cannot be one."""

    example: Example | None = None
    titles: dict[str, str] = field(default_factory=dict)  # This maps its symbols' names to titles.
    fault: str = ""
    value: str = ""  # Woxi gives its result here as code, with nothing rounded.


@dataclass(frozen=True)
class Claim:
    """What Woxi says that some code gives."""

    code: str
    value: str


class ListNames(Job[Names]):
    pass


class Harvest(Job[Documentation]):
    """Collects the symbols and the examples in the engine's own documentation."""


class Verify(Job[list[Verified]]):
    """Verifies as many of the first drafts as there is time for, and at least one."""

    drafts: list[Draft]


class Confirm(Job[list[bool]]):
    """Says whether Mathics3 agrees with each of the first claims, for as many as time allows."""

    claims: list[Claim]


class FindPlaces(Job[dict[str, list[int]]]):
    """Finds where each name starts in the code, without running it."""

    code: str


class Evaluate(Job[Result]):
    code: str


LanguageJob = ListNames | Harvest | Verify | Confirm | FindPlaces | Evaluate
