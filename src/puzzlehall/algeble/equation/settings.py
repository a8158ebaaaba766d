"""Equation's settings."""

from dataclasses import dataclass

from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy

LENGTHS = range(5, 11)
MODES = {
    "classic": gettext_lazy("Classic"),
    "hard": gettext_lazy("Hard"),
    "one-try": gettext_lazy("One try"),
}


@dataclass(frozen=True)
class EquationSettings:
    length: int = 8
    mode: str = "classic"
    commuting: bool = True  # If true, the secret in another order wins too.

    def __post_init__(self) -> None:
        if type(self.length) is not int or self.length not in LENGTHS:
            raise AlgebleError("setting", _("An equation has from 5 to 10 characters."))
        if self.mode not in MODES:
            raise AlgebleError("setting", _("The mode must be classic, hard or one-try."))

    @property
    def tries(self) -> int:
        return 1 if self.mode == "one-try" else 6

    @property
    def title(self) -> str:
        return f"{MODES[self.mode]} {self.length}"
