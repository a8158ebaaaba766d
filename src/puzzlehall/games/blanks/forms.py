"""The forms with which a teacher has exercises dealt, or searches for them."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from puzzlehall.blanks.catalog import BASICS
from puzzlehall.blanks.game import LEVELS
from puzzlehall.blanks.wording import topic_title
from puzzlehall.games.blanks import catalog_store, set_work
from puzzlehall.games.blanks.subjects import SUBJECTS, Subject
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.forms import Form
from puzzlehall.web.sections import SectionForm

_LEVELS = [(name, level.title) for name, level in LEVELS.items()]


def _topics() -> list[tuple[str, list[tuple[str, str]]]]:
    return [(subject.title, _topics_on(subject)) for subject in SUBJECTS.values()]


def _topics_on(subject: Subject) -> list[tuple[str, str]]:
    categories = subject.own(catalog_store.catalog().counts(subject.track))
    prefix = "" if subject.is_numpy else f"{subject.title}: "
    return [
        (f"{subject.track}/{subject.everything}", f"{subject.title}: {_('anything')}"),
        *((f"{subject.track}/{each}", prefix + topic_title(each)) for each in categories),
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
    level = forms.ChoiceField(label=_("Level"), choices=_LEVELS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["count"].initial = 3

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        track, _slash, category = self.cleaned_data["topic"].partition("/")
        choice = set_work.Choice(track, category, self.cleaned_data["level"])
        return set_work.deal(assignment, [choice] * self.cleaned_data["count"], earlier)


class SearchForm(Form):
    """The picker's filters, within one subject. One that has an error is left out of the search."""

    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=200,
        widget=forms.SearchInput(
            {"placeholder": _("A function, words or code"), "autocapitalize": "none"}
        ),
    )
    topic = forms.ChoiceField(label=_("Topic"), required=False)
    level = forms.ChoiceField(label=_("Level"), choices=_LEVELS, required=False)

    def __init__(self, asked: QueryDict) -> None:
        super().__init__(asked)
        self.subject = SUBJECTS.get(asked.get("track", ""), SUBJECTS["python"])
        categories = self.subject.own(catalog_store.catalog().counts(self.subject.track))
        topic = self.fields["topic"]
        assert isinstance(topic, forms.ChoiceField)
        topic.choices = [("", _("All topics")), *((each, topic_title(each)) for each in categories)]
        self.full_clean()

    @property
    def query(self) -> str:
        return str(self.cleaned_data.get("q", ""))

    @property
    def choice(self) -> set_work.Choice:
        category = self.cleaned_data.get("topic") or self.subject.everything
        level = self.cleaned_data.get("level") or "easy"
        return set_work.Choice(self.subject.track, category, level)
