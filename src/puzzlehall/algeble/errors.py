from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


class AlgebleError(Refusal):
    """Raised for a refused expression, move, setting or gameseed. See docs/algeble.md for codes."""


class Contradiction(AlgebleError):
    """Raised when no secret fits the clues. `round`, from 1, is the first after which none does."""

    def __init__(self, round: int) -> None:
        if round == 1:
            message = _("Round 1 contradicts itself: no secret gives those marks.")
        else:
            message = _("Round {round} contradicts the rounds before it: no secret fits them all.")
        super().__init__("contradiction", message.format(round=round))
        self.round, self.args = round, (round,)
