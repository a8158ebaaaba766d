"""A view of a game, laid out as the templates draw it."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzlehall.algeble import wording
from puzzlehall.algeble.clues import ABSENT, ELSEWHERE, RIGHT, UNKNOWN, UNTRIED, Clue
from puzzlehall.algeble.expressions import CHARACTERS
from puzzlehall.algeble.game import View
from puzzlehall.algeble.settings import Settings
from puzzlehall.i18n import gettext as _

_STYLES = {RIGHT: "right", ELSEWHERE: "elsewhere", ABSENT: "absent", UNTRIED: "untried"}
_SQUARES = str.maketrans({RIGHT: "🟩", ELSEWHERE: "🟨", ABSENT: "⬛"})
_GLYPHS = str.maketrans({"*": "×", "-": "−", UNKNOWN: ""})  # on a small tile, ÷ looks like +
_SHARED_ROUNDS = 12


class Tile(NamedTuple):
    char: str
    mark: str = UNTRIED

    @property
    def glyph(self) -> str:
        return self.char.translate(_GLYPHS)

    @property
    def style(self) -> str:
        return _STYLES[self.mark]

    @property
    def meaning(self) -> str:
        return wording.MARKS[self.mark]


@cache
def _tile_html(tile: Tile, is_marked: bool) -> SafeString:
    mark = format_html("<i>{}</i>", tile.mark) if is_marked else ""
    return format_html('<span class="tile {}"><b>{}</b>{}</span>', tile.style, tile.glyph, mark)


@cache
def _key_html(key: Tile, is_marked: bool) -> SafeString:
    label = format_html(' aria-label="{}, {}"', key.glyph, key.meaning) if is_marked else ""
    mark = format_html("<i>{}</i>", key.mark) if is_marked else ""
    html = '<button type="button" class="key {}" data-key="{}"{}>{}{}</button>'
    return format_html(html, key.style, key.char, label, key.glyph, mark)


class Row(NamedTuple):
    tiles: list[Tile]
    value: int | None
    spoken: str
    marks: str = ""  # a secret has none

    @property
    def html(self) -> SafeString:
        """Not from a template, which would cost more than all the rest of a move."""
        tiles = "".join([_tile_html(tile, bool(self.marks)) for tile in self.tiles])
        kind, marks = (
            ("", f'<span class="marks">{self.marks}</span>') if self.marks else ("secret", "")
        )
        return SafeString(
            f'<div class="row {kind}" role="img" aria-label="{escape(self.spoken)}">'
            f'<span class="tiles">{tiles}</span>'
            f'<span class="value">= {self.value or "???"}</span>{marks}</div>'
        )


def row_of(clue: Clue) -> Row:
    tiles = list(map(Tile, clue.entry, clue.marks))
    spoken = "; ".join(f"{tile.glyph} {tile.meaning}" for tile in tiles)
    spoken = f"{clue.entry.translate(_GLYPHS)} = {clue.target}: {spoken}."
    return Row(tiles, clue.target, spoken, clue.marks)


def secret_row(secret: str, result: int | None) -> Row:
    """The secret, or as much of it as is known."""
    tiles, unknown = (
        [Tile(char, UNTRIED if char == UNKNOWN else RIGHT) for char in secret],
        _("unknown"),
    )
    spoken = " ".join(tile.glyph or unknown for tile in tiles)
    return Row(tiles, result, f"{_('Secret')}: {spoken} = {result or unknown}")


def secret_of(view: View) -> Row:
    known = view.analysis.known if view.analysis else UNKNOWN * view.settings.length
    return secret_row(view.secret or known, view.result)


def keys_of(view: View, chars: Iterable[str] = (*CHARACTERS[1:10], *"0+-*/")) -> list[SafeString]:
    states = view.analysis.states if view.analysis else {}
    return [_key_html(Tile(char, states.get(char, UNTRIED)), bool(states)) for char in chars]


def summary_of(view: View, news: str) -> str:
    """The last move and what comes next, in one line for a screen reader."""
    if view.secret:
        return f"{wording.progress_of(view)}. {secret_of(view).spoken}."
    latest = news or (row_of(view.clues[-1]).spoken if view.clues else "")
    target = _("Target {target}.").format(target=view.target) if view.target else ""
    return f"{latest} {wording.progress_of(view)}. {target}".strip()


def squares_of(view: View) -> list[str]:
    """The marks without their characters, which gives nothing away."""
    rows = [clue.marks.translate(_SQUARES) for clue in view.clues]
    return rows if len(rows) <= _SHARED_ROUNDS else ["…", *rows[-_SHARED_ROUNDS:]]


def settings_table(settings: Settings) -> list[tuple[str, object]]:
    table = []
    for name, term in wording.SETTINGS.items():
        value = getattr(settings, name)
        if name == "listed":
            value = _("a list") if value else _("the generator")
        elif isinstance(value, bool):
            value = _("on") if value else _("off")
        table.append((term.label, value))
    return table


LESSON = {
    "goal": wording.GOAL,
    "arithmetic": wording.ARITHMETIC,
    "extra_logic": wording.SETTINGS["extra_logic"].explanation,
    "secret": secret_row(wording.EXAMPLE_SECRET, 607),
    "example": row_of(wording.EXAMPLE),
    "repeats": row_of(wording.REPEATS_EXAMPLE),
    "repeats_explained": wording.REPEATS_EXPLAINED,
    "marks": [Tile(mark, mark) for mark in (RIGHT, ELSEWHERE, ABSENT)],
}
