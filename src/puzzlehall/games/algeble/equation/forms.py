"""The form that starts a game of Equation, and the form for an assignment's section."""

from collections.abc import Sequence

from django import forms

from puzzlehall.algeble import wording
from puzzlehall.algeble.equation.settings import LENGTHS, MODES, EquationSettings
from puzzlehall.games.algeble import variants
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.forms import Form
from puzzlehall.web.sections import SectionForm


class NewGame(Form):
    length = forms.TypedChoiceField(
        label=_("Length"), choices=[(n, n) for n in LENGTHS], coerce=int, initial=6
    )
    mode = forms.ChoiceField(label=_("Kind of game"), choices=MODES, initial="classic")
    commuting = forms.BooleanField(
        label=wording.COMMUTING.label,
        help_text=wording.COMMUTING.explanation,
        required=False,
        initial=True,
    )

    @property
    def settings(self) -> EquationSettings:
        return EquationSettings(**{name: self.cleaned_data[name] for name in NewGame.base_fields})


class EquationSectionForm(NewGame, SectionForm):
    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        count = self.cleaned_data["count"]
        return variants.fresh_tasks(self.plugin.name, self.settings, count, earlier)
