from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


class AlgebleError(Refusal):
    """A refused expression, move, setting or gameseed. docs/algeble.md has the codes."""


class Contradiction(AlgebleError):
    """Clues that no secret fits. `round` is the first, from 1, after which none does."""

    def __init__(self, round: int) -> None:
        if round == 1:
            message = _("Round 1 contradicts itself: no secret gives those marks.")
        else:
            message = _("Round {round} contradicts the rounds before it: no secret fits them all.")
        super().__init__("contradiction", message.format(round=round))
        self.round, self.args = round, (round,)
