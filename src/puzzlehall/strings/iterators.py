"""An iterator that several threads may share, as they may not a generator or `itertools.chain`."""

from collections import deque
from collections.abc import Iterator
from threading import Lock


class SharedIterator(Iterator[str]):
    """Gives each string of some batches to exactly one caller, in order."""

    __slots__ = ("_batches", "_lock", "_ready")

    def __init__(self, batches: Iterator[list[str]]) -> None:
        self._batches, self._lock = batches, Lock()
        self._ready: deque[str] = deque()

    def __next__(self) -> str:
        # Popping is atomic, so the lock is needed only once for each batch.
        while True:
            if self._ready:
                try:
                    return self._ready.popleft()
                except IndexError:  # another thread has just taken the last one
                    pass
            with self._lock:
                if not self._ready:
                    self._ready.extend(next(self._batches))
