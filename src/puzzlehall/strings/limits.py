"""The library's error, and the budget of states and time that stops a question from hanging."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from puzzlehall.i18n import gettext as _
from puzzlehall.refusals import Refusal

STATES = 300_000
SECONDS = 10.0

current_budget = ContextVar("budget", default=(STATES, SECONDS))


class StringsError(Refusal):
    """Raised for bad input, for a machine with no strings, or when a limit is passed."""


@contextmanager
def budget(*, states: int = STATES, seconds: float = SECONDS) -> Iterator[None]:
    """Sets how many states and seconds each stage of a question may use within the `with` block."""
    token = current_budget.set((states, seconds))
    try:
        yield
    finally:
        current_budget.reset(token)


class Meter:
    """Tracks one task's use of the budget. `task` names it in the error message."""

    def __init__(self, task: str) -> None:
        self.task = task
        self.states, self.seconds = current_budget.get()
        self.spent, self.deadline = 0, monotonic() + self.seconds

    def spend(self, states: int = 1) -> None:
        """Counts the states, and raises StringsError if too many are used or time has run out."""
        self.spent += states
        if self.spent > self.states:
            message = _("{task} is past the budget of {states:,} states.")
        elif monotonic() > self.deadline:
            message = _("{task} is past the budget of {seconds:g} seconds.")
        else:
            return
        raise StringsError("limit", message.format(**vars(self)))


def natural(number: int, name: str) -> int:
    """Returns the argument called `name`, capped at 2**63 - 1. A negative one is refused."""
    if (number := operator.index(number)) < 0:
        raise StringsError("argument", _("{name} cannot be negative.").format(name=name))
    return min(number, 2**63 - 1)


def too_deep() -> StringsError:
    return StringsError("limit", _("This is nested too deeply."))


def matches_nothing() -> StringsError:
    return StringsError("empty", _("This matches nothing, in the alphabet and length allowed."))
