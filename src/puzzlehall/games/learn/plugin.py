"""The courses' hooks into the hall."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from django.urls import reverse

from puzzlehall import chance
from puzzlehall.blanks import wording
from puzzlehall.blanks.course import dealing, judging, running
from puzzlehall.blanks.course.game import GAME, RULES, Answer, Settings, View
from puzzlehall.blanks.course.lessons import course, find_lesson
from puzzlehall.blanks.course.translating import translation_of
from puzzlehall.blanks.game import Hint
from puzzlehall.blanks.tracks import TRACKS, WOXI
from puzzlehall.games.learn import authoring, display, learners, live, previews, setting
from puzzlehall.games.learn.forms import LessonSectionForm
from puzzlehall.games.learn.ready import READY_WORK
from puzzlehall.games.learn.reminders import reminders_for
from puzzlehall.games.learn.views.play import solution_context
from puzzlehall.hall.checks import expect
from puzzlehall.hall.live.rounds import Round
from puzzlehall.hall.models import Play, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school.assignments import new_task
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy, pgettext
from puzzlehall.protocol import Json
from puzzlehall.text import excerpt
from puzzlehall.web.rooms import (
    GameRoom,
    InEnglish,
    MoveText,
    Picker,
    Reminder,
    Summary,
    TemplateContext,
)

_LONGEST_QUESTION = 40


class LearnRoom(GameRoom[Settings, View]):
    name = "learn"
    title = gettext_lazy("Learn")
    tagline = gettext_lazy("Two courses that start from nothing, one idea at a time.")
    accent = "teal"
    credits = gettext_lazy(
        "Wolfram Language runs on Woxi, which is under the GNU Affero General Public License, "
        "version 3, and on Mathics3. Neither is Wolfram's kernel. The Python that you write "
        "runs in Monty, a sandbox. The courses were written by a language model, and an engine "
        "computes every result."
    )
    has_card = False  # Complete the Expression's card leads here.
    versions = RULES
    daily_size = 0
    has_challenges = False
    has_retries = False  # An exercise has no variants, and whoever fails it is shown its answer.
    section_form = LessonSectionForm
    section_offer = gettext_lazy("A course's lesson")
    pickers = (
        Picker(gettext_lazy("Pick from the courses"), "learn:pick"),
        Picker(gettext_lazy("Write an exercise"), "learn:write"),
    )
    ready_work = READY_WORK
    live_offers = live.OFFERS
    preview_styles = previews.STYLES
    test_note = gettext_lazy("A course's exercise shows how many tries you have left.")
    mistakes_title = gettext_lazy("Exercises not solved at once")

    def warm_up(self) -> None:
        for track in TRACKS:
            course(track)
        WOXI.pool.warm()

    def self_checks(self) -> Mapping[str, Callable[[], str]]:
        return {_("courses"): _check_engines}

    def live_tasks(self, task: Task) -> list[Task]:
        return live.tasks_for(self.settings_of(task))

    def live_round(self, task: Task, memory: Json) -> Round:
        return live.ExerciseQuestion(self.rules(task.rules_version), task, memory)

    def settings_in_a_test(self, settings: Settings) -> Settings:
        return dealing.in_a_test(settings)

    def profile_context(self, player: Player) -> TemplateContext:
        everything = {track: learners.progress_of(player, track.name) for track in TRACKS.values()}
        begun = {track: display.summary_of(each) for track, each in everything.items() if each.goes}
        return {"courses": begun.items()} if begun else {}

    def reminders(self, player: Player) -> Iterable[Reminder]:
        return reminders_for(player)

    def summarise(self, view: View) -> Summary:
        endings = {
            "open": pgettext("not yet finished", "open"),
            "won": _("solved"),
            "revealed": _("answer seen"),
        }
        words = [] if view.purpose == "placement" else _lesson_name(view.track, view.lesson)
        return Summary(TRACKS[view.track].title, " · ".join([*words, endings[view.phase]]))

    def task_title(self, task: Task) -> str:
        settings = self.settings_of(task)
        lesson = _lesson_name(settings.track, settings.lesson)
        origin = [_("Written by a teacher")] if settings.is_written else lesson
        return " · ".join([TRACKS[settings.track].title, *origin])

    def question_of(self, task: Task) -> str:
        settings = self.settings_of(task)
        translation = translation_of(settings.exercise.caption)
        words = " ".join((translation or settings.exercise.caption).replace("`", "").split())
        if len(words) > _LONGEST_QUESTION:
            words = words[:_LONGEST_QUESTION].rsplit(" ", 1)[0].rstrip(",.:;") + "…"
        return words if translation or settings.is_written else InEnglish(words)

    def topic_of(self, task: Task) -> str:
        """A course's topics are its units, to which teachers may add their own exercises."""
        settings = self.settings_of(task)
        lesson = find_lesson(settings.track, settings.lesson)
        return f"{settings.track}/{lesson.unit if lesson else settings.topic}"

    def topic_title(self, topic: str) -> str:
        track, _slash, name = topic.partition("/")
        if track not in TRACKS:
            return str(self.title)
        return ": ".join([TRACKS[track].title, wording.topic_title(name) or _("Other exercises")])

    def preview_context(self, task: Task) -> TemplateContext:
        return {"preview": previews.preview_of(self.settings_of(task), task.assignment, task.seed)}

    def edit_url(self, task: Task) -> str:
        if not self.settings_of(task).is_written:
            return ""
        return reverse("learn:rewrite", args=[task.assignment.token, task.pk])

    def count_variants(self, task: Task) -> int:
        return 1  # Only the order of its choices differs from pupil to pupil.

    def draw_replacement(self, task: Task, others: Sequence[Task]) -> Deal[Settings]:
        return Deal(setting.replacement_for(task, others), chance.new_seed(self.rules().seeds))

    def check_imported(self, task: Task, teacher: Player) -> Task:
        settings = authoring.imported(teacher, self.settings_of(task))
        return new_task(self.name, Deal(settings, task.seed))

    def mark(self, play: Play) -> str:
        return wording.tries_in_words(play.figures, play.move_count)

    def mistakes(self, play: Play) -> Counter[str]:
        is_missed = play.is_finished and not play.figures["clean"]
        return Counter([_("Puzzle {n}").format(n=play.place + 1)] * is_missed)

    def describe_move(self, play: Play, move: Json) -> MoveText:
        match GAME.read_move(move):
            case Answer(answers, is_right):
                return MoveText(self._typed(play, answers), _("right") if is_right else _("wrong"))
            case Hint():
                return MoveText("", _("hint"))
        return MoveText("", _("gave up"))

    def record_context(self, view: View) -> TemplateContext:
        return {"view": view, **solution_context(view)}

    def _typed(self, play: Play, answers: list[str]) -> str:
        exercise, order = self.settings_of(play).exercise, GAME.read_puzzle(play.puzzle).order
        if exercise.kind == "blank":
            return ", ".join(answers)
        if exercise.kind != "predict":
            return judging.code_of(exercise, answers, order)
        option = order[int(answers[0])]
        return excerpt(exercise.wrong[option - 1], 200) if option else ""


def _lesson_name(track: str, slug: str) -> list[str]:
    """Returns words such as ["Lesson 3"], or none if the course no longer has that lesson."""
    numbers = (at + 1 for at, lesson in enumerate(course(track)) if lesson.slug == slug)
    return [_("Lesson {number}").format(number=number) for number in numbers]


def _check_engines() -> str:
    expect(running.run("wolfram", "Total[Range[4]]").text == "10")
    expect(running.run("python", "print(sum(range(5)))").text == "10")
    return _("Woxi and the sandbox run code")


plugin = LearnRoom()
