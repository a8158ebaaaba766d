"""A few requests run at once, and one that waits for a worker gives up its turn meanwhile.

More running threads would only queue for the interpreter, and lengthen the slowest answers. But
with few threads in all, a few slow jobs would stall every page.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

RUNNING, WAITING = 4, 128

_turns = threading.Semaphore(RUNNING)
_mine = threading.local()


def in_turn(application: Callable[..., Any]) -> Callable[..., Any]:
    def take_turn(*arguments: Any) -> Any:
        with _turns:
            _mine.has_turn = True
            return application(*arguments)

    return take_turn


@contextmanager
def standing_aside() -> Iterator[None]:
    """For a wait. All the pools' queues together must stay under WAITING."""
    if not getattr(_mine, "has_turn", False):
        yield
        return
    _turns.release()
    try:
        yield
    finally:
        _turns.acquire()
