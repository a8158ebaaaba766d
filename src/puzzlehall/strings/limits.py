"""The library's one error, and the budget that turns a hang into that error."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

STATES = 300_000
SECONDS = 10.0

_budget = ContextVar("budget", default=(STATES, SECONDS))


class StringsError(Refusal):
    """Bad input, a language with nothing in it, or a question that is past a limit."""


@contextmanager
def budget(*, states: int = STATES, seconds: float = SECONDS) -> Iterator[None]:
    """Within this, a question is refused once it has met so many states or taken so long."""
    token = _budget.set((states, seconds))
    try:
        yield
    finally:
        _budget.reset(token)


class Meter:
    """What one task has left of the budget."""

    def __init__(self, task: str) -> None:
        self.task = task
        self.states, self.seconds = _budget.get()
        self.spent, self.deadline = 0, monotonic() + self.seconds

    def spend(self, states: int = 1) -> None:
        self.spent += states
        if self.spent > self.states:
            message = _("{task} is past the budget of {states:,} states.")
        elif monotonic() > self.deadline:
            message = _("{task} is past the budget of {seconds:g} seconds.")
        else:
            return
        raise StringsError("limit", message.format(**vars(self)))


def too_deep() -> StringsError:
    return StringsError("limit", _("This is nested too deeply."))


def matches_nothing() -> StringsError:
    return StringsError("empty", _("This matches nothing, in the alphabet and length allowed."))
