"""The hooks that the two forms of Factorise share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from django.urls import reverse
from django.utils import timezone
from msgspec import convert

from puzzlehall import chance
from puzzlehall.divisor.factorise import levels, practice
from puzzlehall.divisor.factorise.answers import TOPICS, Details
from puzzlehall.divisor.factorise.questions import Numbers, Question
from puzzlehall.games.divisor.factorise import progress, wording
from puzzlehall.hall.models import Play, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.rooms import GameRoom, Reminder, TemplateContext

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

    def reminders(self, player: Player) -> Iterable[Reminder]:
        """The forms share one history, so only the one that was played last reminds of it."""
        if progress.latest_form(player) != self.name:
            return
        if due := len(practice.due_numbers(progress.history(player), timezone.now())):
            url = reverse(f"{self.name}:new")
            yield Reminder.of_reviews(self.title, due, url, {"practice": ""})

    def task_title(self, task: Task) -> str:
        return wording.title_of(self.settings_of(task))

    def question_of(self, task: Task) -> str:
        return "; ".join(map(wording.numbers_in, self._questions_of(task)))

    def topic_of(self, task: Task) -> str:
        return self.settings_of(task).kind

    def topic_title(self, topic: str) -> str:
        return str(TOPICS[topic])

    def preview_context(self, task: Task) -> TemplateContext:
        return {"solutions": list(map(wording.solution_of, self._questions_of(task)))}

    def count_variants(self, task: Task) -> int:
        """Returns how many rounds there can be that have no question in common."""
        settings = self.settings_of(task)
        pool = levels.pool_of(levels.level_of(settings))
        return 1 if settings.numbers else len(pool) // settings.size

    def draw_replacement(self, task: Task, others: Sequence[Task]) -> Deal[Settings]:
        return Deal(replace(self.settings_of(task), numbers=()), chance.new_seed())

    def mistakes(self, play: Play) -> Counter[str]:
        counts = Counter[str]()
        for answer in convert(play.details, Details).answers:
            counts[wording.solution_of(answer.question)] += answer.mistakes
        return +counts

    def _questions_of(self, task: Task) -> list[Question]:
        settings = self.settings_of(task)
        return [Question(settings.kind, each) for each in levels.deal(settings, task.seed)]


def next_context(settings: levels.Settings, figures: Mapping[str, int]) -> TemplateContext:
    """Returns what factorise/next.html needs at the end of a round."""
    may_advance = figures["stars"] and settings.level + 1 in levels.LEVELS
    return {
        "settings": settings,
        "stars": figures["stars"],
        "next_level": may_advance and settings.level + 1,
    }
