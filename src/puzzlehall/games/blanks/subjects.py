"""The tracks as a player sees them. NumPy is one, though its exercises are stored as Python's."""

from collections.abc import Iterable
from typing import NamedTuple

from puzzlehall.blanks.examples import NUMPY, uses_numpy
from puzzlehall.blanks.tracks import TRACKS


class Subject(NamedTuple):
    name: str
    title: str
    track: str
    everything: str = ""  # This is the category that stands for all of its exercises.

    @property
    def is_numpy(self) -> bool:
        return self.everything == NUMPY

    def own(self, categories: Iterable[str]) -> list[str]:
        """Returns those of its track's categories that belong to it."""
        return [each for each in categories if each.startswith(NUMPY) == self.is_numpy]


SUBJECTS = {
    **{name: Subject(name, track.title, name) for name, track in TRACKS.items()},
    "numpy": Subject("numpy", NUMPY, "python", NUMPY),
}


def subject_of(track: str, code: str) -> Subject:
    return SUBJECTS["numpy" if uses_numpy(track, code) else track]
