import io
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from puzzlehall import sheets
from puzzlehall.hall import names
from puzzlehall.hall.models import Assignment, Pupil
from puzzlehall.hall.school.classes import EXTRA_PERCENTS
from puzzlehall.hall.school.rosters import LARGEST_FILE, Roster, read_roster
from puzzlehall.protocol import Refusal
from puzzlehall.web.forms import Form


class ClassList(Form):
    pasted = forms.CharField(
        label=_("Paste the names"),
        help_text=_("One a line, or columns copied from a spreadsheet."),
        required=False,
        strip=False,  # blank lines count in the rows' numbers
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


class PupilDetails(Form):
    real_name = forms.CharField(label=_("Real name"), max_length=names.LONGEST_LABEL)
    extra_percent = forms.TypedChoiceField(
        label=_("Time in tests"),
        help_text=_("It applies at once, to a test that is under way too."),
        choices=[
            ("", _("No limit")) if each is None else (each, f"+{each}%" if each else _("As set"))
            for each in EXTRA_PERCENTS
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, request: HttpRequest, pupil: Pupil) -> None:
        super().__init__(request, initial={name: getattr(pupil, name) for name in self.base_fields})


def _moment(label: Any, advice: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=advice, required=False, widget=widget)


class Schedule(Form):
    """What can still be changed once an assignment is set."""

    title = forms.CharField(label=_("Title"), max_length=names.LONGEST_LABEL)
    minutes = forms.IntegerField(
        label=_("Time limit, in minutes"),
        help_text=_("Optional. It runs from each pupil's own start."),
        min_value=1,
        max_value=600,
        required=False,
    )
    opens_at = _moment(_("Opens"), _("Left empty, it opens at once."))
    closes_at = _moment(_("Closes"), _("Optional. It stops everyone, even with extra time."))

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> None:
        for name in ("opens_at", "closes_at"):
            if (moment := self.cleaned_data.get(name)) and not 2000 <= moment.year < 2200:
                self.add_error(name, _("Check the year."))

    def fill(self, assignment: Assignment) -> None:
        """Only with what was changed, since a colleague may have closed it meanwhile."""
        for name in self.changed_data if assignment.pk else self.cleaned_data:
            setattr(assignment, name, self.cleaned_data[name])
        assignment.opens_at = assignment.opens_at or timezone.now()


class NewAssignment(Schedule):
    is_test = forms.BooleanField(
        label=_("A test"),
        help_text=_("One attempt and no hints, with answers withheld until you release them."),
        required=False,
    )
    is_varied = forms.BooleanField(
        label=_("A variant for each pupil"),
        help_text=_("Equally hard, but no use to a neighbour."),
        required=False,
    )
    field_order = ("title", "is_test", "is_varied")
