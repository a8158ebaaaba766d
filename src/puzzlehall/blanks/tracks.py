"""The two languages, and the worker that runs each."""

import platform
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import TypeVar

from puzzlehall.blanks.examples import BlanksError, Example
from puzzlehall.workers import Job, Pool, Refused

Result = TypeVar("Result")

SECONDS = 3  # This is the time limit of one evaluation.

_WOLFRAM_NAME = r"[A-Za-z$][A-Za-z0-9$]*"
_BOTH_ENGINES = ("Mathics3", "sympy", "woxi")


@dataclass(frozen=True)
class Track:
    name: str
    title: str
    packages: tuple[str, ...]  # These packages' versions decide its results.
    name_pattern: str
    megabytes: int  # One evaluation may allocate this much more memory.
    engine: str  # This names the worker's module, in `engines`.

    @cached_property
    def version(self) -> str:
        versions = (f"{package} {version(package)}" for package in self.packages)
        return ", ".join([f"Python {platform.python_version()}", *versions])

    @cached_property
    def pool(self) -> Pool:
        return self.new_pool(1)  # A second Mathics3 would double the hall's memory.

    def new_pool(self, size: int) -> Pool:
        # Its priority is only slightly lowered, since players also wait for its verdicts.
        module = f"puzzlehall.blanks.engines.{self.engine}"
        return Pool(module, size=size, queue=40, nice=1, reserved=1)

    def call(self, job: Job[Result], seconds: float = SECONDS) -> Result:
        """Returns a job's result. Code that the worker will not run raises a BlanksError."""
        try:
            return self.pool.call(job, seconds=seconds, megabytes=self.megabytes, patience=20)
        except Refused as refused:
            raise BlanksError(refused.code, refused.message) from None


# This runs the courses and most exercises. It starts at once, and knows more than Mathics3 does.
WOXI = Track("wolfram", "Wolfram Language", ("woxi",), _WOLFRAM_NAME, 160, "wolfram_woxi")
TRACKS = {
    track.name: track
    for track in (
        Track("wolfram", "Wolfram Language", _BOTH_ENGINES, _WOLFRAM_NAME, 160, "wolfram"),
        Track("python", "Python", ("numpy",), r"[A-Za-z_][A-Za-z0-9_]*", 120, "python"),
    )
}


def runner_of(example: Example) -> Track:
    """Returns the worker that gave an example's result, and so judges its answers."""
    return WOXI if example.engine == WOXI.engine else TRACKS[example.track]
