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
from puzzlehall.games.algeble.list_forms import LARGEST_LIST, ListForm, ListSectionForm
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school.assignments import new_task
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import read_text
from puzzlehall.web.forms import Form


class NewGame(Form):
    mode = forms.ChoiceField(choices=[(mode, mode) for mode in MODES])
    length = forms.TypedChoiceField(choices=[(each, each) for each in RANGES["length"]], coerce=int)


class CustomGame(ListForm):
    example = "3+807-45 = 765"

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
                self._add_source_fields(words)
            else:
                self.fields[name] = forms.BooleanField(required=False, **words)

    @staticmethod
    def initial_for(settings: Settings) -> dict[str, object]:
        return asdict(settings) | {"source": "own" if settings.listed else ""}

    def _add_source_fields(self, words: dict[str, Any]) -> None:
        sources = [("", _("The generator")), ("own", _("A list that I paste or upload"))]
        sources += [(str(n), _("The hall's list {n}").format(n=n)) for n in filled_slots()]
        self.fields["source"] = forms.ChoiceField(choices=sources, required=False, **words)
        self.add_list_fields()

    @property
    def settings(self) -> Settings:
        names = set(wording.SETTINGS) - {"listed"}
        return Settings(**{name: self.cleaned_data[name] for name in names})

    def read_list(self, text: str) -> Equations:
        return read_equations(text, allow_redundancy=self.settings.redundant_secret)

    def equations(self, source: str) -> Equations:
        """Reads the form's "own" list, or the one in a slot. Raises a Refusal if it cannot."""
        return self.read_list(self.own_text() if source == "own" else _text_of_slot(int(source)))


class AlgebleSectionForm(CustomGame, ListSectionForm):
    folded = ("pasted", "file", *(name for name in wording.SETTINGS if name not in RANGES))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["source"]  # Pupils can play the hall's own lists, so those are no secret.
        for name in RANGES:
            self.fields[name].help_text = ""

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        if own := self.own_tasks(self._deal_for):
            return own
        seeds = (chance.new_seed(SEEDS) for _each in range(self.cleaned_data["count"] or 1))
        return [new_task(self.plugin.name, Deal(self.settings, seed)) for seed in seeds]

    def _deal_for(self, secret: str) -> Deal[Settings]:
        settings = replace(self.settings, length=len(secret))
        return Deal(*from_list(settings, [secret], chance.new_seed()))


def _text_of_slot(slot: int) -> str:
    try:
        with slot_file(slot).open("rb") as file:
            return read_text(file, LARGEST_LIST)
    except OSError as error:
        raise Refusal("file", f"{error.strerror}.") from None
