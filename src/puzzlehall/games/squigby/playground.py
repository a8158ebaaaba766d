"""The playground's form, which reads a machine from a query and runs it in a worker."""

from typing import Literal, Self

from django import forms
from django.http import QueryDict

from puzzlehall import chance
from puzzlehall.games.squigby.jobs import Describe, Description, Download, Recipe
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.protocol import Refusal
from puzzlehall.workers import Pool

LONGEST = 4000  # Its link must fit in a request's line.
DEADLINE_SECONDS = 5

EXAMPLES = {
    "pattern": r"(?=.*\d)(?=.*[A-Z])[a-zA-Z\d]{6,10}",
    "slots": (
        "[opening]\nBr = 5\nGl = 3\nSn = 2\nThw = 1\n\n[middle]\nu = 6\noo = 3\na = 2\n\n[ending]\n"
        'mble = 4\nffin = 3\nrk = 1\n\n[number]\npattern = "(-[1-9][0-9]?)?"\n'
    ),
}

_OPTIONS = ("alphabet", "min_length", "max_length", "seed", "uniform")
_PATTERN_OPTIONS = ("dialect", "search", "other")
_DIALECTS = [("python", "Python"), ("ecmascript", "JavaScript, JSON Schema"), ("re2", "RE2, Go")]
_pool = Pool("puzzlehall.games.squigby.jobs", queue=8, nice=10)


class Playground(forms.Form):
    kind = forms.ChoiceField(
        choices=[("pattern", _("Pattern")), ("slots", _("Slots"))], required=False
    )
    pattern = forms.CharField(label=_("Pattern"), max_length=LONGEST, required=False, strip=False)
    slots = forms.CharField(label=_("Slots"), max_length=LONGEST, required=False, strip=False)
    other = forms.CharField(
        label=_("Compare with a second pattern"), max_length=LONGEST, required=False, strip=False
    )
    dialect = forms.ChoiceField(
        label=_("Dialect"),
        choices=_DIALECTS,
        required=False,
        widget=forms.Select({"translate": "no"}),
    )
    search = forms.BooleanField(label=_("Match anywhere in the text"), required=False)
    alphabet = forms.CharField(
        label=_("Alphabet"),
        max_length=500,
        required=False,
        strip=False,
        widget=forms.TextInput({"placeholder": "a-z0-9", "dir": "ltr"}),
    )
    min_length = forms.IntegerField(
        label=_("Shortest"), min_value=0, max_value=10**5, required=False
    )
    max_length = forms.IntegerField(
        label=_("Longest"), min_value=0, max_value=10**6, required=False
    )
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=chance.SEEDS, required=False)
    uniform = forms.BooleanField(label=_("All equally likely"), required=False)

    @classmethod
    def from_query(cls, query: QueryDict) -> Self:
        """Returns the form bound to a link's query, with examples for whatever that leaves out."""
        kind = "slots" if "slots" in query and "pattern" not in query else "pattern"
        given = {name: query[name] for name in query if name != "seed" or query[name]}
        defaults = {"kind": kind, "seed": chance.new_seed(10**6), **EXAMPLES}
        return cls(defaults | given, label_suffix="")

    @property
    def query(self) -> dict[str, object]:
        """The shortest query that describes the same machine and samples."""
        values = self.cleaned_data
        kind = values["kind"] or "pattern"
        names = _OPTIONS + (_PATTERN_OPTIONS if kind == "pattern" else ())
        given = {name: values[name] for name in names if values[name] not in ("", None)}
        return {kind: values[kind]} | {
            name: each for name, each in given.items() if each is not False
        }

    def describe(self) -> Description:
        """Returns the machine's description. Raises a Refusal for bad input or a failed worker."""
        return _pool.call(Describe(self._recipe()), seconds=DEADLINE_SECONDS)

    def download(self, what: Literal["samples", "script"]) -> str:
        """Returns a file's text, or raises a Refusal as `describe` does."""
        return _pool.call(Download(self._recipe(), what), seconds=DEADLINE_SECONDS)

    def _recipe(self) -> Recipe:
        if not self.is_valid():
            faults = (f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items())
            raise Refusal("form", " ".join(faults))
        values = self.cleaned_data
        kind: Literal["pattern", "slots"] = values["kind"] or "pattern"
        options = {name: values[name] for name in _OPTIONS + _PATTERN_OPTIONS}
        options["min_length"] = values["min_length"] or 0
        options["dialect"] = values["dialect"] or "python"
        options["other"] = values["other"].replace("\r\n", "\n")
        return Recipe(kind, values[kind].replace("\r\n", "\n"), **options)
