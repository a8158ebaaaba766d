"""Those who play through crashes.py's harms. Each keeps a record of what the hall acknowledged.

A group's `play` goes on until the crowd stops. Its `faults` then yields each way in which the
database differs from that record.
"""

import asyncio
import random
import re
from collections import Counter, defaultdict
from contextlib import aclosing
from functools import partial
from http import HTTPStatus

from classroom import entry_for, new_class, session_of
from crowd import Browser, screen_in

from puzzlehall.blanks.course.lessons import course
from puzzlehall.blanks.course.progress import Standing
from puzzlehall.divisor.factorise.levels import Settings
from puzzlehall.divisor.factorise.questions import primes_of
from puzzlehall.workers import Busy

REFUSED = HTTPStatus.UNPROCESSABLE_ENTITY


class Crowd:
    """What all the groups share. It counts by the stage of harm that is under way."""

    def __init__(self, port):
        self.port, self.stage, self.is_stopping = port, "the start", False
        self.statuses, self.acknowledged = defaultdict(Counter), defaultdict(Counter)

    def browser(self, session):
        return Browser(self.port, session, haste=20)  # The server lives only a second or two.

    def count(self, what, number=1):
        self.acknowledged[self.stage][what] += number

    async def once(self, send):
        """Returns the answer, or None if there was none or it said to try again."""
        answer = await send()
        status = (
            503 if answer.status == REFUSED and Busy().message in answer.text else answer.status
        )
        self.statuses[self.stage][status] += 1
        if status in (200, 302, REFUSED):
            return answer
        assert status == 0 or (status == 503 and "try again" in answer.text.lower()), answer
        await asyncio.sleep(0.05)
        return None

    async def until_answered(self, ask, *arguments, **fields):
        """Sends the same again, as a page does."""
        while not (answer := await self.once(partial(ask, *arguments, **fields))):
            pass
        return answer


def _token_in(url):
    return url.split("/")[-2]


class Algeble:
    """Guests who play flat out."""

    counted = ("Algeble moves",)

    def __init__(self, size):
        from puzzlehall.hall import players

        self.sessions = [session_of(players.new_guest()) for _each in range(size)]
        self.entries = defaultdict(list)  # Its keys are the plays' tokens.

    async def play(self, crowd):
        await asyncio.gather(*(self._guest(crowd, crowd.browser(each)) for each in self.sessions))

    async def _guest(self, crowd, browser):
        post = partial(crowd.until_answered, browser.post)
        while not crowd.is_stopping:
            url = (await post("/algeble/new/", mode="standard", length=8)).location
            page = (await crowd.until_answered(browser.get, url)).text
            target = int(page.partition('id="target">')[2][:3])
            for number in range(12):
                entry = entry_for(target)
                answer = await post(url, scripted=True, number=number, kind="entry", text=entry)
                assert f'"number": {number + 1},' in answer.text, answer
                self.entries[_token_in(url)].append(entry)
                crowd.count("Algeble moves")
                target = int(answer.text.partition('"target": ')[2][:3])
                await asyncio.sleep(0.02)

    def faults(self):
        from puzzlehall.hall.models import Play

        stored = dict(Play.objects.filter(game="algeble").values_list("token", "moves"))
        for token, entries in self.entries.items():
            if [each["move"]["text"] for each in stored.get(token, [])] != entries:
                yield f"the moves of play {token} differ"


class Learners:
    """A class that works through the Python course. Half have each lesson as set work."""

    counted = ("moves in lessons", "marks for exercises")

    def __init__(self, size):
        from puzzlehall.games.learn import setting
        from puzzlehall.hall.school import library

        teacher, assignment, self.pupils = new_class(size)
        self.set_work = {}
        for lesson in course("python"):
            piece = setting.piece_for(teacher, "python", lesson)
            [self.set_work[lesson.slug]] = library.set_for(piece, {assignment.klass: None})
        self.sessions = {pupil: session_of(pupil.player) for pupil in self.pupils}
        # By pupil, these are each play's moves, and each lesson's pairs of "won" and "clean".
        self.moves = defaultdict(dict)
        self.results = defaultdict(partial(defaultdict, list))

    async def play(self, crowd):
        await asyncio.gather(*(self._learner(crowd, pupil) for pupil in self.pupils))

    def _has_set_work(self, pupil):
        return pupil.pk % 2

    async def _learner(self, crowd, pupil):
        post = partial(crowd.until_answered, crowd.browser(self.sessions[pupil]).post)
        for lesson in course("python"):
            for place, exercise in enumerate(lesson.exercises):
                if crowd.is_stopping:
                    return
                if self._has_set_work(pupil):
                    begun = await post(f"/classes/work/{self.set_work[lesson.slug].token}/{place}/")
                else:
                    begun = await post("/learn/python/next/", lesson=lesson.slug, step="read")
                made = self.moves[pupil][_token_in(begun.location)] = []
                for kind, answers in _moves_at(exercise):
                    await asyncio.sleep(random.uniform(0.2, 0.8))
                    move = {"number": len(made), "kind": kind, "answer": answers}
                    answer = await post(begun.location, scripted=True, **move)
                    assert answer.status == 200, answer
                    made.append((kind, answers))
                    crowd.count("moves in lessons")
                    if "Not yet." not in answer.text:
                        break
                is_won = kind == "answer"
                is_clean = is_won and (len(made) == 1 or exercise.kind == "write")
                self.results[pupil][lesson.slug].append((is_won, is_clean))
                crowd.count("marks for exercises", self._has_set_work(pupil))
            crowd.count("stars", self._standing(pupil, lesson).stars)

    def _standing(self, pupil, lesson):
        cleans = [is_clean for _is_won, is_clean in self.results[pupil][lesson.slug]]
        return Standing(len(cleans), sum(cleans), len(lesson.exercises))

    def faults(self):
        from puzzlehall.games.learn.learners import progress_of

        for pupil in self.pupils:
            stored = {
                token: [(each["move"]["kind"], each["move"].get("answers", [])) for each in moves]
                for token, moves in pupil.player.plays.values_list("token", "moves")
            }
            if stored != self.moves[pupil]:
                yield f"the plays of {pupil} differ"
            progress = progress_of(pupil.player, "python")
            for lesson in course("python"):
                if progress.standing(lesson) != self._standing(pupil, lesson):
                    yield f"the stars of {pupil} for {lesson.slug} differ"
                results = self.results[pupil][lesson.slug] if self._has_set_work(pupil) else []
                marks = [float(is_won) for is_won, _is_clean in results]
                if _marks_for(self.set_work[lesson.slug], pupil) != marks:
                    yield f"the marks of {pupil} for {lesson.slug} differ"


def _moves_at(exercise):
    """Returns moves that end an exercise. A worker must run each wrong answer that is code."""
    if exercise.kind == "predict":
        return [("answer", [str(place)]) for place in range(len(exercise.wrong) + 1)]
    if exercise.kind == "order":
        return [("reveal", [])]
    if exercise.kind == "write":
        return [("answer", ["print(1 / 0)"]), ("answer", [exercise.whole])]
    is_name = all(answer.isidentifier() for answer in exercise.answers)
    slips = [("answer", ["zzz"] * len(exercise.answers))] * (is_name and random.random() < 0.5)
    return [*slips, ("answer", list(exercise.answers))]


def _marks_for(assignment, pupil):
    """Returns the stored mark for each task that the pupil has done."""
    attempts = assignment.attempts.filter(player=pupil.player)
    return [credit for attempt in attempts for credit, is_done in attempt.marks if is_done]


class LiveClass:
    """A teacher who hosts one game of factors after another, for their class's marks."""

    counted = ("live answers", "live games")
    NUMBERS = (12, 45, 70)

    def __init__(self, size):
        from puzzlehall.hall.plugins import Deal
        from puzzlehall.hall.school import assignments, library

        self.teacher, assignment, pupils = new_class(size)
        tasks = [assignments.new_task("calm", Deal(Settings(3, ((n,),)), 1)) for n in self.NUMBERS]
        piece = library.store(library.new_piece(self.teacher, title="Factors"), tasks)
        self.asked = {"host_piece": 1, "piece": piece.token, "class": assignment.klass.token}
        self.host_session = session_of(self.teacher)
        self.sessions = {pupil: session_of(pupil.player) for pupil in pupils}
        self.answers = {}  # By a game's token and a pupil, this has each round's primes.

    async def play(self, crowd):
        host = crowd.browser(self.host_session)
        browsers = {pupil: crowd.browser(session) for pupil, session in self.sessions.items()}
        while not crowd.is_stopping:
            token = await self._open(crowd, host)
            for browser in browsers.values():
                joined = await crowd.until_answered(browser.post, f"/live/join/{token}/")
                assert joined.status == 302, joined
            pupils = (self._pupil(crowd, token, *each) for each in browsers.items())
            await asyncio.gather(self._host(crowd, token, host), *pupils)
            crowd.count("live games")

    async def _open(self, crowd, host):
        """Looks for the game before asking again, since each request would open another."""
        while True:
            await crowd.once(partial(host.post, "/live/new/", **self.asked))
            page = (await crowd.until_answered(host.get, "/live/")).text
            if tokens := re.findall(r'href="/live/host/([\w-]+)/"', page):
                [token] = tokens
                return token

    async def _host(self, crowd, token, host):
        act = partial(crowd.until_answered, host.post, f"/live/host/{token}/act/", scripted=True)
        await act(counts_speed=0)
        async for phase, number in _screens(host, f"/live/host/{token}/feed/"):
            if phase in ("lobby", "reveal"):
                await act(next=number)

    async def _pupil(self, crowd, token, pupil, browser):
        given, url = self.answers.setdefault((token, pupil), {}), f"/live/play/{token}/"
        async for status, number in _screens(browser, f"{url}feed/"):
            if status == "asked" and number not in given:
                await asyncio.sleep(random.uniform(0, 0.5))
                primes = primes_of(self.NUMBERS[number - 1] * random.choice([1, 1, 2]))
                sent = {"number": number, "answer": " ".join(map(str, primes))}
                answer = await crowd.until_answered(browser.post, f"{url}answer/", **sent)
                if answer.status == 200:
                    given[number] = primes
                else:
                    assert "too late" in answer.text, answer
                crowd.count("live answers" if answer.status == 200 else "live answers too late")

    def faults(self):
        from django.db.models import Q

        from puzzlehall.hall.live.scoring import RIGHT

        games = {game.token: game for game in self.teacher.hosted.all()}
        for (token, pupil), given in self.answers.items():
            game = games[token]
            plays = pupil.player.plays.filter(Q(live=game) | Q(attempt__assignment=game.assignment))
            stored = sorted((play.place + 1, play.moves[0]["move"]["product"]) for play in plays)
            marks = [float(primes == primes_of(self.NUMBERS[n - 1])) for n, primes in given.items()]
            if stored != list(given.items()):
                yield f"the answers of {pupil} in game {token} differ"
            if game.seats.get(player=pupil.player).points != RIGHT * sum(marks):
                yield f"the points of {pupil} in game {token} differ"
            if _marks_for(game.assignment, pupil) != marks:
                yield f"the marks of {pupil} for game {token} differ"


async def _screens(browser, feed):
    """Yields the name and the round of each screen that a feed sends, until the podium."""
    async with aclosing(browser.events(feed)) as messages:
        async for message in messages:
            if screen := screen_in(message):
                if screen[0] == "podium":
                    return
                yield screen
    raise AssertionError(f"{feed} was refused")
