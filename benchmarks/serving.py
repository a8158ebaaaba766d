"""A real server on loopback, for the benchmarks that need one."""

import statistics
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

sys.path.append(str(Path(__file__).parents[1]))

from tests.processes import Server, Visitor, newest_puzzle, stored, workers_of

__all__ = [
    "Server",
    "Visitor",
    "millis_of",
    "newest_puzzle",
    "stored",
    "watching_a_page",
    "workers_of",
]


def millis_of(deed):
    began = time.perf_counter()
    deed()
    return (time.perf_counter() - began) * 1000


@contextmanager
def watching_a_page(server, during):
    """Loads the home page again and again meanwhile, and prints how long that took."""
    visitor, done, times = Visitor(server.url), Event(), []
    idle = statistics.median(millis_of(lambda: visitor.get("/")) for _ in range(30))

    def watch():
        while not done.wait(0.02):
            times.append(millis_of(lambda: visitor.get("/")))

    watcher = Thread(target=watch)
    watcher.start()
    yield
    done.set()
    watcher.join()
    median, worst = statistics.median(times), max(times)
    print(f"the home page {during}: median {median:.0f} ms, worst {worst:.0f}; idle {idle:.0f}")
