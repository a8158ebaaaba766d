"""LuckyDivisor in an assignment: a run over a set list of numbers, so that it has an end."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from django import forms

from puzzlehall import chance
from puzzlehall.divisor.progress import progress_of
from puzzlehall.divisor.world import LEVELS, NUMBERS, Settings, T, factors_of
from puzzlehall.hall.models import Play
from puzzlehall.hall.school.assignments import Puzzle
from puzzlehall.hall.school.results import Try
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import ngettext
from puzzlehall.protocol import Refusal
from puzzlehall.text import excerpt
from puzzlehall.web.assigning import Assigning, Part
from puzzlehall.web.divisor.wording import CARDS

_DRAWN, _MOST = 4, 12  # numbers in a run


class DivisorPart(Part):
    level = forms.TypedChoiceField(
        label=_("Starting level"),
        choices=[(n, f"{n}: {card['title']}") for n, card in zip(LEVELS, CARDS, strict=True)],
        coerce=int,
        initial=3,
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

    def puzzles(self, earlier: Sequence[Puzzle]) -> list[Puzzle]:
        return [self._puzzle() for _each in range(self.cleaned_data["count"])]

    def _puzzle(self) -> Puzzle:
        asked, seed = self.cleaned_data, chance.new_seed()
        prime = T.levels[asked["level"] - 1]["prime"]
        fitting = {str(n): n for n in NUMBERS if max(factors_of(n)) <= prime}
        typed = re.findall(r"[^\s,;]+", asked["numbers"])
        if unfit := next((each for each in typed if each not in fitting), None):
            message = _(
                "“{typed}” does not suit this level: use 2 to 99, with no prime over {prime}."
            )
            raise Refusal("numbers", message.format(prime=prime, typed=excerpt(unfit)))
        if len(typed) > _MOST:
            raise Refusal("numbers", _("A run has at most {most} numbers.").format(most=_MOST))
        composites = [n for n in fitting.values() if len(factors_of(n)) > 1]
        drawn = sorted(chance.Stream(chance.new_seed(), "numbers").sample(composites, _DRAWN))
        numbers = tuple(map(int, typed or drawn))
        settings = Settings(
            "journey", asked["level"], not asked["untimed"], numbers, "slow" * asked["slow"]
        )
        return Puzzle("divisor", ", ".join(map(str, numbers)), asdict(settings), seed)


class DivisorAssigning(Assigning):
    part = DivisorPart
    mistakes_title = _("Numbers with wrong cubes caught")

    def mark(self, latest: Try) -> str:
        count = latest.figures.get("plays", 0)
        return ngettext("{count} number", "{count} numbers", count).format(count=count)

    def mistakes(self, tried: Try) -> Counter[str]:
        mistakes = progress_of([(tried.figures, 0, False)]).mistakes
        return Counter({_as_product(number): each.total() for number, each in mistakes.items()})

    def moves(self, play: Play) -> Iterator[tuple[int, str, str]]:
        for made in play.moves:
            summary = made["move"]["summary"]
            score = _("score {score}").format(score=summary["score"])
            yield made["millis"], ", ".join(map(str, summary["solved"])), score


def _as_product(number: int) -> str:
    return f"{number} = {' × '.join(map(str, factors_of(number)))}"
