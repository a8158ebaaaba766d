"""The part of a form that takes a list of equations, pasted or uploaded."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms

from puzzlehall.algeble.equations import Equations
from puzzlehall.hall.models import Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school.assignments import MOST_TASKS, new_task
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy
from puzzlehall.protocol import Refusal
from puzzlehall.text import read_text, size
from puzzlehall.web.forms import Form
from puzzlehall.web.sections import SectionForm

LARGEST_LIST = 200_000

_POOL = 200  # A task keeps this many of the teacher's equations, for its variants.


class ListForm(Form):
    example: str  # This line shows how a list is written.

    def read_list(self, text: str) -> Equations:
        raise NotImplementedError

    def add_list_fields(self) -> None:
        self.fields["pasted"] = forms.CharField(
            label=_("Paste a list"),
            help_text=_("One expression a line, such as {example}.").format(example=self.example),
            required=False,
            strip=False,  # Blank lines count in the lines' numbers.
            widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocapitalize": "off"}),
        )
        self.fields["file"] = forms.FileField(
            label=_("Or upload one"),
            help_text=_("Text or CSV, up to {size}.").format(size=size(LARGEST_LIST)),
            required=False,
            allow_empty_file=True,
            widget=forms.FileInput({"data-limit": LARGEST_LIST}),
        )

    def own_text(self) -> str:
        """Returns the uploaded list, or else the pasted one. Raises a Refusal if it cannot."""
        text: str = self.cleaned_data.get("pasted", "")
        if upload := self.cleaned_data.get("file"):
            upload.seek(0)
            text = read_text(upload, LARGEST_LIST)
            # A file input cannot be refilled, so the upload is shown again as editable text.
            self.data = {**dict(self.data.items()), self.add_prefix("pasted"): text}
        elif len(text) > LARGEST_LIST:
            message = _("It is over the limit of {size}.")
            raise Refusal("too-large", message.format(size=size(LARGEST_LIST)))
        return text

    def own_secrets(self) -> list[str]:
        """Returns the list's secrets, or raises a Refusal that names its first faulty lines."""
        try:
            found = self.read_list(self.own_text())
        except Refusal as refusal:
            raise Refusal("file", refusal.message) from None
        if found.rejected:
            raise Refusal("pasted", " ".join(map(str, found.rejected[:5])))
        return found.accepted


class ListSectionForm(ListForm, SectionForm):
    """An assignment's section, whose secrets may be the teacher's own."""

    count = forms.IntegerField(
        label=gettext_lazy("Puzzles"),
        min_value=1,
        max_value=MOST_TASKS,
        required=False,
        widget=forms.NumberInput({"placeholder": 1}),
    )
    folded_title = gettext_lazy("Your own equations, and more settings")

    def add_list_fields(self) -> None:
        super().add_list_fields()
        advice = _("One a line, such as {example}. All are set, unless you ask for fewer puzzles.")
        self.fields["pasted"].label = _("Your own equations")
        self.fields["pasted"].help_text = advice.format(example=self.example)

    def keep_uploads(self) -> None:
        if self.is_bound:
            self.full_clean()
            with self.refusals_as_errors("file"):
                self.own_text()

    def own_tasks(self, deal_for: Callable[[str], Deal[Any]]) -> list[Task]:
        """Returns a task for each of the teacher's secrets that is to be set, if there are any."""
        own = self.own_secrets()
        count = self.cleaned_data["count"] or min(len(own), MOST_TASKS + 1)
        if own and len(own) < count:
            message = _("You ask for {count} puzzles, and your list has only {own}.")
            raise Refusal("count", message.format(count=count, own=len(own)))
        return [
            new_task(self.plugin.name, deal_for(secret), _as_long_as(secret, own)[:_POOL])
            for secret in own[:count]
        ]


def _as_long_as(secret: str, secrets: Sequence[str]) -> list[str]:
    return [each for each in secrets if len(each) == len(secret)]
