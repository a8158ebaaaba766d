"""The form for an assignment's section. Its runs have a fixed list of numbers, so they end."""

import re
import unicodedata
from collections.abc import Sequence

from django import forms

from puzzlehall import chance
from puzzlehall.divisor.world import NUMBERS, Settings, T, factors_of
from puzzlehall.games.divisor.wording import level_titles
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school.assignments import new_task
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import excerpt
from puzzlehall.web.sections import SectionForm

_DRAWN, _MOST = 4, 12  # These count the numbers in a run.


class DivisorSectionForm(SectionForm):
    level = forms.TypedChoiceField(
        label=_("Starting level"),
        choices=lambda: [(n, f"{n} · {title}") for n, title in level_titles().items()],
        coerce=int,
        initial=3,
        help_text=_("This shows the factors and marks steering. Calm Factorise marks the maths."),
    )
    numbers = forms.CharField(
        label=_("Numbers to factorise"),
        help_text=_("Such as 12, 30, 45. Left empty, four are drawn."),
        required=False,
        max_length=100,
    )
    untimed = forms.BooleanField(label=_("No clock on each number"), required=False)
    slow = forms.BooleanField(label=_("Slower cubes"), required=False)
    folded = ("numbers", "untimed", "slow")

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        return [self._task() for _each in range(self.cleaned_data["count"])]

    def _task(self) -> Task:
        asked, seed = self.cleaned_data, chance.new_seed()
        prime = _largest_prime(asked["level"])
        fitting = {str(n): n for n in NUMBERS if max(factors_of(n)) <= prime}
        typed = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", asked["numbers"]))
        if unfit := next((each for each in typed if each not in fitting), None):
            message = _(
                "“{typed}” does not suit this level: use 2 to 99, with no prime over {prime}."
            )
            raise Refusal("numbers", message.format(prime=prime, typed=excerpt(unfit)))
        if len(typed) > _MOST:
            raise Refusal("numbers", _("A run has at most {most} numbers.").format(most=_MOST))
        numbers = tuple(map(int, typed)) or draw_numbers(asked["level"])
        settings = Settings(
            "journey", asked["level"], not asked["untimed"], numbers, "slow" * asked["slow"]
        )
        return new_task(self.plugin.name, Deal(settings, seed))


def draw_numbers(level: int) -> tuple[int, ...]:
    """Draws the numbers of a run that starts at this level, smallest first."""
    prime = _largest_prime(level)
    fitting = [n for n in NUMBERS if len(factors := factors_of(n)) > 1 and max(factors) <= prime]
    return tuple(sorted(chance.shuffled(fitting)[:_DRAWN]))


def _largest_prime(level: int) -> int:
    return int(T.levels[level - 1]["prime"])
