"""A visitor's machine, as a link describes it, and the worker that answers for it."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from puzzlehall import chance
from puzzlehall.protocol import Json
from puzzlehall.workers import Pool

LONGEST = 4000  # so that the link fits in a request's line
DEADLINE_SECONDS = 5

EXAMPLES = {
    "pattern": r"(?=.*\d)(?=.*[A-Z])[a-zA-Z\d]{6,10}",
    "slots": (
        "[opening]\nBr = 5\nGl = 3\nSn = 2\nThw = 1\n\n[middle]\nu = 6\noo = 3\na = 2\n\n[ending]\n"
        'mble = 4\nffin = 3\nrk = 1\n\n[number]\npattern = "(-[1-9][0-9]?)?"\n'
    ),
}

_pool = Pool("puzzlehall.web.squigby.jobs", queue=8, nice=10)


class Playground(forms.Form):
    kind = forms.ChoiceField(
        choices=[("pattern", _("Pattern")), ("slots", _("Slots"))], required=False
    )
    pattern = forms.CharField(label=_("Pattern"), max_length=LONGEST, required=False, strip=False)
    slots = forms.CharField(label=_("Slots"), max_length=LONGEST, required=False, strip=False)
    alphabet = forms.CharField(label=_("Alphabet"), max_length=500, required=False, strip=False)
    max_length = forms.IntegerField(
        label=_("Longest"), min_value=0, max_value=10**6, required=False
    )
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=chance.SEEDS, required=False)
    uniform = forms.BooleanField(label=_("All equally likely"), required=False)

    def __init__(self, query: QueryDict) -> None:
        kind = "slots" if "slots" in query and "pattern" not in query else "pattern"
        given = {name: query[name] for name in query if name != "seed" or query[name]}
        defaults = {"kind": kind, "seed": chance.new_seed(10**6), **EXAMPLES}
        super().__init__(defaults | given, label_suffix="")

    @property
    def problem(self) -> str:
        return " ".join(f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items())

    @property
    def query(self) -> dict[str, Any]:
        """The shortest that says the same."""
        values = self.cleaned_data
        kind = values["kind"] or "pattern"
        options = {name: values[name] for name in ("alphabet", "max_length", "seed", "uniform")}
        given = {
            name: value
            for name, value in options.items()
            if str(value) not in ("", "None", "False")
        }
        return {kind: values[kind], **given}

    def answer(self, want: str) -> Json:
        """Raises a Refusal if the worker is busy, or has to stop the job."""
        if not self.is_valid():
            return {"problem": self.problem}
        kind = self.cleaned_data["kind"] or "pattern"
        source = self.cleaned_data[kind].replace("\r\n", "\n")
        job = {**self.cleaned_data, "want": want, "kind": kind, "source": source}
        answer: Json = _pool.run(job, seconds=DEADLINE_SECONDS)
        return answer
