"""What runs in a worker: visitors' machines, and the audit. It loads no Django."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt

from puzzlehall import strings
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json
from puzzlehall.strings import audit, making, wording
from puzzlehall.text import excerpt

STATES, SECONDS = 40_000, 0.6  # for each question
SHOWN, DOWNLOADED = 12, 1000


def work(job: Json) -> Json:
    if job["want"] == "audit":
        return _audit()
    with strings.budget(states=STATES, seconds=SECONDS * (1 if job["want"] == "results" else 4)):
        try:
            make = strings.from_regex if job["kind"] == "pattern" else making.from_text
            machine = make(job["source"], job["alphabet"] or None, job["max_length"])
            if job["want"] == "script":
                return {"text": machine.export("js")}
            count = DOWNLOADED if job["want"] == "samples" else SHOWN
            samples = machine.sample(count, job["seed"], job["uniform"])
        except strings.StringsError as error:
            return {"problem": error.message}
        return {"samples": samples} if job["want"] == "samples" else _results(machine, samples)


def _results(machine: strings.Machine, samples: list[str]) -> Json:
    def ranked(chances: list[tuple[str, Fraction]]) -> list[tuple[str, str]]:
        return [(_shown(text), wording.one_in(chance)) for text, chance in chances]

    questions: dict[str, Callable[[], object]] = {
        "picture": lambda: machine.export("svg"),
        "count": lambda: wording.figure(machine.count()),
        "lengths": lambda: f"{machine.shortest():,} – {wording.figure(machine.longest())}",
        "likeliest": lambda: ranked(machine.most_likely(5)),
        "rarest": lambda: ranked(machine.least_likely(5)),
        "entropy": lambda: _("{bits:.1f} bits").format(bits=machine.entropy()),
    }
    results: Json = {"samples": [_shown(text) for text in samples], "notes": {}}
    results["warnings"] = machine.warnings
    for name, question in questions.items():
        try:
            results[name] = question()
        except strings.StringsError as error:
            results["notes"][error.message] = True
    return results


def _shown(text: str) -> str:
    return excerpt(text, 200).replace(" ", "␣")


def _audit() -> Json:
    """For each size of run, how far each arc's share is from its weight, in percentage points."""
    result = strings.squigby().audit(seed=1)
    runs = []
    for walks in audit.WALKS:
        tests = (test for test in result.tests if test.kind == "arcs" and test.walks == walks)
        cells = [cell for test in tests for cell in test.cells]
        points = [
            (cell.expected / walks, 100 * (cell.seen - cell.expected) / walks) for cell in cells
        ]
        runs.append({"walks": walks, "points": points, "noise": 100 / sqrt(walks)})
    return {"runs": runs, "passed": result.passed, "tests": len(result.tests)}
