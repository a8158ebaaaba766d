"""The error for bad input. The hall imports it from `protocol`, which the strings library lacks."""


class Refusal(ValueError):
    """Input that cannot be taken. `code` is for programs, and the message is for the player."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
