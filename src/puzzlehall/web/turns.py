"""A few requests run at once, and one that waits for a worker gives up its turn meanwhile.

More running threads would only queue for the interpreter, and lengthen the slowest answers. But
with few threads in all, a few slow jobs would stall every page. A turn comes with its connection to
the database, so a server process needs only a few of those.
"""

import heapq
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from queue import SimpleQueue
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

RUNNING, WAITING = 2, 128  # all the pools' workers and queues together must stay under WAITING
# Seconds in the queue, beside a page. A player waits for a post, and nobody for a poll. Polls that
# are held back also come less often, which is what a full server needs.
_HEAD_START, _HANDICAP = 1.0, 5.0


class Turns:
    def __init__(self) -> None:
        self._free = [connections.create_connection(DEFAULT_DB_ALIAS) for _turn in range(RUNNING)]
        for connection in self._free:
            connection.inc_thread_sharing()
        self._queue: list[tuple[float, int, SimpleQueue[BaseDatabaseWrapper]]] = []
        self._lock, self._numbers, self._mine = threading.Lock(), count(), threading.local()

    def around(self, application: Callable[..., Any]) -> Callable[..., Any]:
        def in_turn(environ: dict[str, Any], *arguments: Any) -> Any:
            is_post, is_poll = environ["REQUEST_METHOD"] == "POST", "HTTP_X_STAMP" in environ
            self._mine.since = time.monotonic() - is_post * _HEAD_START + is_poll * _HANDICAP
            self._take()
            try:
                return application(environ, *arguments)
            finally:
                self._give_up()

        return in_turn

    @contextmanager
    def standing_aside(self) -> Iterator[None]:
        connection = getattr(self._mine, "connection", None)
        if not connection or connection.in_atomic_block:
            yield
            return
        self._give_up()
        try:
            yield
        finally:
            self._take()

    def _take(self) -> None:
        handed = SimpleQueue[BaseDatabaseWrapper]()
        with self._lock:
            heapq.heappush(self._queue, (self._mine.since, next(self._numbers), handed))
            self._hand_on()
        connections[DEFAULT_DB_ALIAS] = self._mine.connection = handed.get()

    def _give_up(self) -> None:
        connection, self._mine.connection = self._mine.connection, None
        del connections[DEFAULT_DB_ALIAS]
        with self._lock:
            self._free.append(connection)
            self._hand_on()

    def _hand_on(self) -> None:
        if self._free and self._queue:
            heapq.heappop(self._queue)[-1].put(self._free.pop())
