"""Complete the Expression's hooks into the hall."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from django.urls import reverse
from msgspec.structs import replace

from puzzlehall.blanks import wording
from puzzlehall.blanks.game import GAME, LEVELS, RULES, Answer, Hint, Settings, View, key_of
from puzzlehall.blanks.judge import judge
from puzzlehall.blanks.pack_files import read_pack
from puzzlehall.blanks.questions import preview_of, question_in_brief
from puzzlehall.blanks.tracks import TRACKS, Track
from puzzlehall.games.blanks import catalog_store, exercises, importing, live, profile, set_work
from puzzlehall.games.blanks.forms import BlanksSectionForm
from puzzlehall.games.blanks.ready_work import READY_WORK
from puzzlehall.games.blanks.subjects import SUBJECTS
from puzzlehall.games.blanks.views.play import exercise_context
from puzzlehall.hall.checks import Note, expect
from puzzlehall.hall.live.rounds import Round
from puzzlehall.hall.models import Play, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy, pgettext
from puzzlehall.protocol import Json
from puzzlehall.web.rooms import GameRoom, MoveText, Picker, Reminder, Summary, TemplateContext

_TRIES_IN_A_TEST = 3  # With no limit, the answer could be found by trying every name.
_SHARED_TRIES = 8
_DOCTORS_EXERCISES = {
    "wolfram": ("Sort[{3, 1, 2}]", {"Sort": "Union"}),
    "python": ("max([3, 1, 2])", {"max": "len"}),
}


class BlanksRoom(GameRoom[Settings, View]):
    name = "blanks"
    title = gettext_lazy("Complete the Expression")
    tagline = gettext_lazy("Learn Wolfram Language and Python by filling the blanks in real code.")
    accent = "teal"
    credits = gettext_lazy(
        "Complete the Expression follows a project of the Wolfram Summer School 2017. Most "
        "examples in free play come from the documentation of Mathics3, Python and NumPy."
    )
    versions = RULES
    unranked_note = gettext_lazy("It earns no points, because you had met this example before.")
    has_challenges = False  # An exercise's own address is its challenge link.
    ranking = gettext_lazy("Points come once for each example and level.")
    daily_size = len(exercises.DAILY)
    daily_offer = gettext_lazy("Five blanks, in Python and Wolfram Language.")
    section_form = BlanksSectionForm
    pickers = (Picker(gettext_lazy("Choose code exercises"), "blanks:pick", can_replace=True),)
    ready_work = READY_WORK
    live_offers = live.OFFERS
    preview_styles = ("blanks/blanks.css",)
    test_note = gettext_lazy("You have three tries at a blank.")
    mistakes_title = gettext_lazy("Symbols not found at the first try")

    def background_jobs(self) -> Sequence[Callable[[], object]]:
        return [catalog_store.CatalogWatcher().check]

    def self_checks(self) -> Mapping[str, Callable[[], str]]:
        return {track.title: partial(_check_track, track) for track in TRACKS.values()}

    def has_faulty_lines(self, name: str, text: str) -> bool:
        return name.startswith("packs/") and bool(read_pack(text)[1])

    def reminders(self, player: Player) -> Iterable[Reminder]:
        for name, subject in SUBJECTS.items():
            if due := len(exercises.due(player, subject.track, numpy=subject.is_numpy)):
                title, posted = f"{self.title} · {subject.title}", {"track": name, "review": ""}
                yield Reminder.of_reviews(title, due, reverse("blanks:new"), posted)

    def draw_daily(self) -> list[Deal[Settings]]:
        return exercises.draw_daily()

    def draw_variant(self, task: Task, met: Sequence[Play], player: Player) -> Deal[Settings]:
        return set_work.draw_variant(task, met, player)

    def count_variants(self, task: Task) -> int:
        return set_work.count_variants(task)

    def draw_replacement(self, task: Task, others: Sequence[Task]) -> Deal[Settings]:
        return set_work.draw_replacement(task, others)

    def check_imported(self, task: Task, teacher: Player) -> Task:
        return importing.own_copy_of(task)

    def topic_of(self, task: Task) -> str:
        track, category, _level = set_work.choice_of(task)
        return f"{track}/{category}"

    def topic_title(self, topic: str) -> str:
        track, _slash, category = topic.partition("/")
        return (
            f"{TRACKS[track].title} · {wording.topic_title(category)}"
            if track in TRACKS
            else str(self.title)
        )

    def live_tasks(self, task: Task) -> list[Task]:
        return [live.with_one_try(task)]

    def live_round(self, task: Task, memory: Json) -> Round:
        return live.BlankQuestion(self.rules(task.rules_version), task, memory)

    def settings_in_a_test(self, settings: Settings) -> Settings:
        return replace(settings, tries=_TRIES_IN_A_TEST)

    def keys_with_same_answer(self, play: Play) -> tuple[str, ...]:
        return tuple(key_of(exercises.example_id_of(play), level) for level in LEVELS)

    def profile_context(self, player: Player) -> TemplateContext:
        return profile.part_of_profile(player)

    def summarise(self, view: View) -> Summary:
        endings = {
            "open": pgettext("not yet finished", "open"),
            "won": _("solved"),
            "revealed": _("answer seen"),
        }
        topic = wording.topic_title(view.category)
        progress = f"{topic} · {LEVELS[view.level].title} · {endings[view.phase]}"
        return Summary(TRACKS[view.track].title, progress)

    def share_lines(self, view: View) -> list[str]:
        is_won, shown = view.phase == "won", min(len(view.tries), _SHARED_TRIES)
        tries = "⬛" * (shown - is_won) + "🟩" * is_won
        return ["💡" * view.hints + tries + "❌" * (view.phase == "revealed")]

    def task_title(self, task: Task) -> str:
        return set_work.choice_of(task).title

    def question_of(self, task: Task) -> str:
        return question_in_brief(set_work.question_of(task))

    def preview_context(self, task: Task) -> TemplateContext:
        summaries = {name: each.summary for name, each in self.settings_of(task).notes.items()}
        return {"preview": preview_of(set_work.question_of(task), summaries)}

    def mark(self, play: Play) -> str:
        return wording.tries_in_words(play.figures, play.move_count)

    def mistakes(self, play: Play) -> Counter[str]:
        if play.move_count <= (play.status == Play.Status.WON):
            return Counter()
        return Counter(each.title for each in GAME.read_puzzle(play.puzzle).hidden)

    def describe_move(self, play: Play, move: Json) -> MoveText:
        match GAME.read_move(move):
            case Answer(answers, verdict):
                return MoveText(
                    ", ".join(answers), _("right") if verdict == "right" else _("wrong")
                )
            case Hint():
                return MoveText("", _("hint"))
        return MoveText("", _("gave up"))

    def record_context(self, view: View) -> TemplateContext:
        return exercise_context(view, [])


def _check_track(track: Track) -> str:
    expect(judge(track, *_DOCTORS_EXERCISES[track.name]).verdict == "right")
    if not (progress := catalog_store.catalog().progress(track.name)).is_complete:
        return Note(_("it judges; serving will finish its catalog"))
    return _("it judges; {total:,} examples are checked").format(total=progress.total)


plugin = BlanksRoom()
