"""The form that sets exercises for a class."""

from collections.abc import Sequence
from typing import Any

from django import forms

from puzzlehall.blanks.catalog import BASICS
from puzzlehall.blanks.game import LEVELS
from puzzlehall.games.blanks import catalog_store, exercises
from puzzlehall.games.blanks.subjects import SUBJECTS, Subject
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.school.assignments import new_task
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.sections import SectionForm


def _topics() -> list[tuple[str, list[tuple[str, str]]]]:
    return [(subject.title, _topics_on(subject)) for subject in SUBJECTS.values()]


def _topics_on(subject: Subject) -> list[tuple[str, str]]:
    categories = subject.own(catalog_store.catalog().counts(subject.track))
    return [
        (f"{subject.track}/{subject.everything}", f"{subject.title}: {_('anything')}"),
        *(
            (f"{subject.track}/{each}", each if subject.is_numpy else f"{subject.title}: {each}")
            for each in categories
        ),
    ]


class TopicField(forms.ChoiceField):
    def valid_value(self, value: str) -> bool:
        """Also accepts a small category that has been merged into another."""
        track, slash, category = value.partition("/")
        return super().valid_value(value) or bool(
            slash and catalog_store.catalog().ids(track, category)
        )


class BlanksSectionForm(SectionForm):
    topic = TopicField(label=_("Topic"), choices=_topics, initial=f"python/{BASICS}")
    level = forms.ChoiceField(
        label=_("Level"), choices=[(name, level.title) for name, level in LEVELS.items()]
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["count"].initial = 3

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        track, _slash, category = self.cleaned_data["topic"].partition("/")
        choice, game, tasks = (track, category, self.cleaned_data["level"]), self.plugin.name, []
        besides = [exercises.example_id_of(task) for task in earlier if task.game == game]
        for _each in range(self.cleaned_data["count"]):
            deal = exercises.draw_for_class(assignment, choice, besides)
            besides.append(deal.settings.example.id)
            tasks.append(new_task(game, deal, [category or deal.settings.example.category]))
        return tasks
