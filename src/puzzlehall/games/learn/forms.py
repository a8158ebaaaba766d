"""The form that sets a course's lesson for a class."""

from collections.abc import Sequence

from django import forms

from puzzlehall import chance
from puzzlehall.blanks.course import dealing
from puzzlehall.blanks.course.game import Course
from puzzlehall.blanks.course.lessons import course, find_lesson
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school.assignments import MOST_TASKS, new_task
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.sections import SectionForm


def _lessons() -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (
            TRACKS[track].title,
            [
                (f"{track}/{lesson.slug}", f"{TRACKS[track].title} {number}: {lesson.title}")
                for number, lesson in enumerate(course(track), start=1)
            ],
        )
        for track in sorted(TRACKS)
    ]


class LessonSectionForm(SectionForm):
    lesson = forms.ChoiceField(
        label=_("Lesson"), choices=_lessons, widget=forms.Select({"lang": "en"})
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
        track, _slash, slug = self.cleaned_data["lesson"].partition("/")
        lesson = find_lesson(track, slug)
        assert lesson
        exercises, count = lesson.exercises, self.cleaned_data["count"] or len(lesson.exercises)
        # Fewer are spread evenly, so that they still cover the whole lesson.
        chosen = dict.fromkeys(exercises[at * len(exercises) // count] for at in range(count))
        settings = (dealing.settings_for(track, lesson, each) for each in chosen)
        return [
            new_task(Course.name, Deal(each, chance.new_seed(Course.seeds))) for each in settings
        ]
