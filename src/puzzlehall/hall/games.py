"""The games in the hall."""

from functools import cache
from importlib import import_module
from typing import Any

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board, Game, Refusal

# Each has its rules in puzzlehall.NAME.game.RULES, oldest first, and its pages in web/NAME.
NAMES = ("algeble", "blanks", "divisor")

AnyGame = Game[Any, Any]


@cache
def versions_of(name: str) -> tuple[AnyGame, ...]:
    return tuple(import_module(f"puzzlehall.{name}.game").RULES) if name in NAMES else ()


def newest(name: str) -> AnyGame:
    """The rules that new plays follow."""
    return versions_of(name)[-1]


def rules_for(name: str, version: int) -> AnyGame:
    """The rules that a stored play follows."""
    for game in versions_of(name):
        if game.version == version:
            return game
    raise Refusal("newer", _("That game was saved by a newer Puzzlehall: upgrade to open it."))


def all_boards() -> dict[str, Board]:
    return {board.key: board for name in NAMES for board in newest(name).boards}
