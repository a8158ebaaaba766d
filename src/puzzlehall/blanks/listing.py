"""Lists every exercise that can be dealt, from the course and from the catalog."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlehall.blanks.catalog import Catalog
from puzzlehall.blanks.course.lessons import exercises_in
from puzzlehall.blanks.course.running import wanted_by


class Listed(NamedTuple):
    source: str  # This is "course" or "catalog".
    category: str  # In the course, this is the lesson's title.
    kind: str
    easy: bool  # Free play deals it at Easy.
    caption: str
    code: str
    result: str  # This is empty for a picture.
    answers: list[str]


def listed(track: str, catalog: Catalog) -> Iterator[Listed]:
    for lesson, exercise in exercises_in(track):
        shown = exercise.caption, exercise.whole, wanted_by(track, exercise).text
        yield Listed("course", lesson.title, exercise.kind, False, *shown, exercise.answers)
    categories = catalog.counts(track)
    easy = {each for name in categories for each in catalog.ids(track, name, easy=True)}
    for example in catalog.playable(track):
        shown = example.caption, example.code, example.result.text
        answers = list(example.blanks)
        yield Listed("catalog", example.category, "blank", example.id in easy, *shown, answers)
