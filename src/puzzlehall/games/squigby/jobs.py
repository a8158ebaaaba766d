"""The jobs that run in a worker: visitors' machines, and the audit. This loads no Django."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from time import monotonic
from typing import Literal, NamedTuple, TypeVar

from puzzlehall import strings
from puzzlehall.i18n import gettext as _
from puzzlehall.strings import audit, making, patterns, tables, wording
from puzzlehall.strings.chars import Chars, with_ranges
from puzzlehall.strings.regex import Dialect
from puzzlehall.text import excerpt
from puzzlehall.workers import Job, job_handler

Answer = TypeVar("Answer")
Ranking = list[tuple[str, str]]  # Each is a string, and its odds in words.

STATES, SECONDS = 40_000, 0.6  # This is the budget of each question.
LAST_CALL_SECONDS = 2.5  # No question starts later, so that the answers so far meet the deadline.
SHOWN, CASES, DOWNLOADED = 12, 8, 1000


@dataclass(frozen=True)
class Recipe:
    """What a visitor has typed into the playground."""

    kind: Literal["pattern", "slots"]
    source: str
    alphabet: str
    max_length: int | None
    seed: int | None
    uniform: bool
    min_length: int
    dialect: Dialect
    search: bool
    other: str  # This is a pattern to compare with, or is empty.


class Comparison(NamedTuple):
    """A shortest string that only the first pattern matches, and one that only the other does."""

    only_first: str | None
    only_other: str | None


@dataclass(frozen=True)
class Description:
    """What the playground shows of a machine. An answer is None where it could not be had."""

    samples: list[str]
    warnings: list[str]
    comparison: Comparison | None
    edge_cases: list[str] | None
    near_misses: list[str] | None
    picture: str | None
    count: str | None
    lengths: str | None
    likeliest: Ranking | None
    rarest: Ranking | None
    entropy: str | None
    notes: list[str]  # These say why answers are missing.


class AuditRun(NamedTuple):
    walks: int
    # Each is an arc's weight, and by how many percentage points its share of the walks was more.
    points: list[tuple[float, float]]


class AuditReport(NamedTuple):
    runs: list[AuditRun]
    passed: bool
    tests: int


class Describe(Job[Description]):
    recipe: Recipe


class Download(Job[str]):
    recipe: Recipe
    what: Literal["samples", "script"]


class Audit(Job[AuditReport]):
    pass


@job_handler
def work(job: Describe | Download | Audit) -> Description | str | AuditReport:
    if isinstance(job, Audit):
        return _audit()
    recipe = job.recipe
    with strings.budget(states=STATES, seconds=SECONDS * (1 if isinstance(job, Describe) else 4)):
        machine = _machine_of(recipe)
        if isinstance(job, Describe):
            return _description_of(machine, recipe)
        if job.what == "script":
            return machine.export("js", recipe.uniform)
        samples = machine.sample(DOWNLOADED, recipe.seed, recipe.uniform)
        return "".join(f"{sample}\n" for sample in samples)


def _machine_of(recipe: Recipe, default_alphabet: Chars | None = None) -> strings.Machine:
    source, alphabet = recipe.source, with_ranges(recipe.alphabet) or default_alphabet
    lengths = recipe.max_length, recipe.min_length
    if recipe.kind == "pattern":
        return patterns.from_pattern(source, alphabet, *lengths, recipe.dialect, recipe.search)
    if tables.has_header(source):
        return making.from_text(source, alphabet, *lengths)
    return strings.from_slots(source, alphabet, recipe.max_length, min_length=recipe.min_length)


def _comparison_of(recipe: Recipe) -> Comparison:
    # By default each pattern has an alphabet of its own, which would tell them apart by itself.
    first = _machine_of(recipe, strings.UNICODE)
    try:
        other = _machine_of(replace(recipe, source=recipe.other), strings.UNICODE)
    except strings.StringsError as error:
        message = _("The second pattern: {cause}").format(cause=error)
        raise strings.StringsError(error.code, message) from None
    found = first.shortest_outside(other), other.shortest_outside(first)
    return Comparison(*(None if text is None else _shown(text) for text in found))


def _description_of(machine: strings.Machine, recipe: Recipe) -> Description:
    notes: dict[str, None] = {}
    last_call = monotonic() + LAST_CALL_SECONDS
    warnings = list(machine.warnings)
    comparison = None
    if recipe.kind == "pattern" and recipe.other:
        try:
            comparison = _comparison_of(recipe)
        except strings.StringsError as error:
            warnings.append(error.message)

    def attempt(question: Callable[[], Answer]) -> Answer | None:
        if monotonic() > last_call:
            notes[_("There was no time for the other questions.")] = None
            return None
        try:
            return question()
        except strings.StringsError as error:
            notes[error.message] = None
            return None

    def ranked(chances: list[tuple[str, Fraction]]) -> Ranking:
        return [(_shown(text), wording.one_in(chance)) for text, chance in chances]

    return Description(
        samples=list(map(_shown, machine.sample(SHOWN, recipe.seed, recipe.uniform))),
        warnings=warnings,
        comparison=comparison,
        picture=attempt(lambda: machine.export("svg")),
        count=attempt(lambda: wording.figure(machine.count())),
        lengths=attempt(
            lambda: " – ".join(map(wording.figure, (machine.shortest(), machine.longest())))
        ),
        likeliest=attempt(lambda: ranked(machine.most_likely(5))),
        rarest=attempt(lambda: ranked(machine.least_likely(5))),
        entropy=attempt(lambda: _("{bits:.1f} bits").format(bits=machine.entropy())),
        edge_cases=attempt(lambda: list(map(_shown, machine.edge_cases(CASES)))),
        near_misses=attempt(lambda: list(map(_shown, machine.near_misses(CASES, recipe.seed)))),
        notes=list(notes),
    )


def _shown(text: str) -> str:
    """Returns the text with its spaces visible. A long one is cut, and shows its length."""
    if len(text) > 64:
        return f"{_shown(text[:24])}…{_shown(text[-16:])} ({len(text)})"
    return excerpt(text, 64).replace(" ", "␣") or "ε"


def _audit() -> AuditReport:
    result = strings.squigby().audit(seed=1)
    runs = []
    for walks in audit.WALKS:
        tests = (test for test in result.tests if test.kind == "arcs" and test.walks == walks)
        cells = [cell for test in tests for cell in test.cells]
        points = [
            (cell.expected / walks, 100 * (cell.seen - cell.expected) / walks) for cell in cells
        ]
        runs.append(AuditRun(walks, points))
    return AuditReport(runs, result.passed, len(result.tests))
