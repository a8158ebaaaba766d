"""The form that starts a game of Junior, and the form for an assignment's section."""

from collections.abc import Sequence
from typing import Any

from django import forms

from puzzlehall.algeble import wording
from puzzlehall.algeble.equations import Equations, read_equations
from puzzlehall.algeble.junior.settings import LENGTHS, SIGNS, JuniorSettings, operators_in
from puzzlehall.algeble.settings import RANGES
from puzzlehall.games.algeble import variants
from puzzlehall.games.algeble.junior.deals import listed_deal
from puzzlehall.games.algeble.list_forms import ListForm, ListSectionForm
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.protocol import Refusal

_LIMITS = ("rounds", "guesses")


class NewGame(ListForm):
    example = "34+25 = 59"

    length = forms.TypedChoiceField(
        label=_("Length"), choices=[(n, n) for n in LENGTHS], coerce=int, initial=LENGTHS[0]
    )
    operators = forms.MultipleChoiceField(
        choices=list(SIGNS.items()),
        initial=list(JuniorSettings.operators),
        error_messages={"required": _("Choose at least one of + − × ÷.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.add_list_fields()

    def clean_operators(self) -> str:
        try:
            return operators_in("".join(self.cleaned_data["operators"]))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    @property
    def settings(self) -> JuniorSettings:
        names = self.cleaned_data.keys() & {"length", "operators", *_LIMITS}
        return JuniorSettings(**{name: self.cleaned_data[name] for name in names})

    def read_list(self, text: str) -> Equations:
        return read_equations(text, junior=True)


class JuniorSectionForm(NewGame, ListSectionForm):
    operators = forms.CharField(  # type: ignore[assignment]
        label=_("Operators"), initial="+ -", max_length=20, help_text=_("Any of + - * /.")
    )
    folded = ("pasted", "file", *_LIMITS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in _LIMITS:
            self.fields[name] = forms.IntegerField(
                label=wording.SETTINGS[name].label,
                min_value=RANGES[name][0],
                max_value=RANGES[name][-1],
                initial=getattr(JuniorSettings, name),
            )

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        name, settings = self.plugin.name, self.settings
        if own := self.own_tasks(lambda secret: listed_deal(settings, [secret])):
            return own
        return variants.fresh_tasks(name, settings, self.cleaned_data["count"] or 1, earlier)
