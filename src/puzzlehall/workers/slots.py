"""Decides which waiting job gets a worker next."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Condition
from typing import Generic, TypeVar

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

T = TypeVar("T")

# A view sets this when its request is for assigned work. That request's jobs then go first.
has_priority = ContextVar("has_priority", default=False)


class Busy(Refusal):
    """The job was not done because no worker was available, so it may be retried."""

    def __init__(self) -> None:
        super().__init__("busy", _("The hall is busy. Try again in a moment."))


class Slots(Generic[T]):
    """Lends workers to threads, in order of arrival, but to those with priority first.

    Threads without priority never hold the last `reserved` workers, and have a queue of their own.
    So they can neither delay nor crowd out a thread that has it.
    """

    def __init__(self, workers: Sequence[T], *, reserved: int, queue: int) -> None:
        # It is a stack, so a second worker starts only under load.
        self._idle = list(reversed(workers))
        self._unreserved, self._queue = len(workers) - reserved, queue
        self._waiting = {True: deque[object](), False: deque[object]()}
        self._changed = Condition()

    @contextmanager
    def borrow(self, patience: float) -> Iterator[T]:
        """Yields a worker. Raises Busy if the queue is full, or after `patience` seconds in it."""
        priority, ticket = has_priority.get(), object()
        waiting = self._waiting[priority]

        def is_next() -> bool:
            may_take = priority or (self._unreserved > 0 and not self._waiting[True])
            return bool(self._idle) and waiting[0] is ticket and may_take

        with self._changed:
            waiting.append(ticket)
            try:
                if not self._changed.wait_for(is_next, patience * (len(waiting) <= self._queue)):
                    raise Busy
            finally:
                waiting.remove(ticket)
                self._changed.notify_all()
            worker = self._idle.pop()
            self._unreserved -= not priority
        try:
            yield worker
        finally:
            with self._changed:
                self._idle.append(worker)
                self._unreserved += not priority
                self._changed.notify_all()
