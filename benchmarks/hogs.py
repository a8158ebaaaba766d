"""A class of 30 at work while somebody else does their worst, on one server process.

Usage: hogs.py sqlite|postgresql [NAME...]

The pupils are those of load.py, at twice their pace. The baseline is the same class, undisturbed.
It fails if a move of theirs is refused, or the 99th percentile of their moves reaches a second.
"""

import asyncio
import json
import statistics
import sys
from collections import Counter
from dataclasses import asdict
from datetime import timedelta
from itertools import count, cycle

from classroom import new_class, new_hall, session_of
from crowd import Browser
from load import Lesson, a_class, run_in_parts
from meters import p99
from serving import Server

from puzzlehall.algeble.settings import Settings
from puzzlehall.blanks.examples import Draft
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.blanks.verifying import verify
from puzzlehall.divisor import world
from puzzlehall.divisor.bot import replay_by_bot

SECONDS = 45


def undisturbed():
    return []


def sending(body_bytes, bytes_a_second):
    async def send(port):
        _reader, writer = await asyncio.open_connection("127.0.0.1", port)
        head = f"POST /algeble/custom/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {body_bytes}"
        cookie = f"Cookie: puzzlehall_csrf={'x' * 32}"
        kind = "Content-Type: application/x-www-form-urlencoded"
        writer.write(f"{head}\r\n{cookie}\r\n{kind}\r\n\r\npasted=".encode())
        try:
            while True:
                await asyncio.sleep(0.1)
                writer.write(b"x" * (bytes_a_second // 10))
        finally:
            writer.close()

    return send


def stalled_posts():
    return [sending(1000, 0)] * 200


def slow_uploads():
    return [sending(990_000, 10_000)] * 20


def sign_ups():
    numbers = count()

    async def sign_up(port):
        fields = {"name": f"crowd {next(numbers)}", "new_password": "a long enough phrase"}
        return await once(port, "", "/accounts/sign-up/", **fields)

    return [sign_up] * 200


def long_lists():
    fields = {name: value for name, value in asdict(Settings()).items() if value is not False}
    fields |= {"source": "own", "pasted": "x\n" * 99_000}
    return [lambda port: once(port, "", "/algeble/custom/", **fields)] * 8


def slow_answers():
    """They come from a pupil of another class, so they have priority too."""
    from puzzlehall.games.blanks import exercises
    from puzzlehall.hall.models import Assignment
    from puzzlehall.hall.plugins import Deal
    from puzzlehall.hall.school import assignments

    draft = Draft("wolfram", "Slow", "", "IntegerLength[10^17]")
    settings = exercises.settings_for(verify(draft, TRACKS["wolfram"].pool).example, "easy")
    _teacher, other, [pupil] = new_class(1)
    assignment = Assignment(klass=other.klass, title="Slow")
    assignments.create(
        assignment, [assignments.new_task("blanks", Deal(settings, 1)) for _each in range(30)]
    )
    plays = [assignments.start_or_resume(pupil.player, task) for task in assignment.tasks.all()]
    session = session_of(pupil.player)

    def sender():
        urls = cycle(f"/blanks/play/{play.token}/" for play in plays)  # A play judges it only once.
        return lambda port: once(port, session, next(urls), number=0, answer="Fibonacci")

    return [sender() for _each in range(45)]


def false_replays():
    from puzzlehall.hall import players, plays

    guest, settings, scores = players.new_guest(), world.Settings("journey"), count(10**6)
    play = plays.start(guest, "divisor", asdict(settings), ranked=True, seed=1)
    play.started_at -= timedelta(hours=1)
    play.save()
    replay, session = replay_by_bot(settings, 1).as_json(), session_of(guest)
    url = f"/divisor/play/{play.token}/result/"
    return [
        lambda port: once(port, session, url, json.dumps(replay | {"score": next(scores)}))
    ] * 12


def cards():
    teacher, assignment, _pupils = new_class(1000)
    session, url = session_of(teacher), f"/classes/class/{assignment.klass.token}/cards/"
    return [lambda port: once(port, session, url)] * 4


HOGS = (undisturbed, stalled_posts, slow_uploads, sign_ups, long_lists)
HOGS += (slow_answers, false_replays, cards)


async def once(port, session, url, body=None, **fields):
    """Returns the status of one request, from a new browser."""
    browser = Browser(port, session)
    try:
        asking = browser.post(url, body, **fields) if body or fields else browser.get(url)
        return (await asking).status
    finally:
        browser.close()


async def during(lesson, klass, senders):
    """Has each sender repeat its request through the lesson, and counts their statuses."""
    statuses = Counter()

    async def keep_sending(send):
        while True:
            statuses[status := await send(lesson.port)] += 1
            await asyncio.sleep(5 * (status in (429, 503)))  # The hall asks for this pause.

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep_sending(send)) for send in senders]
        await lesson.run([klass], SECONDS)
        for task in tasks:
            task.cancel()
    return statuses


def holds(folder, hog):
    klass, senders = a_class(), hog()
    with Server(folder) as server:
        lesson = Lesson(server.port, pace=2, arriving=5)
        asyncio.run(lesson.warm_up(*a_class()))
        statuses = asyncio.run(during(lesson, klass, senders))
    moves = lesson.moves
    slowest = p99(moves)
    print(
        f"{hog.__name__}: {len(moves)} moves, median {statistics.median(moves):.0f} ms,",
        f"p99 {slowest:.0f}; refused: {dict(lesson.errors) or 'none'};",
        f"the hog got {dict(statuses)}",
        flush=True,
    )
    return slowest < 1000 and not lesson.errors


if __name__ == "__main__":
    chosen = [hog for hog in HOGS if hog.__name__ in sys.argv[2:]] or HOGS
    with new_hall(sys.argv[1]) as (folder, _postgres):
        run_in_parts(1)
        sys.exit(any([not holds(folder, hog) for hog in chosen]))  # noqa: C419
