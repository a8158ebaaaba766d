"""An assignment's results, as pupils by tasks. The query count is the same for any class size."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Q

from puzzlehall.hall import names, plugins
from puzzlehall.hall.models import (
    Assignment,
    Attempt,
    LateWork,
    Play,
    Player,
    Task,
    plays_set_by,
    pupil_of,
)
from puzzlehall.hall.school.deadlines import deadline_of, is_past


@dataclass
class Cell:
    """One pupil's plays of one task, oldest first. Their settings and moves are not loaded."""

    task: Task
    tries: list[Play]
    late: LateWork | None = None  # This is late work that waits to be accepted.
    was_late: bool = False  # Some of the moves that count were accepted late.

    @property
    def latest(self) -> Play | None:
        return self.tries[-1] if self.tries else None

    @cached_property
    def credit(self) -> float:
        """The share of the task's marks that the latest play has earned, from 0 to 1."""
        return plugins.game(self.task.game).credit(self.task, self.latest) if self.latest else 0

    @property
    def is_done(self) -> bool:
        return bool(self.latest and self.latest.status != Play.Status.OPEN)


@dataclass
class PupilResult:
    player: Player
    real_name: str  # This is empty unless the viewer still teaches the pupil.
    attempt: Attempt | None
    cells: list[Cell] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.real_name or self.player.name

    @cached_property
    def percent(self) -> int:
        return round(100 * sum(cell.credit for cell in self.cells) / len(self.cells))

    @cached_property
    def seconds(self) -> int | None:
        """The seconds from the pupil's start to their last finished puzzle, or None if unknown."""
        tries = (each for cell in self.cells for each in cell.tries if each.finished_at)
        finished = sorted(tries, key=lambda each: each.pk)
        ends = [each.finished_at for each in finished if each.finished_at]
        if not self.attempt or not ends or any(each.seconds is None for each in finished):
            return None
        is_clock_set_back = min(ends) < self.attempt.started_at or any(
            later.started_at < earlier.started_at for earlier, later in pairwise(finished)
        )
        elapsed = max(ends) - self.attempt.started_at
        return None if is_clock_set_back else int(elapsed.total_seconds())

    @cached_property
    def stage(self) -> str:
        if not self.attempt:
            return "joined" if self.player.last_login else "absent"
        if all(cell.is_done for cell in self.cells):
            return "finished"
        return "time-up" if is_past(deadline_of(self.attempt)) else "playing"

    @property
    def at(self) -> int:
        """The number, from 1, of the puzzle that the pupil began last, or 0 if there is none."""
        begun = [(cell.latest.started_at, cell.task.place) for cell in self.cells if cell.latest]
        return max(begun)[1] + 1 if begun else 0


class Results(NamedTuple):
    tasks: list[Task]
    rows: list[PupilResult]  # These are sorted by name.

    @property
    def standings(self) -> list[PupilResult]:
        """The rows of pupils who have signed in, by highest score and then by least time."""
        present = (row for row in self.rows if row.stage != "absent")
        return sorted(present, key=_standing_of)


def _standing_of(row: PupilResult) -> tuple[int, float, bool, str]:
    seconds = math.inf if row.seconds is None or not row.percent else row.seconds
    return -row.percent, seconds, not row.attempt, row.player.name


def _cell_of(task: Task, tries: list[Play], late_work: Mapping[int, list[LateWork]]) -> Cell:
    cell = Cell(task, tries)
    for late in late_work.get(tries[-1].pk, ()) if tries else ():
        cell.was_late |= late.is_accepted
        if late.after == tries[-1].move_count:
            cell.late = late
    return cell


def results_of(assignment: Assignment, viewer: Player) -> Results:
    """Returns a row for each pupil of the class, and for each who attempted it and then left."""
    tasks = list(assignment.tasks.all())
    attempts = {each.player_id: each for each in assignment.attempts.filter(is_trial=False)}
    tries = defaultdict(list)
    played = plays_set_by(assignment.pk).order_by("pk")
    for play in played.defer("settings", "moves"):
        tries[play.attempt_id, play.place].append(play)
    late_work = defaultdict(list)
    for late in LateWork.objects.filter(play__in=played.values("pk")):
        late_work[late.play_id].append(late)

    taught, rows = set(viewer.classes.values_list("pk", flat=True)), []
    members = Q(pk__in=assignment.klass.pupils.values("pk")) | Q(pk__in=attempts)
    for player in Player.objects.filter(members).select_related("pupil").order_by("pk"):
        pupil, attempt = pupil_of(player), attempts.get(player.pk)
        if attempt:
            attempt.player = player
        pk = attempt.pk if attempt else None
        cells = [_cell_of(task, tries[pk, task.place], late_work) for task in tasks]
        real_name = pupil.real_name if pupil and pupil.klass_id in taught else ""
        rows.append(PupilResult(player, real_name, attempt, cells))
    return Results(tasks, sorted(rows, key=lambda row: names.collated(row.name)))
