"""The formset of an assignment's sections."""

import re
from functools import cached_property
from typing import Any

from django.forms import BaseFormSet
from django.forms.formsets import ManagementForm
from django.forms.renderers import get_default_renderer
from django.http import QueryDict

from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.school.assignments import MOST_TASKS
from puzzlehall.web.rooms import game_room, game_rooms
from puzzlehall.web.sections import SectionForm


class SectionFormSet(BaseFormSet):  # type: ignore[type-arg]
    """A formset in which each form has the class of its own game.

    A form's prefix is its game's name and a number. The page sends the prefixes, in order, as
    "part", and its buttons send one as "remove" or "raise", or a game's name as "add".
    """

    extra = min_num = 0
    max_num = absolute_max = MOST_TASKS + 1  # One more is shown, and setting it is refused.
    can_order = can_delete = validate_min = validate_max = False
    renderer = get_default_renderer()
    data: QueryDict

    def form(self, *, prefix: str, **kwargs: Any) -> SectionForm:  # type: ignore[override]
        room = game_room(prefix.rpartition("_")[0])
        form = room.section_form(prefix=prefix, plugin=room, **kwargs)
        form.keep_uploads()
        return form

    @cached_property
    def management_form(self) -> ManagementForm:
        count = len(self._prefixes)
        form = ManagementForm({"TOTAL_FORMS": count, "INITIAL_FORMS": count})
        form.full_clean()
        return form

    def total_form_count(self) -> int:
        return len(self._prefixes)

    def add_prefix(self, index: int | str) -> str:
        return self._prefixes[int(index)]

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        is_new = self.add_prefix(index or 0) not in self._sent_prefixes
        unbound = {"data": None, "files": None} if is_new else {}
        return {"use_required_attribute": True, "empty_permitted": False, **unbound}

    def tasks(self, assignment: Assignment) -> list[Task] | None:
        """Returns all the sections' tasks, or None after adding a Refusal to a section's errors."""
        tasks: list[Task] = []
        for form in self:
            with form.refusals_as_errors():
                tasks += form.tasks(assignment, tasks)
        return None if any(form.errors for form in self) else tasks

    @cached_property
    def _sent_prefixes(self) -> list[str]:
        sent = dict.fromkeys(self.data.getlist("part") if self.data else ())
        pattern = re.compile(rf"({'|'.join(game_rooms())})_[0-9]{{1,4}}")
        return list(filter(pattern.fullmatch, sent))[:MOST_TASKS]

    @cached_property
    def _prefixes(self) -> list[str]:
        if not self.data:
            return [f"{next(iter(game_rooms()))}_0"]
        prefixes = [each for each in self._sent_prefixes if each != self.data.get("remove")]
        if (game := self.data.get("add")) in game_rooms():
            last = max((int(each.rpartition("_")[2]) for each in self._sent_prefixes), default=0)
            prefixes.append(f"{game}_{last + 1}")
        if (raised := self.data.get("raise", "")) in prefixes[1:]:
            prefixes.insert(prefixes.index(raised) - 1, prefixes.pop(prefixes.index(raised)))
        return prefixes
