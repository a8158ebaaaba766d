"""A course's predictions and blanks as the rounds of a live game."""

from collections.abc import Sequence
from functools import cached_property

from django.template.loader import render_to_string
from msgspec.structs import replace

from puzzlehall import chance
from puzzlehall.blanks import highlighting
from puzzlehall.blanks.course import dealing, finding, game, judging, running
from puzzlehall.blanks.course.game import GAME, Settings
from puzzlehall.blanks.course.lessons import course
from puzzlehall.blanks.examples import Result
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.blanks.wording import topic_title
from puzzlehall.games.learn import previews, setting
from puzzlehall.hall.live.rounds import Answer, Reveal, Tally
from puzzlehall.hall.models import Assignment, Task
from puzzlehall.i18n import Text, gettext_lazy
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json
from puzzlehall.web.live.rounds import Choice, Question, Typing
from puzzlehall.web.rooms import LiveOffer

_ROUNDS = 8


class ExerciseQuestion(Question):
    seconds = 40
    forfeit = ({"kind": "reveal"},)

    @cached_property
    def settings(self) -> Settings:
        return GAME.read_settings(self.task.settings)

    @cached_property
    def order(self) -> Sequence[int]:
        return GAME.read_puzzle(self.puzzle).order

    @cached_property
    def options(self) -> list[Result]:
        return running.options_of(self.settings.track, self.settings.exercise)

    @property
    def prompt(self) -> Text:
        if self.settings.exercise.kind == "blank":
            return _("What fills the blank?")
        return (
            _("What does it print?") if self.settings.track == "python" else _("What does it give?")
        )

    @property
    def choices(self) -> Sequence[Choice]:
        if self.settings.exercise.kind == "predict":
            options = list(map(highlighting.shown, self.options))
            return [
                Choice(str(place), render_to_string("blanks/result.html", {"result": options[at]}))
                for place, at in enumerate(self.order)
            ]
        banks = GAME.read_puzzle(self.puzzle).banks
        return list(map(Choice.of_code, banks[0])) if len(banks) == 1 < len(banks[0]) else []

    @property
    def typing(self) -> Typing | None:
        return None if self.choices else Typing.for_blanks(len(self.settings.exercise.answers))

    def read(self, sent: Sequence[str]) -> Answer:
        track, exercise = self.settings.track, self.settings.exercise
        if exercise.kind == "blank" and self.choices:
            return super().read(sent)
        return tuple(judging.tidied(track, exercise, sent, len(self.order)))

    def moves_for(self, answer: Answer) -> Sequence[Json]:
        return [{"kind": "answer", "answers": list(answer)}]

    def text_of(self, answer: Answer) -> str:
        return "" if self.settings.exercise.kind == "predict" else super().text_of(answer)

    def puzzle_html(self) -> str:
        return self._html(is_revealed=False)

    def solution_html(self, reveal: Reveal) -> str:
        return self._html(is_revealed=True)

    def right_choices(self, reveal: Reveal) -> set[str]:
        exercise = self.settings.exercise
        return {str(self.order.index(0))} if exercise.kind == "predict" else set(exercise.answers)

    def gave_html(self, wrong: Tally) -> str:
        if self.settings.exercise.kind == "predict":
            return ""
        move = wrong.move and GAME.read_move(wrong.move)
        result = highlighting.shown(move.gave if isinstance(move, game.Answer) else None)
        return render_to_string("blanks/live_gave.html", {"result": result})

    def _html(self, *, is_revealed: bool) -> str:
        preview = previews.preview_of(self.settings, Assignment(), self.task.seed)
        return render_to_string("learn/live.html", {"preview": preview, "is_revealed": is_revealed})


def tasks_for(settings: Settings) -> list[Task]:
    """Lines to put in order, and code to write, take too long for a round."""
    is_quick = settings.exercise.kind in ("blank", "predict")
    return [setting.task_with(replace(settings, tries=1))] if is_quick else []


def _levels() -> dict[str, Text]:
    return {
        f"{track}/{lesson.unit}": f"{TRACKS[track].title}, {topic_title(lesson.unit)}"
        for track in sorted(TRACKS)
        for lesson in course(track)
        if any(exercise.kind == "predict" for exercise in lesson.exercises)
    }


def _deal(_piece: Assignment, level: str) -> list[Task]:
    track, _slash, unit = level.partition("/")
    found = [
        each
        for each in finding.within(track)
        if each.lesson.unit == unit and each.exercise.kind == "predict"
    ]
    drawn = chance.shuffled(range(len(found)))[:_ROUNDS]
    return [task for at in sorted(drawn) for task in tasks_for(dealing.settings_for(*found[at]))]


OFFERS = (
    LiveOffer(
        "predict",
        "rounds",
        gettext_lazy("Predict the result"),
        gettext_lazy("Read a few lines of code, and say what they give. Up to eight rounds."),
        _levels,
        _deal,
    ),
)
