"""The forms for an assignment's section of Factorise."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from django import forms

from puzzlehall import chance
from puzzlehall.divisor.factorise.levels import LEAST_LIMIT, LEVELS, FallingSettings, Settings
from puzzlehall.divisor.factorise.questions import LARGEST, PRIMES, Numbers
from puzzlehall.games.divisor.factorise.wording import LEVEL_TITLES
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school.assignments import MOST_TASKS, new_task
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.i18n import pgettext
from puzzlehall.protocol import Refusal
from puzzlehall.text import excerpt
from puzzlehall.web.sections import SectionForm


class CalmSectionForm(SectionForm):
    count = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_TASKS, initial=1)
    level = forms.TypedChoiceField(
        label=_("Level"),
        choices=lambda: [(n, f"{n} · {title}") for n, title in LEVEL_TITLES.items()],
        coerce=int,
        initial=3,
    )
    numbers = forms.CharField(
        label=_("Your own numbers"),
        help_text=_(
            "Such as 12, 66, 360. For HCF or LCM, pairs such as 12 and 18, 20 and 30."
            " Left empty, five are drawn."
        ),
        required=False,
        max_length=200,
    )
    prime = forms.TypedChoiceField(
        label=_("Largest prime"),
        choices=[("", _("As in the level")), *((prime, str(prime)) for prime in PRIMES[1:])],
        coerce=int,
        required=False,
    )
    most = forms.IntegerField(
        label=_("Largest number"),
        help_text=_("From 30 to 500. Left empty, it is as in the level."),
        min_value=LEAST_LIMIT,
        max_value=LARGEST,
        required=False,
    )
    folded: Sequence[str] = ("numbers", "prime", "most")

    def tasks(self, assignment: Assignment, earlier: Sequence[Task]) -> list[Task]:
        deals = (
            Deal(self.settings(), chance.new_seed()) for _n in range(self.cleaned_data["count"])
        )
        return [new_task(self.plugin.name, deal) for deal in deals]

    def settings(self) -> Settings:
        asked = self.cleaned_data
        numbers = _numbers_in(
            asked["numbers"], 1 if LEVELS[asked["level"]].kind == "factors" else 2
        )
        return Settings(asked["level"], numbers, asked["prime"] or 0, asked["most"] or 0)


class FallingSectionForm(CalmSectionForm):
    untimed = forms.BooleanField(label=_("No clock"), required=False)
    slow = forms.BooleanField(label=_("Slower cubes"), required=False)
    folded = (*CalmSectionForm.folded, "untimed", "slow")

    def settings(self) -> FallingSettings:
        timed, pace = not self.cleaned_data["untimed"], "slow" * self.cleaned_data["slow"]
        return FallingSettings(**vars(super().settings()), timed=timed, pace=pace)


def _numbers_in(text: str, size: int) -> tuple[Numbers, ...]:
    """Reads a teacher's numbers, and groups them into questions of `size` numbers each."""
    # Translators: A teacher may type this between two numbers, as in "12 and 18".
    joiner = re.escape(pgettext("between numbers", "and"))
    parted = re.sub(rf"(?i)(?<![^\d\s,])({joiner}|and)(?![^\d\s])", " ", normalize("NFKC", text))
    words = re.findall(r"[^\s,;&()、]+", parted)
    if unfit := next((word for word in words if not word.isdecimal()), None):
        raise Refusal("numbers", _("“{typed}” is not a whole number.").format(typed=excerpt(unfit)))
    return tuple(tuple(map(int, words[at : at + size])) for at in range(0, len(words), size))
