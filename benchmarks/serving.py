"""A real server on loopback, for the benchmarks that need one."""

import shutil
import statistics
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from meters import median_millis, millis_of

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT))  # The benchmarks use the tests' own helpers.

from tests.processes import Server, Visitor, newest_puzzle, stored, workers_of  # noqa: E402

__all__ = ["Server", "Visitor", "newest_puzzle", "stored", "workers_of"]


def copy_catalog(folder):
    """It comes from the tests' cache, so `make test` must have run once."""
    shutil.copy(ROOT / ".pytest_cache/d/built-home/catalog.sqlite3", folder)


def family_of(server, postgres=None):
    """Returns the ids of a server's processes, and of its database's."""
    roots = [server.process.pid, *([postgres.pid] if postgres else [])]
    return [each for pid in roots for each in (pid, *workers_of(pid))]


@contextmanager
def watching_a_page(server, during):
    """Loads the home page again and again meanwhile, and prints how long that took."""
    visitor, done, times = Visitor(server.url), Event(), []
    idle = median_millis(lambda: visitor.get("/"), 30)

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
