"""The form that sets a course's lesson for a class."""

from collections.abc import Sequence

from django import forms

from puzzlehall.blanks.course import finding
from puzzlehall.blanks.course.lessons import course
from puzzlehall.blanks.tracks import TRACKS, Track
from puzzlehall.games.learn import setting
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.school.assignments import MOST_TASKS
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.sections import SectionForm


def lesson_choices() -> list[tuple[Track, list[tuple[str, str]]]]:
    """Returns each course with the addresses and the titles of its lessons."""
    return [
        (
            TRACKS[track],
            [(f"{track}/{it.slug}", setting.title_of(track, it)) for it in course(track)],
        )
        for track in sorted(TRACKS)
    ]


class LessonSectionForm(SectionForm):
    lesson = forms.ChoiceField(
        label=_("Lesson"),
        choices=lambda: [(track.title, lessons) for track, lessons in lesson_choices()],
    )
    count = forms.IntegerField(
        label=_("Exercises"),
        help_text=_("Left empty, the whole lesson is set."),
        min_value=1,
        max_value=MOST_TASKS,
        required=False,
    )
    field_order = ["lesson", "count"]

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        exercises = list(finding.within(self.cleaned_data["lesson"]))
        count = min(self.cleaned_data["count"] or MOST_TASKS, len(exercises))
        # Fewer are spread evenly, so that they still cover the whole lesson.
        return setting.tasks_of(exercises[at * len(exercises) // count] for at in range(count))
