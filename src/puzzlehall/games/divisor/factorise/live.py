"""LuckyDivisor's live games: rounds of one question each, and races."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import cached_property
from math import prod

from django.template.loader import render_to_string
from django.utils.html import format_html

from puzzlehall import chance
from puzzlehall.divisor.factorise import calm, levels, questions
from puzzlehall.divisor.factorise.answers import TOPICS
from puzzlehall.games.divisor.factorise import wording
from puzzlehall.hall.live.rounds import Answer, Reveal, Tally
from puzzlehall.hall.models import Assignment, Play, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school.assignments import new_task
from puzzlehall.i18n import Text, gettext_lazy
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json
from puzzlehall.web.live.rounds import Progress, Question, Race, Typing
from puzzlehall.web.rooms import LiveOffer, game_room

_QUESTIONS = 8
_PROMPTS = {
    "factors": gettext_lazy("Which primes multiply to make this?"),
    "hcf": gettext_lazy("What is the highest common factor?"),
    "lcm": gettext_lazy("What is the lowest common multiple?"),
}


class FactorQuestion(Question):
    @cached_property
    def settings(self) -> levels.Settings:
        settings: levels.Settings = self.rules.read_settings(self.task.settings)
        return settings

    @cached_property
    def question(self) -> questions.Question:
        return questions.Question(self.settings.kind, self.settings.numbers[0])

    @property
    def seconds(self) -> int:  # type: ignore[override]
        return 30 if max(self.question.numbers) <= 100 else 60

    @property
    def prompt(self) -> Text:
        return _PROMPTS[self.question.kind]

    @property
    def typing(self) -> Typing:
        if self.question.kind != "factors":
            return Typing([TOPICS[self.question.kind]], [*"1234567890"])
        # Fewer keys would tell which prime is the largest.
        return Typing([_("Its primes")], list(map(str, questions.PRIMES)), " × ")

    def read(self, sent: Sequence[str]) -> Answer:
        return tuple(map(str, calm.product_in(" ".join(sent), self.question)))

    def moves_for(self, answer: Answer) -> Sequence[Json]:
        return [{"product": " ".join(answer)}]

    def text_of(self, answer: Answer) -> str:
        return " × ".join(answer)

    def puzzle_html(self) -> str:
        return _large(wording.numbers_in(self.question), "giant")

    def solution_html(self, reveal: Reveal) -> str:
        return _large(wording.solution_of(self.question), "large")

    def gave_html(self, wrong: Tally) -> str:
        given, (kind, numbers) = prod(map(int, wrong.answer)), astuple(self.question)
        if kind == "factors":
            return _("That makes {product}.").format(product=given)
        divisions = [(each, given) if kind == "hcf" else (given, each) for each in numbers]
        faults = [
            wording.REMAINDER.format(number=number, prime=divisor, remainder=number % divisor)
            for number, divisor in divisions
            if number % divisor
        ]
        if kind == "hcf":
            return " ".join(faults) or _("That divides both, but so does a higher number.")
        return " ".join(faults) or _("Both divide that, but they divide a lower number too.")


class FactorRace(Race):
    seconds = 240
    prompt = gettext_lazy("Who will factorise them all first?")

    def progress_of(self, play: Play) -> Progress:
        done = play.figures.get("finished", play.figures.get("plays", 0))
        size = len(self.task.settings["numbers"]) or levels.DEALT
        summary = play.moves[-1]["move"].get("summary", {}) if play.moves else {}
        words = _("score {score}").format(score=summary.get("score", play.score))
        return Progress(words, [["right"] * done + ["absent"] * (size - done)])

    def solution_html(self, reveal: Reveal) -> str:
        context = game_room(self.task.game).preview_context(self.task)
        return render_to_string("divisor/preview.html", dict(context))


def one_for_each_question(settings: levels.Settings, seed: int) -> list[Task]:
    return [_task_for(settings.level, numbers) for numbers in levels.deal(settings, seed)]


def _task_for(level: int, numbers: questions.Numbers) -> Task:
    return new_task("calm", Deal(levels.Settings(level, (numbers,)), chance.new_seed()))


def _large(text: str, size: str) -> str:
    return format_html('<p class="{}">{}</p>', size, text)


def _levels() -> dict[str, Text]:
    """The third comes first, since the first two are too easy for most rooms."""
    return {str(level): wording.LEVEL_TITLES[level] for level in (3, *levels.LEVELS)}


def _deal_questions(_piece: Assignment, level: str) -> list[Task]:
    drawn = chance.shuffled(levels.pool_of(levels.LEVELS[int(level)]))[:_QUESTIONS]
    return [_task_for(int(level), each) for each in sorted(drawn, key=max)]


CALM = (
    LiveOffer(
        "factors",
        "rounds",
        gettext_lazy("Factors"),
        gettext_lazy("Prime factors, HCF or LCM. Eight rounds."),
        _levels,
        _deal_questions,
    ),
    LiveOffer(
        "calm",
        "race",
        gettext_lazy("Calm Factorise"),
        gettext_lazy("Tap the primes of the same five numbers. Nothing falls."),
        _levels,
        lambda _piece, level: [
            new_task("calm", Deal(levels.Settings(int(level)), chance.new_seed()))
        ],
    ),
)
FALLING = (
    LiveOffer(
        "falling",
        "race",
        "LuckyDivisor",
        gettext_lazy("Catch the primes of the same five numbers, as the same cubes fall."),
        _levels,
        lambda _piece, level: [
            new_task("factorise", Deal(levels.FallingSettings(int(level)), chance.new_seed()))
        ],
    ),
)
