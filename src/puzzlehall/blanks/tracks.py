"""The two languages, and the worker that runs each."""

import platform
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any

from puzzlehall.workers import Pool

SECONDS = 3  # for one evaluation


@dataclass(frozen=True)
class Track:
    name: str
    title: str
    packages: tuple[str, ...]  # whose versions decide its results
    name_pattern: str
    megabytes: int  # that one evaluation may add

    @cached_property
    def version(self) -> str:
        versions = (f"{package} {version(package)}" for package in self.packages)
        return ", ".join([f"Python {platform.python_version()}", *versions])

    @cached_property
    def pool(self) -> Pool:
        return self.new_pool(1)  # a second Mathics3 would double the hall's memory

    def new_pool(self, size: int) -> Pool:
        # Only a little nice: it builds the catalog, but players also wait for its verdicts.
        module = f"puzzlehall.blanks.engines.{self.name}"
        return Pool(module, size=size, queue=40, nice=1, reserved=1)

    def ask(self, task: str, seconds: float = SECONDS, **arguments: object) -> Any:
        """Has the worker do one of the tasks in engines/tasks.py."""
        return self.pool.run(
            {"task": task, **arguments}, seconds=seconds, megabytes=self.megabytes, patience=20
        )


TRACKS = {
    track.name: track
    for track in (
        Track("wolfram", "Wolfram Language", ("Mathics3", "sympy"), r"[A-Za-z$][A-Za-z0-9$]*", 160),
        Track("python", "Python", ("numpy",), r"[A-Za-z_][A-Za-z0-9_]*", 120),
    )
}
