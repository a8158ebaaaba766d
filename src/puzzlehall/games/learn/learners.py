"""Reads a learner's progress from their plays, and starts their next one."""

from django.db import transaction
from django.utils import timezone

from puzzlehall import chance
from puzzlehall.blanks.course import dealing
from puzzlehall.blanks.course.game import Course, Purpose, key_of
from puzzlehall.blanks.course.lessons import Exercise, Lesson, course
from puzzlehall.blanks.course.progress import Go, Progress
from puzzlehall.hall import plays
from puzzlehall.hall.contexts import FREE
from puzzlehall.hall.models import Play, Player
from puzzlehall.hall.school import embargo


def progress_of(player: Player | None, track: str) -> Progress:
    """Exercises that a teacher has set count too."""
    played = player.plays.filter(game=Course.name) if player else Play.objects.none()
    rows = played.filter(puzzle_key__startswith=f"{track}-").values_list(
        "puzzle_key", "started_at", "finished_at", "figures"
    )
    goes = []
    for key, started_at, finished_at, figures in rows:
        _track, purpose, exercise_id = key.split("-")
        at, is_clean = finished_at or started_at, bool(figures.get("clean"))
        goes.append(Go(exercise_id, purpose, at, bool(finished_at), is_clean))
    return Progress(course(track), sorted(goes, key=lambda go: go.at), withheld_from(player))


def withheld_from(player: Player | None) -> set[str]:
    """Returns the ids of the exercises whose answers would help in a test."""
    keys = embargo.embargoed_for_all(Course.name) | embargo.embargoed_for(player, Course.name)
    return {key.rpartition("-")[2] for key in keys}


@transaction.atomic
def start_or_resume(
    player: Player, track: str, lesson: Lesson, exercise: Exercise, purpose: Purpose
) -> Play:
    Player.lock(player.pk)  # Two tabs must not get two plays.
    left = player.plays.filter(FREE, game=Course.name, status=Play.Status.OPEN)
    if play := left.filter(puzzle_key=key_of(track, purpose, exercise)).first():
        return play
    settings = dealing.settings_for(track, lesson, exercise, purpose)
    return plays.start(player, Course.name, settings, ranked=False)


def review_for(progress: Progress) -> tuple[Lesson, Exercise] | None:
    return next(iter(progress.reviews(timezone.now())), None)


def next_placement_question(player: Player, track: str) -> Play:
    """Goes on with the learner's placement check, or starts a new one if their last is over."""
    left = player.plays.filter(FREE, game=Course.name, status=Play.Status.OPEN)
    if play := left.filter(puzzle_key__startswith=f"{track}-placement-").first():
        return play
    progress = progress_of(player, track)
    unit = 0 if progress.placement.is_over else progress.placement.unit
    lesson, exercise = chance.shuffled(progress.placement_questions(unit))[0]
    return start_or_resume(player, track, lesson, exercise, "placement")
