"""The hooks that the two forms of Factorise share."""

from collections import Counter
from collections.abc import Mapping
from typing import Generic, TypeVar

from msgspec import convert

from puzzlehall.divisor.factorise import levels
from puzzlehall.divisor.factorise.answers import Details
from puzzlehall.divisor.factorise.questions import Numbers
from puzzlehall.games.divisor.factorise import wording
from puzzlehall.hall.models import Play, Task
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.rooms import GameRoom, TemplateContext

Settings = TypeVar("Settings", bound=levels.Settings)
View = TypeVar("View")


class FactoriseRoom(GameRoom[Settings, View], Generic[Settings, View]):
    accent = "amber"
    has_card = is_in_masthead = False  # LuckyDivisor's card and lobby lead here.
    unranked_note = _("Practice is unranked.")
    mistakes_title = _("Questions with wrong primes")

    def settings_for(
        self, level: int, numbers: tuple[Numbers, ...], asked: Mapping[str, object]
    ) -> Settings:
        """Returns the settings of a free round. `asked` has the fields of the lobby's form."""
        raise NotImplementedError

    def task_title(self, task: Task) -> str:
        settings = self.settings_of(task)
        if settings.kind == "factors" and settings.numbers:
            return ", ".join(str(number) for (number,) in settings.numbers)
        return wording.title_of(settings)

    def mistakes(self, play: Play) -> Counter[str]:
        counts = Counter[str]()
        for answer in convert(play.details, Details).answers:
            counts[wording.solution_of(answer.question)] += answer.mistakes
        return +counts


def next_context(settings: levels.Settings, figures: Mapping[str, int]) -> TemplateContext:
    """Returns what factorise/next.html needs at the end of a round."""
    may_advance = figures["stars"] and settings.level + 1 in levels.LEVELS
    return {
        "settings": settings,
        "stars": figures["stars"],
        "next_level": may_advance and settings.level + 1,
    }
