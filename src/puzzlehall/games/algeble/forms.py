"""The forms that start a game, and the form for an assignment's section."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django import forms

from puzzlehall import chance
from puzzlehall.algeble import wording
from puzzlehall.algeble.equations import Equations, read_equations
from puzzlehall.algeble.gameseed import SEEDS
from puzzlehall.algeble.puzzles import from_list
from puzzlehall.algeble.settings import MODES, RANGES, Settings
from puzzlehall.games.algeble.equation_lists import filled_slots, slot_file
from puzzlehall.hall.models import Assignment, Task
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


class NewGame(Form):
    mode = forms.ChoiceField(choices=[(mode, mode) for mode in MODES])
    length = forms.TypedChoiceField(choices=[(each, each) for each in RANGES["length"]], coerce=int)


class CustomGame(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, explanation) in wording.SETTINGS.items():
            words: dict[str, Any] = {"label": label, "help_text": explanation}
            if name != "listed":
                words["initial"] = getattr(Settings(), name)
            if allowed := RANGES.get(name):
                words["label"] = f"{label} ({allowed[0]}–{allowed[-1]})"
                field = forms.IntegerField(min_value=allowed[0], max_value=allowed[-1], **words)
                self.fields[name] = field
            elif name == "listed":
                self._add_list_fields(words)
            else:
                self.fields[name] = forms.BooleanField(required=False, **words)

    @staticmethod
    def initial_for(settings: Settings) -> dict[str, object]:
        return asdict(settings) | {"source": "own" if settings.listed else ""}

    def _add_list_fields(self, words: dict[str, Any]) -> None:
        sources = [("", _("The generator")), ("own", _("A list that I paste or upload"))]
        sources += [(str(n), _("The hall's list {n}").format(n=n)) for n in filled_slots()]
        self.fields["source"] = forms.ChoiceField(choices=sources, required=False, **words)
        self.fields["pasted"] = forms.CharField(
            label=_("Paste a list"),
            help_text=_("One expression a line, such as 3+807-45 = 765."),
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

    @property
    def settings(self) -> Settings:
        names = set(wording.SETTINGS) - {"listed"}
        return Settings(**{name: self.cleaned_data[name] for name in names})

    def equations(self, source: str) -> Equations:
        """Reads the form's "own" list, or the one in a slot. Raises a Refusal if it cannot."""
        text = self.text_of_list(source)
        return read_equations(text, allow_redundancy=self.settings.redundant_secret)

    def text_of_list(self, source: str) -> str:
        text: str = self.cleaned_data.get("pasted", "")
        if source != "own":
            text = _text_of_slot(int(source))
        elif upload := self.cleaned_data.get("file"):
            upload.seek(0)
            text = read_text(upload, LARGEST_LIST)
            # A file input cannot be refilled, so the upload is shown again as editable text.
            self.data = {**dict(self.data.items()), self.add_prefix("pasted"): text}
        elif len(text) > LARGEST_LIST:
            message = _("It is over the limit of {size}.")
            raise Refusal("too-large", message.format(size=size(LARGEST_LIST)))
        return text


class AlgebleSectionForm(CustomGame, SectionForm):
    count = forms.IntegerField(
        label=gettext_lazy("Puzzles"),
        min_value=1,
        max_value=MOST_TASKS,
        required=False,
        widget=forms.NumberInput({"placeholder": 1}),
    )
    folded = ("pasted", "file", *(name for name in wording.SETTINGS if name not in RANGES))
    folded_title = gettext_lazy("Your own equations, and more settings")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["source"]  # Pupils can play the hall's own lists, so those are no secret.
        for name in RANGES:
            self.fields[name].help_text = ""
        self.fields["pasted"].label = _("Your own equations")
        self.fields["pasted"].help_text = _(
            "One a line, such as 3+807-45 = 765. All are set, unless you ask for fewer puzzles."
        )

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        own = self._own_secrets()
        count = self.cleaned_data["count"] or min(len(own), MOST_TASKS + 1) or 1
        if not own:
            seeds = (chance.new_seed(SEEDS) for _each in range(count))
            return [new_task(self.plugin.name, Deal(self.settings, seed)) for seed in seeds]
        if len(own) < count:
            message = _("You ask for {count} puzzles, and your list has only {own}.")
            raise Refusal("count", message.format(count=count, own=len(own)))
        return [self._task_for(secret, own) for secret in own[:count]]

    def keep_uploads(self) -> None:
        if self.is_bound:
            self.full_clean()
            with self.refusals_as_errors("file"):
                self.text_of_list("own")

    def _task_for(self, secret: str, own: Sequence[str]) -> Task:
        settings = replace(self.settings, length=len(secret))
        deal = Deal(*from_list(settings, [secret], chance.new_seed()))
        pool = [each for each in own if len(each) == len(secret)]
        return new_task(self.plugin.name, deal, pool[:_POOL])

    def _own_secrets(self) -> list[str]:
        try:
            found = self.equations("own")
        except Refusal as refusal:
            raise Refusal("file", refusal.message) from None
        if found.rejected:
            raise Refusal("pasted", " ".join(map(str, found.rejected[:5])))
        return found.accepted


def _text_of_slot(slot: int) -> str:
    try:
        with slot_file(slot).open("rb") as file:
            return read_text(file, LARGEST_LIST)
    except OSError as error:
        raise Refusal("file", f"{error.strerror}.") from None
