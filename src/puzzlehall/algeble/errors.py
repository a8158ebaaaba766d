from puzzlehall.protocol import Refusal


class AlgebleError(Refusal):
    """An expression, move, setting or gameseed that Algeble refuses. docs/algeble.md has the codes."""
