"""An assignment's results in words and rows, for the page and for spreadsheets."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from puzzlehall.hall.models import Assignment, Play, Task, plays_set_by
from puzzlehall.hall.school import late_work
from puzzlehall.hall.school.marks import Mark, percent_of
from puzzlehall.hall.school.results import Cell, Results
from puzzlehall.i18n import Text, gettext_lazy, pgettext
from puzzlehall.i18n import gettext as _
from puzzlehall.sheets import Value
from puzzlehall.web.rooms import AnyGameRoom, game_room

STAGES = {
    "absent": gettext_lazy("not signed in"),
    "joined": gettext_lazy("not started"),
    "playing": gettext_lazy("playing"),
    "finished": gettext_lazy("finished"),
    "time-up": gettext_lazy("out of time"),
}


class Verdict(NamedTuple):
    """How a pupil's task is shown: a CSS class, a sign, and words for a screen reader."""

    style: str
    sign: str
    spoken: Text


_RIGHT = Verdict("right", "✓", gettext_lazy("solved"))
_PARTLY = Verdict("partly", "◐", gettext_lazy("partly solved"))
_WRONG = Verdict("wrong", "✗", gettext_lazy("not solved"))
_OPEN = Verdict("open", "…", gettext_lazy("unfinished"))
_UNTRIED = Verdict("untried", "", "")


class Mistake(NamedTuple):
    what: str
    pupils: int
    times: int


def verdict_of(cell: Cell) -> Verdict:
    return verdict_for(Mark(cell.credit, cell.is_done) if cell.tries else None)


def verdict_for(mark: Mark | None) -> Verdict:
    if not mark or not mark.is_done:
        return _OPEN if mark else _UNTRIED
    return _RIGHT if mark.credit == 1 else _PARTLY if mark.credit else _WRONG


def mark_of(cell: Cell) -> str:
    if not cell.counted:
        return ""
    words = [game_room(cell.task.game).mark(cell.counted)]
    if not cell.is_done:
        words.append(_("unfinished"))
    if cell.counted is not cell.latest:
        number = cell.tries.index(cell.counted) + 1
        words.append(_("go {number} of {count}").format(number=number, count=len(cell.tries)))
    elif len(cell.tries) > 1:
        words.append(_("go {number}").format(number=len(cell.tries)))
    if cell.was_late:
        words.append(_("accepted late"))
    if cell.late:
        words.append(_("late and not yet accepted: {mark}").format(mark=late_mark_of(cell)))
    return ", ".join(filter(None, words))


def late_mark_of(cell: Cell) -> str:
    """Returns the mark that the cell would have if its late work were accepted."""
    assert cell.latest
    assert cell.late
    accepted = copy(cell.latest)
    accepted.status, accepted.figures = cell.late.status, cell.late.figures
    return mark_of(Cell(cell.task, [accepted]))


def moves_of(play: Play) -> Iterator[tuple[int | None, str, str]]:
    """Yields each move's seconds if they are known, what was typed, and what came of it."""
    room = game_room(play.game)
    for made in play.moves:
        if text := room.describe_move(play, made["move"]):
            late = _("{outcome} (late)").format(outcome=text.outcome)
            seconds = None if "untimed" in made else made["millis"] // 1000
            yield seconds, text.typed, late if "late" in made else text.outcome


def mistakes_in(results: Results) -> list[tuple[AnyGameRoom, list[Mistake]]]:
    """Returns each game's room with its mistakes, those that the most pupils made first."""
    found = []
    for game in dict.fromkeys(task.game for task in results.tasks):
        pupils, times = Counter[str](), Counter[str]()
        for row in results.rows:
            own = Counter[str]()
            for tried in (t for cell in row.cells if cell.task.game == game for t in cell.tries):
                own.update(game_room(game).mistakes(tried))
            pupils.update(own.keys())
            times.update(own)
        mistakes = [Mistake(what, pupils[what], times[what]) for what in pupils]
        found.append((game_room(game), sorted(mistakes, key=lambda m: (-m.pupils, -m.times))))
    return found


def results_sheet(results: Results) -> Iterator[list[Value]]:
    headings = [_("Name"), _("Public name"), _("Status"), _("Score (%)"), _("Seconds")]
    for task in results.tasks:
        headings += [f"{_title_of(task)} (%)", _("Puzzle {n}: how").format(n=task.place + 1)]
    yield [*headings]
    for row in results.rows:
        line: list[Value] = [row.name, row.player.name, str(STAGES[row.stage])]
        earned = row.percent if row.attempt else None
        line += [row.override.percent if row.override else earned, row.seconds]
        for cell in row.cells:
            line += [
                percent_of(cell.credit) if cell.is_done or cell.credit else None,
                mark_of(cell),
            ]
        yield line


def moves_sheet(results: Results, assignment: Assignment) -> Iterator[list[Value]]:
    yield [
        _("Name"),
        _("Public name"),
        _("Puzzle"),
        pgettext("an attempt", "Go"),
        _("Seconds"),
        _("Typed"),
        _("Outcome"),
    ]
    played = plays_set_by(assignment.pk).defer("settings")
    by_token = {play.token: play for play in played}
    titles = list(map(_title_of, results.tasks))
    for row in results.rows:
        for title, cell in zip(titles, row.cells, strict=True):
            for number, tried in enumerate(cell.tries, start=1):
                about: list[Value] = [row.name, row.player.name, title, number]
                late = cell.late if tried is cell.latest else None
                play = late_work.including(by_token[tried.token], late)
                for move in moves_of(play):
                    yield [*about, *move]


def mistakes_sheet(results: Results) -> Iterator[list[Value]]:
    yield [_("Game"), _("Mistake"), _("Pupils"), pgettext("how often", "Times")]
    for room, mistakes in mistakes_in(results):
        for what, pupils, times in mistakes:
            yield [str(room.title), what, pupils, times]


def question_of(task: Task) -> str:
    """Returns words for a task's own puzzle, or none if each pupil gets another."""
    room = game_room(task.game)
    has_variants = task.assignment.is_varied and room.count_variants(task) != 1
    return "" if has_variants else room.question_of(task)


def _title_of(task: Task) -> str:
    room = game_room(task.game)
    about = " · ".join(filter(None, [room.task_title(task), question_of(task)]))
    title = _("Puzzle {n}: {game}, {title}")
    return title.format(n=task.place + 1, game=room.title, title=about)
