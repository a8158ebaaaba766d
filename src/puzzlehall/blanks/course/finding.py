"""Finds the courses' exercises by their lesson and by their words."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlehall.blanks.course.lessons import Exercise, Lesson, exercises_in
from puzzlehall.blanks.course.translating import translated
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.blanks.wording import topic_title


class Found(NamedTuple):
    track: str
    lesson: Lesson
    exercise: Exercise

    @property
    def address(self) -> str:
        return f"{self.track}/{self.lesson.slug}/{self.exercise.id}"


def within(address: str) -> Iterator[Found]:
    """Yields what is under an address such as "python" or "python/lists". "" has everything."""
    for track in sorted(TRACKS):
        for lesson, exercise in exercises_in(track):
            found = Found(track, lesson, exercise)
            if not address or f"{found.address}/".startswith(f"{address}/"):
                yield found


def search(address: str, query: str) -> list[Found]:
    """Returns those that have all the words. Any whose blanks ask for one of them come first."""
    words = query.casefold().split()
    found = [each for each in within(address) if _has_all(each, words)]
    return sorted(found, key=lambda it: not {*words} & {*map(str.casefold, it.exercise.answers)})


def _has_all(found: Found, words: list[str]) -> bool:
    _track, lesson, exercise = found
    texts = (lesson.slug, lesson.title, lesson.unit, exercise.caption, exercise.whole)
    own = topic_title(lesson.title), topic_title(lesson.unit), translated(exercise.caption)
    text = " ".join([*texts, *own]).casefold()
    return all(word in text for word in words)
