"""Deals the tasks of set work, and their variants and replacements."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from puzzlehall.blanks.examples import BlanksError
from puzzlehall.blanks.game import GAME, LEVELS, Blanks, Settings, hidden_in
from puzzlehall.blanks.questions import Question
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.blanks.wording import topic_title
from puzzlehall.games.blanks import catalog_store, exercises
from puzzlehall.hall.models import Assignment, Play, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school import embargo
from puzzlehall.hall.school.assignments import new_task
from puzzlehall.i18n import gettext as _


class Choice(NamedTuple):
    """A kind of exercise. Without a category, it may be of any but NumPy's."""

    track: str
    category: str
    level: str

    @property
    def title(self) -> str:
        topic = topic_title(self.category)
        return f"{TRACKS[self.track].title} · {topic} · {LEVELS[self.level].title}"


def choice_of(task: Task) -> Choice:
    """Returns the kind that a task's variants and replacements are of."""
    settings = GAME.read_settings(task.settings)
    category = task.pool[0] if task.pool else settings.example.category
    return Choice(settings.example.track, category, settings.level)


def question_of(task: Task) -> Question:
    settings = GAME.read_settings(task.settings)
    return Question(settings.example, hidden_in(settings.example, settings.level, task.seed))


def task_of(dealt: Deal[Settings], category: str = "") -> Task:
    """Returns a task whose variants come from this category, or else from its example's."""
    return new_task(Blanks.name, dealt, [category or dealt.settings.example.category])


def deal(
    assignment: Assignment, choices: Iterable[Choice], earlier: Sequence[Task] = ()
) -> list[Task]:
    """Deals a task for each choice, with no example twice. Raises a Refusal."""
    besides = [exercises.example_id_of(task) for task in earlier if task.game == Blanks.name]
    tasks = []
    for choice in choices:
        dealt = exercises.draw_for_class(assignment, choice, besides)
        besides.append(dealt.settings.example.id)
        tasks.append(task_of(dealt, choice.category))
    return tasks


def draw_variant(task: Task, met: Sequence[Play], player: Player) -> Deal[Settings]:
    """Draws another exercise of the task's category and level, while there is one."""
    besides = [exercises.example_id_of(play) for play in met]
    besides += map(exercises.example_id_of, embargo.played_as_set(task))
    try:
        return exercises.draw_for_class(task.assignment, choice_of(task), besides, player)
    except BlanksError:
        return Deal(GAME.read_settings(task.settings), task.seed)


def count_variants(task: Task) -> int:
    """Counts the examples that pupils' first goes at a task of varied work are drawn from.

    A draw takes the best rank that is left. So a later rank counts only if the work has more
    tasks of this kind than the better ranks have examples.
    """
    choice, assignment = choice_of(task), task.assignment
    ranks = exercises.ranks_at(*choice)
    barred, unwanted = exercises.overlap_for(assignment)
    usable = catalog_store.catalog().sharp(ranks.keys() - barred, LEVELS[choice.level].blanks)
    sizes = Counter((each in unwanted, ranks[each]) for each in usable)
    alike = assignment.tasks.filter(
        game=task.game, topic=task.topic, puzzle_key__endswith=choice.level
    ).count()
    totals = accumulate(size for _rank, size in sorted(sizes.items()))
    return next((total for total in totals if total >= alike), len(usable) or 1)


def draw_replacement(task: Task, others: Sequence[Task]) -> Deal[Settings]:
    choice, besides = choice_of(task), set(map(exercises.example_id_of, others))
    left = exercises.ranks_at(*choice).keys() - besides
    if not catalog_store.catalog().sharp(left, LEVELS[choice.level].blanks):
        message = _("“{kind}” has no other exercise. Choose one from another topic or level.")
        raise BlanksError("none", message.format(kind=choice.title))
    return exercises.draw_for_class(task.assignment, choice, besides)
