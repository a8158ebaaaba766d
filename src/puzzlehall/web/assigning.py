"""What a game brings to classes: a form that sets its puzzles, and words for how they went."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from puzzlehall.hall.models import Assignment, Play
from puzzlehall.hall.school.assignments import MOST_TASKS, Puzzle
from puzzlehall.hall.school.results import Try
from puzzlehall.web.forms import Form


class Part(Form):
    """Some puzzles of one game, in the form for an assignment."""

    count = forms.IntegerField(label=_("Puzzles"), min_value=1, max_value=MOST_TASKS, initial=1)
    folded: Sequence[str] = ()  # the fields that few teachers need
    folded_title = _("More settings")
    assignment: Assignment | None = None  # the one that it deals for, which is not yet stored

    def puzzles(self, earlier: Sequence[Puzzle]) -> list[Puzzle]:
        """Deals them, to follow the earlier ones. Raises a Refusal."""
        raise NotImplementedError

    def keep_uploads(self) -> None:
        """Before the form is drawn again, since a browser cannot be handed a file back."""

    @property
    def is_unfolded(self) -> bool:
        return any(
            name in self.errors or (self.is_bound and name in self.changed_data)
            for name in self.folded
        )


class Assigning:
    """A game's room has one of these, and a template `record.html` that shows a play."""

    part: type[Part]
    mistakes_title: str

    def mark(self, latest: Try) -> str:
        """A few words for a play's cell in the results."""
        raise NotImplementedError

    def mistakes(self, tried: Try) -> Counter[str]:
        raise NotImplementedError

    def moves(self, play: Play) -> Iterator[tuple[int, str, str]]:
        """Each move's milliseconds, what was typed or done, and what came of it."""
        raise NotImplementedError

    def record(self, play: Play, view: Any) -> dict[str, Any]:
        """The context of `record.html`."""
        return {}
