"""An assignment's results in words and rows, for the page and for spreadsheets."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from puzzlehall.hall import plays
from puzzlehall.hall.models import Assignment, Play, Task
from puzzlehall.hall.school import late_work
from puzzlehall.hall.school.results import Cell, Results
from puzzlehall.sheets import Value
from puzzlehall.web.rooms import Room, all_rooms, assigning_of

STAGES = {
    "absent": gettext_lazy("not signed in"),
    "joined": gettext_lazy("not started"),
    "playing": gettext_lazy("playing"),
    "finished": gettext_lazy("finished"),
    "time-up": gettext_lazy("out of time"),
}
_SIGNS = {"right": "✓", "partly": "◐", "wrong": "✗", "open": "…", "untried": ""}


class Mistake(NamedTuple):
    what: str
    pupils: int
    times: int


def verdict_of(cell: Cell) -> str:
    if not cell.is_done:
        return "open" if cell.tries else "untried"
    return "right" if cell.credit == 1 else "partly" if cell.credit else "wrong"


def sign_of(cell: Cell) -> str:
    return _SIGNS[verdict_of(cell)]


def mark_of(cell: Cell) -> str:
    if not cell.latest:
        return ""
    words = [assigning_of(cell.task.game).mark(cell.latest)]
    if not cell.is_done:
        words.append(_("unfinished"))
    if len(cell.tries) > 1:
        words.append(_("go {number}").format(number=len(cell.tries)))
    if cell.was_late:
        words.append(_("accepted late"))
    if cell.late:
        words.append(_("late and not yet accepted: {mark}").format(mark=late_mark_of(cell)))
    return ", ".join(filter(None, words))


def late_mark_of(cell: Cell) -> str:
    """The mark that the cell would have if its late work were accepted."""
    assert cell.latest
    assert cell.late
    accepted = cell.latest._replace(status=cell.late.status, figures=cell.late.figures)
    return mark_of(Cell(cell.task, [accepted]))


def moves_of(play: Play, game: str) -> Iterator[tuple[int | None, str, str]]:
    """Each move's seconds if they are known, what was done, and what came of it."""
    kinds = groupby(play.moves, lambda made: ("late" in made, "untimed" in made))
    for (is_late, is_untimed), moves in kinds:
        part = copy(play)
        part.moves = list(moves)
        for millis, typed, outcome in assigning_of(game).moves(part):
            words = _("{outcome} (late)").format(outcome=outcome) if is_late else outcome
            yield None if is_untimed else millis // 1000, typed, words


def mistakes_in(results: Results) -> list[tuple[Room, list[Mistake]]]:
    """For each game, what the most pupils got wrong."""
    found = []
    for game in dict.fromkeys(task.game for task in results.tasks):
        pupils, times = Counter[str](), Counter[str]()
        for row in results.rows:
            own = Counter[str]()
            for tried in (t for cell in row.cells if cell.task.game == game for t in cell.tries):
                own.update(assigning_of(game).mistakes(tried))
            pupils.update(own.keys())
            times.update(own)
        mistakes = [Mistake(what, pupils[what], times[what]) for what in pupils]
        found.append((all_rooms()[game], sorted(mistakes, key=lambda m: (-m.pupils, -m.times))))
    return found


def results_sheet(results: Results) -> Iterator[list[Value]]:
    headings = [_("Name"), _("Public name"), _("Status"), _("Score (%)"), _("Seconds")]
    for task in results.tasks:
        headings += [f"{_title_of(task)} (%)", _("Puzzle {n}: how").format(n=task.place + 1)]
    yield [*headings]
    for row in results.rows:
        line: list[Value] = [row.name, row.player.name, str(STAGES[row.stage])]
        line += [row.percent if row.attempt else None, row.seconds]
        for cell in row.cells:
            line += [
                round(100 * cell.credit) if cell.is_done or cell.credit else None,
                mark_of(cell),
            ]
        yield line


def moves_sheet(results: Results, assignment: Assignment) -> Iterator[list[Value]]:
    yield [
        _("Name"),
        _("Public name"),
        _("Puzzle"),
        _("Go"),
        _("Seconds"),
        _("Typed"),
        _("Outcome"),
    ]
    played = plays.set_by(assignment.pk).only("token", "moves", "puzzle")
    by_token = {play.token: play for play in played}
    for row in results.rows:
        for cell in row.cells:
            for number, tried in enumerate(cell.tries, start=1):
                about: list[Value] = [row.name, row.player.name, _title_of(cell.task), number]
                late = cell.late if tried is cell.latest else None
                play = late_work.including(by_token[tried.token], late)
                for move in moves_of(play, cell.task.game):
                    yield [*about, *move]


def mistakes_sheet(results: Results) -> Iterator[list[Value]]:
    yield [_("Game"), _("Mistake"), _("Pupils"), _("Times")]
    for room, mistakes in mistakes_in(results):
        for what, pupils, times in mistakes:
            yield [room.title, what, pupils, times]


def _title_of(task: Task) -> str:
    title = _("Puzzle {n}: {game}, {title}")
    return title.format(n=task.place + 1, game=all_rooms()[task.game].title, title=task.title)
