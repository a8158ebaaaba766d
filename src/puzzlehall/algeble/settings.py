"""The nine settings, and the two fixed sets of them that have leaderboards."""

from dataclasses import dataclass, replace
from typing import ClassVar

from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import OPERATORS, RESULTS
from puzzlehall.i18n import gettext as _

# These are the numeric settings. Changing a range would change the meaning of gameseeds.
RANGES = {"length": range(8, 11), "rounds": range(1, 36), "guesses": range(1, 100)}


@dataclass(frozen=True)
class Settings:
    """A game's settings. The defaults are those of a standard game."""

    ranges: ClassVar[dict[str, range]] = RANGES
    results: ClassVar[range] = RESULTS  # Targets and guesses are among these too.

    length: int = 8
    listed: bool = False  # If true, the secret comes from a list of equations.
    rounds: int = 35
    guesses: int = 1
    extra_logic: bool = True
    redundant_secret: bool = False
    redundant_entries: bool = False
    analysis: bool = True
    repeated_guesses: bool = False

    def __post_init__(self) -> None:
        for name, allowed in self.ranges.items():
            value = getattr(self, name)
            if type(value) is not int or value not in allowed:
                message = _("The setting “{name}” must be a whole number from {low} to {high}.")
                raise AlgebleError(
                    "setting", message.format(name=name, low=allowed[0], high=allowed[-1])
                )

    @property
    def allowed_operators(self) -> str:
        return OPERATORS

    @property
    def mode(self) -> str:
        """The name of the mode that has exactly these settings, or else "custom"."""
        fixed = {settings_for(mode, self.length): mode for mode in MODES}
        return fixed.get(self, "custom")


MODES = {"standard": Settings(), "variant": Settings(rounds=5, guesses=99)}


def settings_for(mode: str, length: int) -> Settings:
    return replace(MODES[mode], length=length)
