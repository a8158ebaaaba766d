"""The judge through a real server, on Linux."""

import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import quote

from meters import megabytes, millis_of
from serving import Server, Visitor, copy_catalog, newest_puzzle, watching_a_page, workers_of

from puzzlehall.blanks.course.lessons import summaries

CLASS = 30


def first_start(home):
    began = time.perf_counter()
    with Server(home, builds=True) as server:
        for track in ("python", "wolfram"):
            while "Or pick a category" not in Visitor(server.url).get(f"/blanks/?track={track}"):
                time.sleep(0.2)
            print(f"first start: {track} is playable after {time.perf_counter() - began:.1f} s")
        for track in ("python", "wolfram"):  # A taught term's examples start the courses' engines.
            term = quote(next(each for each in summaries(track) if "/" not in each))
            Visitor(server.url).get(f"/blanks/reference/{track}/{term}/")
        print(f"workers while the catalog is built: {most_megabytes(server, 20):.0f} MB at most")


def seated(server, track):
    visitor = Visitor(server.url)
    visitor.get("/blanks/")
    visitor.post("/blanks/new/", track=track, level="easy")
    return visitor, newest_puzzle(server.home)["hidden"][0]["name"]


def answer(visitor, name):
    page = visitor.post("", number=0, answer=name)
    assert "Not yet." in page or "Right!" in page


def most_megabytes(server, seconds):
    """Returns the most that the workers and their forks hold together, over that time."""
    most, end = 0, time.perf_counter() + seconds
    while not most or time.perf_counter() < end:
        most = max(most, megabytes(workers_of(server.process.pid)[1:]))
        time.sleep(0.1)
    return most


def warm(server, track, others):
    def another():
        visitor, _hidden = seated(server, track)
        return partial(answer, visitor, random.choice(others))

    another()()
    hidden = statistics.median(
        millis_of(partial(answer, *seated(server, track))) for _ in range(CLASS)
    )
    other = statistics.median(millis_of(another()) for _ in range(2 * CLASS))
    print(f"{track}: the hidden symbol {hidden:.0f} ms, another {other:.0f} ms (medians)")
    answers = [another() for _ in range(CLASS)]
    with watching_a_page(server, "meanwhile"), ThreadPoolExecutor(CLASS) as threads:
        last = max(threads.map(millis_of, answers))
    print(f"{CLASS} at once: all answered, the last in {last:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        first_start(Path(folder, "new"))
        copy_catalog(folder)
        with Server(Path(folder)) as server:
            warm(server, "wolfram", ["Length", "First", "Reverse", "Total", "Max", "Sort"])
            warm(server, "python", ["sum", "max", "sorted", "count", "mean", "upper"])
            print(f"workers: {most_megabytes(server, 0):.0f} MB together")
