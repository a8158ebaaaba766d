"""The jobs that run in a worker: visitors' machines, and the audit. This loads no Django."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeVar

from puzzlehall import strings
from puzzlehall.i18n import gettext as _
from puzzlehall.strings import audit, making, wording
from puzzlehall.text import excerpt
from puzzlehall.workers import Job, job_handler

Answer = TypeVar("Answer")
Ranking = list[tuple[str, str]]  # Each is a string, and its odds in words.

STATES, SECONDS = 40_000, 0.6  # This is the budget of each question.
SHOWN, DOWNLOADED = 12, 1000


@dataclass(frozen=True)
class Recipe:
    """What a visitor has typed into the playground."""

    kind: Literal["pattern", "slots"]
    source: str
    alphabet: str
    max_length: int | None
    seed: int | None
    uniform: bool


@dataclass(frozen=True)
class Description:
    """What the playground shows of a machine. An answer is None where it could not be had."""

    samples: list[str]
    warnings: list[str]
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
        make = strings.from_regex if recipe.kind == "pattern" else making.from_text
        machine = make(recipe.source, recipe.alphabet or None, recipe.max_length)
        if isinstance(job, Describe):
            return _description_of(machine, machine.sample(SHOWN, recipe.seed, recipe.uniform))
        if job.what == "script":
            return machine.export("js")
        samples = machine.sample(DOWNLOADED, recipe.seed, recipe.uniform)
        return "".join(f"{sample}\n" for sample in samples)


def _description_of(machine: strings.Machine, samples: list[str]) -> Description:
    notes: dict[str, None] = {}

    def attempt(question: Callable[[], Answer]) -> Answer | None:
        try:
            return question()
        except strings.StringsError as error:
            notes[error.message] = None
            return None

    def ranked(chances: list[tuple[str, Fraction]]) -> Ranking:
        return [(_shown(text), wording.one_in(chance)) for text, chance in chances]

    return Description(
        samples=[_shown(text) for text in samples],
        warnings=list(machine.warnings),
        picture=attempt(lambda: machine.export("svg")),
        count=attempt(lambda: wording.figure(machine.count())),
        lengths=attempt(lambda: f"{machine.shortest():,} – {wording.figure(machine.longest())}"),
        likeliest=attempt(lambda: ranked(machine.most_likely(5))),
        rarest=attempt(lambda: ranked(machine.least_likely(5))),
        entropy=attempt(lambda: _("{bits:.1f} bits").format(bits=machine.entropy())),
        notes=list(notes),
    )


def _shown(text: str) -> str:
    return excerpt(text, 200).replace(" ", "␣")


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
