import io
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone

from puzzlehall import sheets
from puzzlehall.hall.models import Assignment, Pupil
from puzzlehall.hall.school import assignments, classes
from puzzlehall.hall.school.rosters import LARGEST_FILE, Roster, read_roster
from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.forms import Form, ModelForm


class ClassList(Form):
    pasted = forms.CharField(
        label=_("Paste the names"),
        help_text=_("One a line, or columns copied from a spreadsheet."),
        required=False,
        strip=False,  # Blank lines count in the rows' numbers.
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or upload the class list"),
        help_text=_("CSV, TSV or xlsx."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"data-limit": LARGEST_FILE}),
    )

    def roster(self) -> Roster:
        upload, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        try:
            roster = read_roster(
                sheets.read_sheets(upload or io.BytesIO(pasted.encode()), LARGEST_FILE)
            )
        except Refusal as refusal:
            raise Refusal("file" if upload else "pasted", refusal.message) from None
        if not roster.pupils and not roster.problems:
            raise Refusal("file" if upload else "pasted", str(_("There are no names in that.")))
        if upload and pasted.strip():
            roster.notes.append(str(_("The file is read, and not what was pasted.")))
        return roster


class PupilDetails(ModelForm):
    extra_percent = forms.TypedChoiceField(
        label=_("Time in tests"),
        help_text=_("It applies at once, to a test that is under way too."),
        choices=[
            ("", _("No limit")) if each is None else (each, f"+{each}%" if each else _("As set"))
            for each in classes.EXTRA_PERCENTS
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )

    class Meta:
        model = Pupil
        fields = ("real_name", "extra_percent")
        labels = {"real_name": _("Real name")}

    def save(self, commit: bool = True) -> Pupil:
        pupil: Pupil = self.instance
        classes.update_pupil(pupil, **self.cleaned_data)
        return pupil


class MinuteField(forms.DateTimeField):
    """An optional date and time, to the minute."""

    def __init__(self, label: Text, help_text: Text) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)

    def validate(self, value: datetime | None) -> None:
        if value and not 2000 <= value.year < 2200:
            raise forms.ValidationError(str(_("Check the year.")))


class Schedule(ModelForm):
    """The fields of an assignment that can still be edited once it is set."""

    minutes = forms.IntegerField(
        label=_("Time limit, in minutes"),
        help_text=_("Optional. It runs from each pupil's own start."),
        min_value=1,
        max_value=600,
        required=False,
    )
    opens_at = MinuteField(_("Opens"), _("Left empty, it opens at once."))
    closes_at = MinuteField(_("Closes"), _("Optional. It stops everyone, even with extra time."))

    class Meta:
        model = Assignment
        fields: tuple[str, ...] = ("title", "minutes", "opens_at", "closes_at")
        labels = {"title": _("Title")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True  # `changed_data` then compares with what was shown.
        for name in ("opens_at", "closes_at"):
            moment = self.initial[name] if self.instance.pk else None
            self.initial[name] = moment and moment.replace(second=0, microsecond=0)

    def clean_opens_at(self) -> datetime:
        return self.cleaned_data["opens_at"] or timezone.now()

    def save(self, commit: bool = True) -> Assignment:
        """Stores only the fields that were changed, since a colleague may have changed others."""
        assignment: Assignment = self.instance
        with assignments.editing(assignment):
            for name in self.changed_data:
                setattr(assignment, name, self.cleaned_data[name])
            assignments.save(assignment)
        return assignment


class NewAssignment(Schedule):
    """Fills in an unsaved assignment, which `assignments.create` then stores with its tasks."""

    class Meta(Schedule.Meta):
        fields = ("title", "is_test", "is_varied", "minutes", "opens_at", "closes_at")
        labels = {
            **Schedule.Meta.labels,
            "is_test": _("A test"),
            "is_varied": _("A variant for each pupil"),
        }
        help_texts = {
            "is_test": _("One attempt and no hints, with answers withheld until you release them."),
            "is_varied": _("Equally hard, but no use to a neighbour."),
        }
