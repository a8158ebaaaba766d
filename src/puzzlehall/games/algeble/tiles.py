"""Turns a game's view into the rows, tiles and keys that the templates draw."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from puzzlehall.algeble import wording
from puzzlehall.algeble.clues import ABSENT, ELSEWHERE, RIGHT, UNKNOWN, UNTRIED, Clue, Try
from puzzlehall.algeble.equation.game import EquationView
from puzzlehall.algeble.equation.settings import EquationSettings
from puzzlehall.algeble.expressions import DIGITS, OPERATORS
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.wording import AnyView
from puzzlehall.i18n import Text, pgettext
from puzzlehall.i18n import gettext as _

_STYLES = {RIGHT: "right", ELSEWHERE: "elsewhere", ABSENT: "absent", UNTRIED: "untried"}
_SQUARES = str.maketrans({RIGHT: "🟩", ELSEWHERE: "🟨", ABSENT: "⬛"})
_GLYPHS = str.maketrans({"*": "×", "-": "−", UNKNOWN: ""})  # On a small tile, ÷ looks like +.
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
        return str(wording.MARKS[self.mark])


MARKS = [Tile(mark, mark) for mark in (RIGHT, ELSEWHERE, ABSENT)]  # A legend shows these.


class TileRow(NamedTuple):
    tiles: list[Tile]
    value: int | str  # It is question marks while unknown, and empty for a whole equation.
    spoken: str
    marks: str = ""  # A secret has none.

    @property
    def html(self) -> SafeString:
        language = get_language()
        tiles = [_rendered("tile", tile, bool(self.marks), language) for tile in self.tiles]
        return render_to_string("algeble/row.html", {"row": self, "tiles": tiles})


@cache
def _rendered(template: str, tile: Tile, is_marked: bool, _language: str) -> SafeString:
    """Renders a tile or a key. It is cached, since rendering them costs more than a move does."""
    return render_to_string(f"algeble/{template}.html", {"tile": tile, "is_marked": is_marked})


def in_glyphs(text: str) -> str:
    """Returns an expression with the signs that tiles show."""
    return text.translate(_GLYPHS)


def row_of(clue: Clue | Try) -> TileRow:
    tiles, entry = list(map(Tile, clue.entry, clue.marks)), in_glyphs(clue.entry)
    spoken = "; ".join(f"{tile.glyph} {tile.meaning}" for tile in tiles)
    if isinstance(clue, Try):
        return TileRow(tiles, "", f"{entry}: {spoken}.", clue.marks)
    return TileRow(tiles, clue.target, f"{entry} = {clue.target}: {spoken}.", clue.marks)


def secret_row(secret: str, value: int | str) -> TileRow:
    """Returns the row of the secret, in which the unknown characters are empty tiles."""
    tiles, unknown = (
        [Tile(char, UNTRIED if char == UNKNOWN else RIGHT) for char in secret],
        _("unknown"),
    )
    spoken = " ".join(tile.glyph or unknown for tile in tiles)
    if value:
        spoken += f" = {value if isinstance(value, int) else unknown}"
    return TileRow(tiles, value, f"{_('Secret')}: {spoken}")


def secret_of(view: AnyView) -> TileRow:
    known = view.analysis.known if view.analysis else UNKNOWN * view.settings.length
    if isinstance(view, EquationView):
        return secret_row(view.secret or known, "")
    return secret_row(view.secret or known, view.result or "?" * digits_in_a_guess(view.settings))


def digits_in_a_guess(settings: Settings) -> int:
    return len(str(settings.results[-1]))


def keys_of(view: AnyView, chars: Iterable[str] = ()) -> list[SafeString]:
    """Returns the keys of these characters, or else the game's whole keypad."""
    signs = f"{OPERATORS}=" if isinstance(view, EquationView) else view.settings.allowed_operators
    chars = chars or f"{DIGITS[1:]}0{signs}"
    states = view.analysis.states if view.analysis else {}
    keys = (Tile(char, states.get(char, UNTRIED)) for char in chars)
    language = get_language()
    return [_rendered("key", key, bool(states), language) for key in keys]


def summary_of(view: AnyView, news: str) -> str:
    """Returns the last move and what comes next, in one line for a screen reader."""
    if view.secret:
        return f"{wording.progress_of(view)}. {secret_of(view).spoken}."
    latest = news or (row_of(view.clues[-1]).spoken if view.clues else "")
    target = ""
    if not isinstance(view, EquationView) and view.target:
        target = _("Target {target}.").format(target=view.target)
    return f"{latest} {wording.progress_of(view)}. {target}".strip()


def squares_of(view: AnyView) -> list[str]:
    """Returns the marks as coloured squares. Without their characters, they give nothing away."""
    rows = [clue.marks.translate(_SQUARES) for clue in view.clues]
    return rows if len(rows) <= _SHARED_ROUNDS else ["…", *rows[-_SHARED_ROUNDS:]]


def settings_table(settings: Settings) -> list[tuple[Text, object]]:
    table = []
    for name, term in wording.SETTINGS.items():
        value = getattr(settings, name)
        if name == "listed":
            value = _("a list") if value else _("the generator")
        elif isinstance(value, bool):
            value = pgettext("setting", "on") if value else pgettext("setting", "off")
        table.append((term.label, value))
    return table


def lesson(settings: Settings | EquationSettings) -> dict[str, object]:
    """Returns what help.html and legend.html show."""
    example = wording.example_for(settings)
    return {
        "goal": wording.goal_of(settings),
        "arithmetic": wording.arithmetic_of(settings),
        "extra_logic": wording.SETTINGS["extra_logic"].explanation,
        "secret": secret_row(example.secret, example.result or ""),
        "example": row_of(example.clue),
        "repeats": row_of(wording.REPEATS_EXAMPLE),
        "repeats_explained": wording.REPEATS_EXPLAINED,
        "marks": MARKS,
    }
