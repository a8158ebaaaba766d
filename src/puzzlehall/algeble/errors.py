from puzzlehall.protocol import Refusal


class AlgebleError(Refusal):
    """A refused expression, move, setting or gameseed. docs/algeble.md has the codes."""
