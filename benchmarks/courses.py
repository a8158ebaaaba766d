"""The courses through a real server: a first start, and wrong answers beside the home page."""

import json
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from meters import median_millis, millis_of
from serving import Server, Visitor, stored

from puzzlehall.blanks.course.dealing import settings_for
from puzzlehall.blanks.course.game import GAME
from puzzlehall.blanks.course.judging import judge
from puzzlehall.blanks.course.lessons import course, exercises_in
from puzzlehall.blanks.course.running import wanted_by


def first_start(home):
    """The catalog is being built meanwhile, as it is for any new hall."""
    began = time.perf_counter()
    with Server(home, builds=True) as server:
        visitor = Visitor(server.url)
        visitor.get("/")
        print(f"the home page is up after {time.perf_counter() - began:.1f} s")
        for track in ("wolfram", "python"):
            visitor.post(f"/learn/{track}/next/")
            assert "Check" in visitor.post(f"/learn/{track}/next/", step="read")
            print(f"{track}: the first exercise shows after {time.perf_counter() - began:.1f} s")


def wrong_answers(server, track):
    """Yields the milliseconds until the new page, for one wrong answer to each first few blanks."""
    visitor = Visitor(server.url)
    visitor.get("/")
    for lesson in course(track):
        for _each in range(3):
            visitor.post(f"/learn/{track}/next/", lesson=lesson.slug, step="read")
            [(settings,)] = stored(
                server.home, "SELECT settings FROM hall_play ORDER BY id DESC LIMIT 1"
            )
            helps, url = GAME.read_settings(json.loads(settings)).helps, visitor.url
            if len(helps) == 1:
                pages, body = [], urlencode({"number": 0, "answer": helps[0].rivals[0]}).encode()
                as_its_script = {"X-Fragment": "1", "X-CSRFToken": visitor.token}
                send = partial(visitor.get, url, body, as_its_script)
                millis = millis_of(lambda send=send, pages=pages: pages.append(send()))
                if "Not yet." in pages[0]:
                    yield millis
            [(number, status)] = stored(
                server.home, "SELECT move_count, status FROM hall_play ORDER BY id DESC LIMIT 1"
            )
            if status == "open":
                visitor.post(url, number=number, kind="reveal")


def judged_alone(track):
    """Yields the milliseconds that the judge takes over a wrong answer to each single blank."""
    for lesson, exercise in exercises_in(track):
        if len(exercise.answers) == 1:
            rivals = settings_for(track, lesson, exercise, "lesson").helps[0].rivals
            wanted_by(track, exercise)  # The exercise's page has already shown this.
            yield millis_of(partial(judge, track, exercise, rivals[:1], []))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        first_start(Path(folder, "new"))
        with Server(Path(folder)) as server:
            visitor = Visitor(server.url)
            home = median_millis(lambda: visitor.get("/"), 50)
            print(f"the home page: median {home:.0f} ms")
            for track in ("wolfram", "python"):
                times = list(wrong_answers(server, track))
                print(f"{track}: {len(times)} new pages, median {statistics.median(times):.0f} ms")
    for track in ("wolfram", "python"):
        times = list(judged_alone(track))
        print(
            f"{track}: {len(times)} wrong answers judged, median {statistics.median(times):.1f} ms"
        )
