"""Makes tasks, and whole pieces of work, from the courses' exercises."""

from collections.abc import Iterable, Sequence

from puzzlehall import chance
from puzzlehall.blanks.course import dealing, finding
from puzzlehall.blanks.course.finding import Found
from puzzlehall.blanks.course.game import GAME, Course, Settings, key_of
from puzzlehall.blanks.course.lessons import Lesson, course
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.blanks.wording import topic_title
from puzzlehall.hall.models import Assignment, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school import drafts, embargo, library
from puzzlehall.hall.school.assignments import new_task
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


def task_with(settings: Settings) -> Task:
    return new_task(Course.name, Deal(settings, chance.new_seed(Course.seeds)))


def tasks_of(exercises: Iterable[Found]) -> list[Task]:
    return [task_with(dealing.settings_for(*each)) for each in exercises]


def key_for(found: Found) -> str:
    return key_of(found.track, "lesson", found.exercise)


def keys_in(work: Assignment) -> set[str]:
    return set(work.tasks.filter(game=Course.name).values_list("puzzle_key", flat=True))


def title_of(track: str, lesson: Lesson) -> str:
    numbered = f"{TRACKS[track].title} {course(track).index(lesson) + 1}"
    return _("{game}: {level}").format(game=numbered, level=topic_title(lesson.title))


def add_new(draft: Assignment, exercises: Iterable[Found]) -> None:
    """Adds those that a draft lacks, so that a second press changes nothing. Raises a Refusal."""
    there = keys_in(draft)
    if new := [each for each in exercises if key_for(each) not in there]:
        drafts.add(draft, tasks_of(new))


def piece_for(teacher: Player, track: str, lesson: Lesson) -> Assignment:
    """Returns the teacher's piece that is this whole lesson, and makes it if need be."""
    title, exercises = title_of(track, lesson), list(finding.within(f"{track}/{lesson.slug}"))
    for piece in Assignment.objects.filter(author=teacher, title=title, is_test=False):
        if [task.puzzle_key for task in piece.tasks.all()] == list(map(key_for, exercises)):
            return piece
    instructions = _("Read the notes as they come, and do the exercises that follow them.")
    piece = library.new_piece(teacher, title=title, instructions=instructions)
    return library.store(piece, tasks_of(exercises))


def replacement_for(task: Task, others: Sequence[Task]) -> Settings:
    """Draws another of the lesson's exercises, of the same kind if one is left."""
    old = GAME.read_settings(task.settings)
    if old.is_written:
        raise Refusal("swap", _("A teacher wrote that exercise, so there is no other like it."))
    there = {each.puzzle_key for each in others}
    left = [it for it in finding.within(f"{old.track}/{old.lesson}") if key_for(it) not in there]
    if not left:
        message = _("Its lesson has no other exercise left. Remove it, and pick one from another.")
        raise Refusal("swap", message)
    unwanted = embargo.overlap_for(task.assignment, Course.name).unwanted
    shuffled = chance.shuffled(left)
    best = min(
        shuffled, key=lambda it: (key_for(it) in unwanted, it.exercise.kind != old.exercise.kind)
    )
    return dealing.settings_for(*best)
