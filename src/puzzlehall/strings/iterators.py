"""An iterator that is safe to share between threads, unlike a generator or `itertools.chain`."""

from collections import deque
from collections.abc import Iterator
from threading import Lock


class SharedIterator(Iterator[str]):
    """Iterates over the strings in a series of lists, giving each to exactly one caller."""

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
                except IndexError:  # Another thread has just taken the last string.
                    pass
            with self._lock:
                if not self._ready:
                    self._ready.extend(next(self._batches))
