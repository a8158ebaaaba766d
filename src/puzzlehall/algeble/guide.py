"""The guided first game: three short puzzles that lead from Equation to Junior to Standard."""

from dataclasses import dataclass
from typing import NamedTuple

from puzzlehall.algeble.equation.settings import EquationSettings
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.wording import AnyView
from puzzlehall.i18n import Text, gettext_lazy
from puzzlehall.i18n import gettext as _


class Step(NamedTuple):
    advice: Text
    entry: str = ""  # The player is asked to type this. The last step leaves them to think.

    def __str__(self) -> str:
        return self.advice.format(entry=self.entry)


@dataclass(frozen=True)
class Part:
    game: str
    settings: Settings | EquationSettings
    seed: int
    steps: tuple[Step, ...]  # There is one for each number of clues so far.
    lesson: Text  # This is said at its end.

    @property
    def number(self) -> int:
        return PARTS.index(self) + 1

    @property
    def title(self) -> str:
        return _("Guide {number}/{of}").format(number=self.number, of=len(PARTS))

    @property
    def following(self) -> "Part | None":
        return next(iter(PARTS[self.number :]), None)

    def step_at(self, view: AnyView) -> Step:
        """Returns what to tell the player now. The script holds only while they follow it."""
        entries = [clue.entry for clue in view.clues]
        if entries == [step.entry for step in self.steps[: len(entries)]]:
            step = self.steps[len(entries)]
            if view.phase != "guesses":
                return step
            if not step.entry:
                return Step(_("Work out the secret sum, and type its result."))
        return Step(_("Now you are on your own. Read the marks, and take a hint if you are stuck."))


PARTS = (
    Part(
        "equation",
        EquationSettings(6),
        122,  # The secret is 6+8=14.
        (
            Step(
                gettext_lazy(
                    "I am hiding an equation. For a clue, type {entry} on the keys, and "
                    "press Enter."
                ),
                "9+3=12",
            ),
            Step(
                gettext_lazy(
                    "Green O means the right place. Grey X means that I have no 9, 3 or 2. Now "
                    "type {entry}."
                ),
                "4+6=10",
            ),
            Step(
                gettext_lazy(
                    "Yellow # means that I have a 4 and a 6, but in other places. Can you find "
                    "my equation?"
                )
            ),
        ),
        gettext_lazy("That was Equation. In Junior, you find only what the secret adds up to."),
    ),
    Part(
        "junior",
        JuniorSettings(listed=True),
        23_965_599,  # The secret is 34+25, and the first targets are 50 and 71.
        (
            Step(
                gettext_lazy(
                    "Now I am hiding a sum, and you must name its result. To earn a clue, make "
                    "the target, 50: type {entry}."
                ),
                "34+16",
            ),
            Step(
                gettext_lazy("My sum starts with 34+. The next target is 71, so type {entry}."),
                "51+20",
            ),
            Step(
                gettext_lazy(
                    "The yellow 5 has only one place left. Pencil it in to see what my sum makes. "
                    "Then guess the result."
                )
            ),
        ),
        gettext_lazy("That was Junior. Standard is the same game, with longer secrets."),
    ),
    Part(
        "algeble",
        Settings(listed=True),
        36_484_777_150,  # The secret is 1100-350, and the first targets are 420 and 800.
        (
            Step(
                gettext_lazy(
                    "This secret has 8 characters, and you get just one guess. Make 420: type "
                    "{entry}."
                ),
                "1100-680",
            ),
            Step(
                gettext_lazy("Two places to go. Try some new digits there: type {entry}."),
                "1150-350",
            ),
            Step(gettext_lazy("You have found every place. Work it out, and guess the result.")),
        ),
        gettext_lazy("That was Standard. Now you know all three: pick your next game."),
    ),
)
