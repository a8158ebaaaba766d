"""Draws Algeble's tiles as text. The marks are always written out, so colour is optional."""

from collections.abc import Sequence

from rich.text import Text

from puzzlehall.algeble import wording
from puzzlehall.algeble.clues import (
    ABSENT,
    ELSEWHERE,
    RIGHT,
    UNKNOWN,
    UNTRIED,
    Analysis,
    Clue,
    Try,
)
from puzzlehall.cli.terminal import Terminal
from puzzlehall.i18n import gettext as _

_TILES = {
    RIGHT: "bold color(231) on color(28)",
    ELSEWHERE: "bold color(16) on color(214)",
    ABSENT: "color(252) on color(239)",
    UNTRIED: "color(16) on color(252)",
}
_MARKS = {RIGHT: "bold color(34)", ELSEWHERE: "bold color(172)", ABSENT: "dim", UNTRIED: "dim"}
_MARGIN = " " * 5


def show_clues(terminal: Terminal, clues: Sequence[Clue | Try], first: int = 1) -> None:
    for number, clue in enumerate(clues, start=first):
        marks, value = clue.marks, f" = {clue.target}" if isinstance(clue, Clue) else ""
        line = Text.assemble((f"{number:>3}  ", "dim"), _tiles(terminal, clue.entry, marks), value)
        if terminal.preferences.marks_beside:
            terminal.say(Text.assemble(line, "   ", *((mark, _MARKS[mark]) for mark in marks)))
        else:
            terminal.say(line)
            terminal.say(Text.assemble(_MARGIN, _marks(terminal, marks)))


def show_analysis(terminal: Terminal, analysis: Analysis) -> None:
    known_marks = "".join(UNTRIED if char == UNKNOWN else RIGHT for char in analysis.known)
    chars, states = "".join(analysis.states), "".join(analysis.states.values())
    for label, row in (
        (_("Secret"), _tiles(terminal, analysis.known, known_marks)),
        ("", Text()),
        (_("Characters"), _tiles(terminal, chars, states)),
        ("", _marks(terminal, states)),
    ):
        if row or not terminal.plain:
            terminal.say(Text.assemble((f"{label:>12}  ", "dim"), row))


def show_secret(terminal: Terminal, secret: str, result: int | None) -> None:
    tiles = _tiles(terminal, secret, RIGHT * len(secret))
    terminal.say(
        Text.assemble(_("The secret was"), " ", tiles, (f" = {result}" if result else "", "bold"))
    )


def show_legend(terminal: Terminal) -> None:
    marks = (RIGHT, ELSEWHERE, ABSENT)
    parts = (Text.assemble((mark, _MARKS[mark]), f" {wording.MARKS[mark]}") for mark in marks)
    terminal.say(Text("   ").join(parts))


def _tiles(terminal: Terminal, chars: str, marks: str) -> Text:
    if not terminal.coloured:
        return Text(chars)
    tiles = (Text(f" {char} ", _TILES[mark]) for char, mark in zip(chars, marks, strict=True))
    return Text(" ").join(tiles)


def _marks(terminal: Terminal, marks: str) -> Text:
    if not terminal.coloured:
        return Text(marks)
    return Text(" ").join(Text(f" {mark} ", _MARKS[mark]) for mark in marks)
