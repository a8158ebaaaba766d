"""Junior's settings, and the sets of them that have leaderboards."""

from dataclasses import dataclass
from typing import ClassVar

from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import OPERATORS, plain
from puzzlehall.algeble.settings import RANGES, Settings
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt

LENGTHS = range(5, 8)
SIGNS = dict(zip(OPERATORS, "+−×÷", strict=True))
RANKED_OPERATORS = {"add": "+-", "all": OPERATORS}


@dataclass(frozen=True)
class JuniorSettings(Settings):
    ranges: ClassVar[dict[str, range]] = RANGES | {"length": LENGTHS}
    results: ClassVar[range] = range(10, 100)

    length: int = 5
    rounds: int = 12
    guesses: int = 3
    operators: str = "+-"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.operators != operators_in(self.operators):
            raise AlgebleError("setting", _("Give the operators once each, in the order + - * /."))
        if self.redundant_secret:
            raise AlgebleError("setting", _("A Junior secret cannot have redundant parts."))

    @property
    def allowed_operators(self) -> str:
        return self.operators

    @property
    def mode(self) -> str:
        fixed = RANKED_OPERATORS.items()
        modes = {JuniorSettings(self.length, operators=signs): mode for mode, signs in fixed}
        return modes.get(self, "custom")

    @property
    def title(self) -> str:
        names = {"add": _("Plus-minus"), "all": _("All signs"), "custom": _("Custom")}
        return f"{names[self.mode]} {self.length}"


def operators_in(typed: str) -> str:
    """Returns the typed operators once each, in their usual order, or raises AlgebleError."""
    signs = set(plain(typed).replace(",", ""))
    if not signs or not signs <= set(OPERATORS):
        message = _("Choose one or more operators from + - * /, which “{typed}” is not.")
        raise AlgebleError("setting", message.format(typed=excerpt(typed)))
    return "".join(sign for sign in OPERATORS if sign in signs)
