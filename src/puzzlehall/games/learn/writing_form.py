"""The form in which a teacher writes an exercise. It only reads: `authoring` finds the faults."""

from typing import Any

from django import forms

from puzzlehall.blanks.course.game import Settings
from puzzlehall.blanks.course.lessons import Exercise
from puzzlehall.blanks.course.writing import MOST_CASES, MOST_OPTIONS
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.blanks.wording import topic_title
from puzzlehall.i18n import Text, pgettext_lazy
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.forms import Form

_OPTIONS, _CASES = range(1, MOST_OPTIONS + 1), range(1, MOST_CASES + 1)
_AS_TYPED = {
    "autocomplete": "off",
    "autocapitalize": "none",
    "autocorrect": "off",
    "spellcheck": "false",
}


def _prose(label: Text, help_text: Text = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 2, "class": "prose", "dir": "auto"})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def _code(label: Text, help_text: Text = "", **attributes: object) -> forms.CharField:
    widget = forms.Textarea({"rows": 2, "wrap": "off", **_AS_TYPED, **attributes})
    return forms.CharField(
        label=label, help_text=help_text, required=False, strip=False, widget=widget
    )


class WritingForm(Form):
    track = forms.ChoiceField(
        label=pgettext_lazy("programming", "Language"),
        choices=[(name, TRACKS[name].title) for name in sorted(TRACKS)],
    )
    kind = forms.ChoiceField(
        label=_("What pupils do"),
        choices=[
            ("blank", _("Fill in the blanks")),
            ("predict", _("Predict the result")),
            ("order", _("Put the lines in order")),
            ("write", _("Write the code (Python)")),
        ],
    )
    caption = _prose(_("Question"), _("Say what the code should do. `Backticks` mark code."))
    code = _code(_("The right code"), rows=6, **{"class": "code"})
    choices = _code(
        _("Wrong choices (optional)"),
        _("One on each line. Pupils then tap a choice instead of typing, except in a test."),
    )
    starter = _code(_("Code that pupils start from (optional)"))
    hint = _prose(_("Hint"), _("Pupils may ask for it, except in a test."))
    why = _prose(_("Explanation"), _("Pupils read it with the answer."))
    topic = forms.CharField(
        label=_("Topic"),
        help_text=_("The gradebook adds up the marks of each topic."),
        required=False,
        widget=forms.TextInput({"list": "topics", "dir": "auto"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for n in _OPTIONS:
            self.fields[f"wrong_{n}"] = _code(_("Wrong result {number}").format(number=n))
        for n in _CASES:
            self.fields[f"before_{n}"] = _code(_("Case {number}: runs first").format(number=n))
            self.fields[f"after_{n}"] = _code(_("Case {number}: runs after").format(number=n))

    def option_fields(self) -> list[forms.BoundField]:
        return [self[f"wrong_{n}"] for n in _OPTIONS]

    def case_fields(self) -> list[forms.BoundField]:
        return [self[f"{when}_{n}"] for n in _CASES for when in ("before", "after")]

    def exercise(self) -> Exercise:
        typed = self.cleaned_data
        options = [typed[f"wrong_{n}"] for n in _OPTIONS]
        return Exercise(
            **{name: typed[name] for name in ("caption", "code", "kind", "why", "hint", "starter")},
            wrong=tuple(typed["choices"].splitlines() if typed["kind"] == "blank" else options),
            before=tuple(typed[f"before_{n}"] for n in _CASES),
            after=tuple(typed[f"after_{n}"] for n in _CASES),
        )


def fields_of(settings: Settings) -> dict[str, str]:
    """Returns what a teacher would type for a stored exercise."""
    exercise = settings.exercise
    fields = {"track": settings.track, "topic": topic_title(settings.topic)}
    for name in ("caption", "code", "kind", "why", "hint", "starter"):
        fields[name] = getattr(exercise, name)
    if exercise.kind == "blank":
        return fields | {"choices": "\n".join(exercise.wrong)}
    for name in ("wrong", "before", "after"):
        fields |= {f"{name}_{n}": text for n, text in enumerate(getattr(exercise, name), start=1)}
    return fields
