from datetime import date
from typing import Any
from urllib.parse import urlencode

from django import forms

from puzzlehall.i18n import Text, pgettext_lazy
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.forms import Form


def _day_field(label: Text) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class Period(Form):
    """The days on which the work that is shown opened. Either end may be left open."""

    first = _day_field(pgettext_lazy("date", "From"))
    last = _day_field(pgettext_lazy("date", "To"))

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", str(_("That is before the first day.")))

    @property
    def days(self) -> tuple[date | None, date | None]:
        """The first and the last day. One that has an error is None, and the page says why."""
        self.is_valid()
        return self.cleaned_data.get("first"), self.cleaned_data.get("last")

    @property
    def query(self) -> str:
        """The query string that passes these days on to another page."""
        days = {name: day for name, day in zip(self.fields, self.days, strict=True) if day}
        return f"?{urlencode(days)}" if days else ""


class OverrideForm(Form):
    percent = forms.IntegerField(
        label=_("Mark, in per cent"), min_value=0, max_value=100, required=False
    )
    is_excused = forms.BooleanField(
        label=_("Excuse them instead"),
        help_text=_("The work is then left out of their average."),
        required=False,
    )
    note = forms.CharField(
        label=_("Note"),
        help_text=_("The pupil can read it, and it is printed on their report."),
        max_length=300,
        required=False,
    )

    def clean(self) -> None:
        asked: dict[str, Any] = self.cleaned_data
        if asked["is_excused"]:
            asked["percent"] = None
        elif asked.get("percent", 0) is None:
            self.add_error("percent", str(_("Give a mark, or excuse them.")))
