"""A few requests run at once, and one that waits for a worker gives up its turn meanwhile.

More running threads would only queue for the interpreter, and lengthen the slowest answers. But
with few threads in all, a few slow jobs would stall every page. A turn comes with its connection to
the database, so a server process needs only a few of those.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

RUNNING, WAITING = 2, 128  # all the pools' workers and queues together must stay under WAITING


class Turns:
    def __init__(self) -> None:
        self._free = SimpleQueue[BaseDatabaseWrapper]()
        self._mine = threading.local()
        for _turn in range(RUNNING):
            connection = connections.create_connection(DEFAULT_DB_ALIAS)
            connection.inc_thread_sharing()
            self._free.put(connection)

    def around(self, application: Callable[..., Any]) -> Callable[..., Any]:
        def in_turn(*arguments: Any) -> Any:
            self._take()
            try:
                return application(*arguments)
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
        connections[DEFAULT_DB_ALIAS] = self._mine.connection = self._free.get()

    def _give_up(self) -> None:
        connection, self._mine.connection = self._mine.connection, None
        del connections[DEFAULT_DB_ALIAS]
        self._free.put(connection)
