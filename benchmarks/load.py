"""Classes of 30 that play all three games at once, with the pupils on the server's own cores.

Usage: load.py sqlite|postgresql [PUPILS [SECONDS] | --most]

By default it runs 300 pupils for two minutes. With --most, it adds 60 at a time from 120, for a
minute each, until the hall fails them: by an error, a move's 99th percentile of 250 ms, or 1 GB.
The engines have started beforehand; blanks_judge.py times that.

A pupil signs in by card, makes a round of Algeble every 2 to 6 s, answers a blank every 6 to 18 s
(wrongly twice, which the engine must run), and plays LuckyDivisor in real time, handing in each
number. Every page that a pupil opens follows its feed, as does each class's projector.
"""

import asyncio
import json
import random
import re
import statistics
import sys
import time
from collections import Counter, defaultdict
from contextlib import aclosing, asynccontextmanager
from functools import partial

from classroom import entry_for, new_class, new_hall, run_in_parts, session_of
from crowd import Browser, allow_many_connections
from meters import baseline_millis, cpu_seconds, megabytes, p99, stolen_seconds
from msgspec import convert
from serving import Server, family_of

from puzzlehall.algeble.puzzles import puzzle_for
from puzzlehall.algeble.settings import Settings
from puzzlehall.blanks.examples import Example
from puzzlehall.blanks.game import hidden_in

CLASS, SCHOOL, SIZES = 30, 300, range(120, 1501, 60)
WORKERS = 2  # one a core
ARRIVING_SECONDS = 30
WRONG = {"python": ["len", "sum", "min"], "wolfram": ["Length", "Total", "First"]}


def attribute_in(page, name):
    return page.partition(f' {name}="')[2].partition('"')[0]


class Lesson:
    def __init__(self, port, pace=1, arriving=ARRIVING_SECONDS):
        self.port, self.millis, self.errors = port, defaultdict(list), Counter()
        self.browsers, self.baseline, self.pace, self.arriving = [], [], pace, arriving
        self.streams = self.messages = 0

    @property
    def moves(self):
        return [ms for kind in ("Algeble", "blanks", "LuckyDivisor") for ms in self.millis[kind]]

    def browser(self, session=""):
        self.browsers.append(Browser(self.port, session))
        return self.browsers[-1]

    async def timed(self, kind, asking):
        began = time.perf_counter()
        answer = await asking
        self.millis[kind].append(1000 * (time.perf_counter() - began))
        if answer.status not in (200, 204, 302) or answer.text.startswith('{"problem"'):
            problem = re.findall(r'role="alert">([^<]+)', answer.text)
            self.errors[f"{kind}: {answer.status} {' '.join(problem)}".strip()] += 1
        return answer

    @asynccontextmanager
    async def on_page(self, browser, path):
        """Opens a page, and follows its feed until the block ends."""
        page = (await self.timed("page", browser.get(path))).text
        following = asyncio.create_task(self.follow(browser, path, page))
        try:
            yield
        finally:
            following.cancel()

    async def follow(self, browser, path, page):
        """Does as fresh.js and countdown.js do: a new stamp fetches the page again."""
        stamp, self.streams = attribute_in(page, "data-stamp"), self.streams + 1
        if not (feed := attribute_in(page, "data-feed") or attribute_in(page, "data-clock")):
            self.errors["a page without a feed"] += 1
            return
        async with aclosing(browser.events(feed)) as messages:
            async for message in messages:
                self.messages += 1
                if message.get("stamp", stamp) != stamp:
                    page = (await self.timed("refetch", browser.get(path, stamp))).text
                    stamp = attribute_in(page, "data-stamp") or stamp
        self.errors["a feed that was refused"] += 1

    async def stay_on(self, browser, path):
        async with self.on_page(browser, path):
            await asyncio.Event().wait()

    async def pupil(self, card, work, tasks):
        dice, browser = random.Random(card), self.browser()
        await asyncio.sleep(dice.uniform(0, self.arriving))
        await self.timed("page", browser.post("/classes/join/", code=card))
        for path in ("/classes/", work):
            async with self.on_page(browser, path):
                await asyncio.sleep(dice.uniform(1, 3) / self.pace)
        for task in tasks[dice.randrange(5) :]:
            url = (await self.timed("page", browser.post(f"{work}{task.place}/"))).location
            async with self.on_page(browser, url):
                await getattr(self, task.game)(browser, url, task, dice)
        await self.stay_on(browser, work)

    async def algeble(self, browser, url, task, dice):
        puzzle = puzzle_for(Settings(**task.settings), task.seed)
        moves = [("entry", entry_for(target)) for target in puzzle.targets[: dice.randint(4, 9)]]
        for number, (kind, text) in enumerate(
            [*moves, ("begin-guessing", ""), ("guess", puzzle.result)]
        ):
            await asyncio.sleep(dice.uniform(2, 6) / self.pace)
            await self.timed(
                "Algeble", browser.post(url, scripted=True, number=number, kind=kind, text=text)
            )

    async def blanks(self, browser, url, task, dice):
        example = convert(task.settings["example"], Example)
        [right] = hidden_in(example, "easy", task.seed)
        for number, name in enumerate(
            [*[n for n in WRONG[example.track] if n != right][:2], right]
        ):
            await asyncio.sleep(dice.uniform(6, 18) / self.pace)
            answering = browser.post(url, scripted=True, number=number, answer=name)
            if "Next puzzle" in (await self.timed("blanks", answering)).text:
                break

    async def divisor(self, browser, url, task, dice):
        await asyncio.sleep(dice.uniform(0, 5))
        played = 0
        for part in run_in_parts(task.seed):
            await asyncio.sleep((part.ticks - played) / 60)
            played, sent = part.ticks, json.dumps(part.as_json())
            await self.timed("LuckyDivisor", browser.post(f"{url}result/", sent))

    async def warm_up(self, _session, _live, work, tasks, cards):
        """A class answers a blank of each track, which reaches every server process."""

        async def answer(card):
            browser = Browser(self.port)
            await browser.post("/classes/join/", code=card)
            for task in [each for each in tasks if each.game == "blanks"][:2]:
                url = (await browser.post(f"{work}{task.place}/")).location
                await browser.post(
                    url, number=0, answer=WRONG[task.settings["example"]["track"]][0]
                )
            browser.close()

        await asyncio.gather(*map(answer, cards))

    async def run(self, classes, seconds, family=list):
        """Returns the peak megabytes of the processes that `family` lists."""
        doing = []
        for session, live, work, tasks, cards in classes:
            doing.append(self.stay_on(self.browser(session), live))
            doing += [self.pupil(card, work, tasks) for card in cards]
        running, peak, end = asyncio.gather(*doing), 0, time.monotonic() + seconds
        while time.monotonic() < end and not running.done():
            await asyncio.sleep(2)
            self.baseline.append(baseline_millis())
            peak = max(peak, await asyncio.to_thread(lambda: megabytes(family())))
        running.cancel()
        await asyncio.wait([running])
        assert isinstance(running.exception(), asyncio.CancelledError), running.exception()
        for browser in self.browsers:
            browser.close()
            self.streams += browser.renewals
            self.errors += Counter({"broken streams": browser.broken_streams})
        return peak


def a_class(size=CLASS):
    teacher, assignment, pupils = new_class(size, repeats=3)
    return (
        session_of(teacher),
        f"/classes/class/{assignment.klass.token}/live/",
        f"/classes/work/{assignment.token}/",
        list(assignment.tasks.all()),
        [pupil.card for pupil in pupils],
    )


def holds(folder, postgres, pupils=SCHOOL, seconds=120):
    classes = [a_class(min(CLASS, pupils - first)) for first in range(0, pupils, CLASS)]
    run_in_parts(1)
    with Server(folder, "--workers", WORKERS) as server:
        lesson, family = Lesson(server.port), partial(family_of, server, postgres)
        asyncio.run(lesson.warm_up(*a_class()))
        before, stolen_before = cpu_seconds(family()), stolen_seconds()
        peak = asyncio.run(lesson.run(classes, seconds, family))
        busy = (cpu_seconds(family()) - before) / seconds
        stolen = (stolen_seconds() - stolen_before) / seconds
    lesson.millis["any move"] = lesson.moves
    slowest = {kind: p99(times) for kind, times in lesson.millis.items() if times}
    print(f"{pupils} pupils for {seconds} s: {peak:.0f} MB, {busy:.2f} cores")
    print(f"  baseline: {statistics.median(lesson.baseline):.1f} ms, {stolen:.2f} cores stolen")
    print(f"  errors: {dict(lesson.errors) or 'none'}")
    print(f"  streams: {lesson.streams}, with {lesson.messages} messages")
    for kind, late in slowest.items():
        count, median = len(lesson.millis[kind]), statistics.median(lesson.millis[kind])
        print(f"  {kind}: {count}, median {median:.0f} ms, p99 {late:.0f}", flush=True)
    return not lesson.errors and slowest["any move"] < 250 and peak < 1000


if __name__ == "__main__":
    allow_many_connections()
    with new_hall(sys.argv[1]) as (folder, postgres):
        if "--most" not in sys.argv:
            given = [int(each) for each in sys.argv[2:4]]
            sys.exit(not holds(folder, postgres, *given))
        print(
            "It fails at",
            next((n for n in SIZES if not holds(folder, postgres, n, 60)), "none"),
        )
