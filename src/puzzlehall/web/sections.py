"""The form for one section of an assignment, which has some puzzles of one game."""

from collections.abc import Sequence
from typing import Any

from django import forms

from puzzlehall import chance
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.plugins import Deal, GamePlugin
from puzzlehall.hall.school.assignments import MOST_TASKS, new_task
from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.forms import Form


class SectionForm(Form):
    """Deals puzzles with the game's default settings. A game's subclass offers choices."""

    count = forms.IntegerField(label=_("Puzzles"), min_value=1, max_value=MOST_TASKS, initial=1)
    folded: Sequence[str] = ()  # Few teachers need these fields, so they start out hidden.
    folded_title: Text = _("More settings")

    def __init__(self, *args: Any, plugin: GamePlugin[Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.plugin = plugin

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        """Deals the section's tasks, or raises a Refusal. The assignment is not yet stored."""
        plugin = self.plugin
        seeds = (chance.new_seed(plugin.rules().seeds) for _n in range(self.cleaned_data["count"]))
        return [new_task(plugin.name, Deal(plugin.default_settings, seed)) for seed in seeds]

    def keep_uploads(self) -> None:
        """Turns uploads into text in `self.data`, since a browser cannot be handed a file back."""

    @property
    def is_unfolded(self) -> bool:
        return any(
            name in self.errors or (self.is_bound and name in self.changed_data)
            for name in self.folded
        )
