"""A learner's way through a course. All of it follows from their goes at its exercises."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from puzzlehall.blanks import review
from puzzlehall.blanks.course.lessons import Exercise, Lesson
from puzzlehall.blanks.course.terms import is_name

STARS = 3

# A finished lesson needs these shares of clean answers, one for each star.
_SHARES_FOR_STARS = (0.25, 0.6, 0.9)
_GOES_BETWEEN_REVIEWS = 3
_MISSES_TO_STOP = 2


class Go(NamedTuple):
    exercise_id: str
    purpose: str
    at: datetime
    is_finished: bool
    is_clean: bool  # It was solved at once, and without a hint.


class Standing(NamedTuple):
    done: int
    clean: int
    total: int

    @property
    def is_complete(self) -> bool:
        return self.done == self.total

    @property
    def stars(self) -> int:
        earned = sum(self.clean >= share * self.total for share in _SHARES_FOR_STARS)
        return earned if self.is_complete and self.done else 0


class Placement(NamedTuple):
    unit: int  # This unit's question comes next. Once the check is over, the learner starts there.
    asked: int
    is_over: bool


def units_of(lessons: Sequence[Lesson]) -> list[list[Lesson]]:
    return [list(unit) for _title, unit in groupby(lessons, lambda lesson: lesson.unit)]


@dataclass(frozen=True)
class Progress:
    lessons: Sequence[Lesson]
    goes: Sequence[Go]  # These are oldest first.
    # The exercises with these ids are in a test, so they are passed over.
    withheld: Collection[str] = ()

    def standing(self, lesson: Lesson) -> Standing:
        exercises = self._offered(lesson)
        latest = [self._latest[each.id] for each in exercises if each.id in self._latest]
        return Standing(len(latest), sum(go.is_clean for go in latest), len(exercises))

    def next_in(self, lesson: Lesson) -> Exercise | None:
        return next((each for each in self._offered(lesson) if each.id not in self._latest), None)

    def has_begun(self, exercises: Sequence[Exercise]) -> bool:
        ids = {each.id for each in exercises}
        return any(go.exercise_id in ids for go in self.goes if go.purpose != "placement")

    @cached_property
    def current(self) -> Lesson | None:
        """The unfinished lesson to go on with, or None once all are finished."""
        start = 0
        last = next((go for go in reversed(self.goes) if self._moves_on(go)), None)
        if last and last.purpose == "lesson":
            start = self.lessons.index(self._places[last.exercise_id][0])
        elif last:
            start = self.lessons.index(units_of(self.lessons)[self.placement.unit][0])
        onward = [*self.lessons[start:], *self.lessons[:start]]
        return next((lesson for lesson in onward if self.next_in(lesson)), None)

    def to_redo(self, lesson: Lesson) -> list[Exercise]:
        """Returns the exercises that keep a lesson from full marks."""
        tried = (each for each in self._offered(lesson) if each.id in self._latest)
        return [each for each in tried if not self._latest[each.id].is_clean]

    def next_to_redo(self, lesson: Lesson) -> Exercise | None:
        """Passes over those that the learner has just redone, so that a round comes to an end."""
        redone = takewhile(lambda go: go.purpose == "again", reversed(self.goes))
        ids = {go.exercise_id for go in redone if go.is_finished}
        return next((each for each in self.to_redo(lesson) if each.id not in ids), None)

    def reviews(self, now: datetime) -> list[tuple[Lesson, Exercise]]:
        """Returns an exercise for each topic that was once missed and is due, most overdue first.

        A blank's topic is its answer. So a name comes back in other exercises once the one that
        was missed has been put right.
        """
        finished = [go for go in self.goes if go.is_finished and self._counts(go)]
        meetings = (review.Meeting(self._topic_of(go), go.at, go.is_clean) for go in finished)
        latest = [go for go in self._latest.values() if go.exercise_id not in self.withheld]
        latest.sort(key=lambda go: (go.is_clean, go.at), reverse=True)
        best = {self._topic_of(go): self._places[go.exercise_id] for go in latest}
        due = review.due_times(meetings)
        return [best[topic] for topic, time in due.items() if time <= now and topic in best]

    @property
    def is_time_for_review(self) -> bool:
        recent = [go.purpose for go in self.goes[-_GOES_BETWEEN_REVIEWS:]]
        return recent == ["lesson"] * _GOES_BETWEEN_REVIEWS and self.goes[-1].is_finished

    @cached_property
    def placement(self) -> Placement:
        """How the latest placement check stands. An answer passes a unit; two misses stop it."""
        last_unit, now, misses = len(units_of(self.lessons)) - 1, Placement(0, 0, False), 0
        for go in self.goes:
            if go.purpose == "placement" and go.is_finished:
                if now.is_over:
                    now, misses = Placement(0, 0, False), 0
                unit, misses = now.unit + go.is_clean, 0 if go.is_clean else misses + 1
                now = Placement(unit, now.asked + 1, unit >= last_unit or misses == _MISSES_TO_STOP)
        return now

    def placement_questions(self, unit: int) -> list[tuple[Lesson, Exercise]]:
        """Returns blanks for a name that a unit teaches, other than any that were asked lately."""
        lessons = units_of(self.lessons)[unit]
        taught = {term for lesson in lessons for term in lesson.teaches if is_name(term)}
        found = [
            (lesson, each)
            for lesson in lessons
            for each in self._offered(lesson)
            if len(each.answers) == 1 and each.answers[0] in taught
        ] or [(lesson, each) for lesson in lessons for each in lesson.exercises if each.answers]
        asked = {go.exercise_id for go in self.goes[-_MISSES_TO_STOP:]}
        return [each for each in found if each[1].id not in asked] or found

    def _offered(self, lesson: Lesson) -> list[Exercise]:
        return [each for each in lesson.exercises if each.id not in self.withheld]

    def _counts(self, go: Go) -> bool:
        return go.purpose != "placement" and go.exercise_id in self._places

    def _moves_on(self, go: Go) -> bool:
        return go.purpose == "placement" or (go.purpose == "lesson" and self._counts(go))

    def _topic_of(self, go: Go) -> str:
        exercise = self._places[go.exercise_id][1]
        return exercise.answers[0] if len(exercise.answers) == 1 else exercise.id

    @cached_property
    def _places(self) -> dict[str, tuple[Lesson, Exercise]]:
        return {each.id: (lesson, each) for lesson in self.lessons for each in lesson.exercises}

    @cached_property
    def _latest(self) -> dict[str, Go]:
        return {go.exercise_id: go for go in self.goes if go.is_finished and self._counts(go)}
