"""The cells of a player's heat map, and the rows of a class's."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlehall.divisor.factorise.practice import Heat, History, Meeting, heat_of
from puzzlehall.games.divisor.factorise.wording import HEATS
from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext as _


class Cell(NamedTuple):
    number: int
    heat: Heat
    sign: str  # This says what the colour says.
    meaning: Text
    record: str = ""


class Column(NamedTuple):
    """How a class stands at one number."""

    number: int
    met: int  # This many pupils have met it.
    weak: int  # Of those, this many have made a recent mistake.


def legend() -> list[Cell]:
    return [Cell(0, heat, *HEATS[heat]) for heat in reversed(HEATS)]


def cell_of(number: int, meetings: Sequence[Meeting]) -> Cell:
    heat = heat_of(meetings)
    record = _("{clean} of {count} without a mistake; {seconds} s last time").format(
        clean=sum(meeting.is_clean for meeting in meetings),
        count=len(meetings),
        seconds=round(meetings[-1].answer.millis / 1000),
    )
    return Cell(number, heat, *HEATS[heat], record)


def cells_of(history: History) -> list[Cell]:
    return [cell_of(number, history[number]) for number in sorted(history)]


def columns_of(histories: Sequence[History]) -> list[Column]:
    """Returns the numbers that any pupil has met, starting with those that trouble the most."""
    columns = []
    for number in {number for history in histories for number in history}:
        heats = [heat_of(history[number]) for history in histories if number in history]
        columns.append(Column(number, len(heats), heats.count("missed") + heats.count("shaky")))
    return sorted(columns, key=lambda column: (-column.weak, column.number))


def row_of(history: History, columns: Sequence[Column]) -> list[Cell | None]:
    numbers = (column.number for column in columns)
    return [cell_of(number, history[number]) if number in history else None for number in numbers]
