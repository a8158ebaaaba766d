"""The server's gateway and scheduler, in front of views that run until a test lets them end."""

import asyncio
import threading
from collections import defaultdict

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.http import HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from puzzlehall.project import gateway
from puzzlehall.project.scheduler import CONNECTIONS, Scheduler, _PrioritySemaphore
from puzzlehall.web.queues import Queue, give_priority, queue_for, runs_in
from puzzlehall.workers import Pool

pytestmark = pytest.mark.urls(__name__)

began, gates, used_connections = [], defaultdict(threading.Event), set()


def held(request, name):
    """Runs until its gate is opened."""
    began.append(name)
    if name == "assigned":
        give_priority()
    if name.startswith("judged"):
        with Pool.while_waiting():
            gates[name].wait(60)
    elif name.startswith("held"):
        gates[name].wait(60)
    used_connections.add(connections["default"])
    return HttpResponse(f"{name} {len(request.body)}")


urlpatterns = [
    path("page/<name>", csrf_exempt(held)),
    path("bulk/<name>", runs_in(Queue.BULK, "GET")(csrf_exempt(held))),
    path("", include("puzzlehall.project.urls")),
]


class Hall:
    def __init__(self, monkeypatch):
        scheduler = Scheduler()
        monkeypatch.setattr(Pool, "while_waiting", scheduler.waiting_for_worker)
        self.gateway = gateway.Gateway(WSGIHandler(), scheduler)

    def ask(self, path, who="", *, parts=None, stalls=False, query=b"", **headers):
        """With `parts`, it is a post. The task gives the status and the text."""
        headers |= {"host": "localhost", "cookie": f"puzzlehall_csrf={who}"}
        scope = {
            "method": "GET" if parts is None else "POST",
            "path": path,
            "query_string": query,
            "http_version": "1.1",
            "headers": [(k.replace("_", "-").encode(), v.encode()) for k, v in headers.items()],
        }
        left, sent = list(parts or ()), {}

        async def receive():
            if stalls and not left:
                await asyncio.Future()
            if (part := left.pop(0)) is None:
                return {"type": "http.disconnect"}
            return {"type": "http.request", "body": part, "more_body": stalls or bool(left)}

        async def send(message):
            sent.update(message)

        async def answer():
            await self.gateway(scope, receive, send)
            return sent["status"], sent["body"].decode()

        return asyncio.create_task(answer())

    async def fill(self):
        """Occupies both threads for pages, and returns their requests."""
        running = [self.ask(f"/page/held{n}") for n in range(2)]
        await self.until_begun(2)
        return running

    async def until_begun(self, count):
        while len(began) < count:
            await asyncio.sleep(0.01)


@pytest.fixture
def run(monkeypatch):
    """Runs a test's scenario. The time limit only ends a hang."""

    def run(scenario):
        asyncio.run(asyncio.wait_for(scenario(Hall(monkeypatch)), 30))

    began.clear()
    gates.clear()
    used_connections.clear()
    yield run
    for gate in gates.values():
        gate.set()


def test_stalled_bodies_hold_up_nobody_and_get_a_page_at_their_deadline(run, monkeypatch):
    async def scenario(hall):
        stalled = [hall.ask("/page/a", f"p{n}", parts=[b"x"], stalls=True) for n in range(9)]
        assert await hall.ask("/page/b", parts=[b"12", b"3"]) == (200, "b 3")
        assert not any(each.done() for each in stalled)
        monkeypatch.setattr(gateway, "BODY_SECONDS", 0.01)
        status, text = await hall.ask("/page/a", parts=[b"x"], stalls=True)
        assert (status, "stalled" in text, began) == (408, True, ["b"])

    run(scenario)


def test_no_page_is_drawn_for_a_sender_who_has_gone(run):
    async def scenario(hall):
        assert await hall.ask("/page/a", parts=[b"x", None]) == (408, "")
        assert began == []

    run(scenario)


def test_bodies_have_a_limit_each_and_together(run, monkeypatch):
    async def scenario(hall):
        status, text = await hall.ask("/page/a", parts=[b"x" * 600_000] * 2)
        assert (status, "at most 1 MB" in text) == (413, True)
        assert (await hall.ask("/page/a", parts=[b"x"], content_length="9" * 30))[0] == 413
        monkeypatch.setattr(gateway, "MOST_BUFFERED", 100_000)
        hog = hall.ask("/page/a", parts=[b"x" * 100_000], stalls=True)
        assert (await hall.ask("/page/list", parts=[b"x" * 90_000]))[0] == 503
        assert await hall.ask("/page/move", parts=[b"x" * 90]) == (200, "move 90")
        hog.cancel()
        assert (await hall.ask("/page/list", parts=[b"x" * 90_000]))[0] == 200

    run(scenario)


def test_identical_posts_in_flight_run_once_for_each_visitor(run):
    async def scenario(hall):
        sent = [hall.ask("/page/judged", who, parts=[b"move"]) for who in "ab" * 45]
        await hall.until_begun(2)
        gates["judged"].set()
        assert set(await asyncio.gather(*sent)) == {(200, "judged 4")}
        assert len(began) == 2
        await hall.ask("/page/judged", "a", parts=[b"move"])
        assert len(began) == 3

    run(scenario)


def test_a_visitor_has_one_post_running_and_a_bounded_number_waiting(run):
    async def scenario(hall):
        sent = [hall.ask("/page/judged", "hog", parts=[b"%d" % n]) for n in range(20)]
        assert [status for status, _text in await asyncio.gather(*sent[16:])] == [429] * 4
        await hall.until_begun(1)
        assert (await hall.ask("/page/move", "other", parts=[b""]))[0] == 200
        assert began == ["judged", "move"]
        gates["judged"].set()
        assert {status for status, _text in await asyncio.gather(*sent[:16])} == {200}

    run(scenario)


def test_requests_that_wait_for_workers_hold_up_no_page(run):
    async def scenario(hall):
        waiting = [hall.ask("/page/judged", f"p{n}") for n in range(50)]
        await hall.until_begun(50)
        assert (await hall.ask("/page/home"))[0] == 200
        gates["judged"].set()
        await asyncio.gather(*waiting)
        assert 0 < len(used_connections) <= CONNECTIONS

    run(scenario)


def test_a_full_queue_refuses_at_once_but_not_pages_nor_assigned_work(run):
    async def scenario(hall):
        await hall.ask("/page/assigned", "teacher")
        sent = [hall.ask("/bulk/held", f"p{n}") for n in range(1 + Queue.BULK.waiting + 1)]
        status, text = await sent.pop()
        assert (status, "The hall is busy" in text) == (503, True)
        await hall.until_begun(2)
        cards = hall.ask("/bulk/cards", "teacher")
        assert (await hall.ask("/page/move", parts=[b""]))[0] == 200
        gates["held"].set()
        assert {status for status, _text in await asyncio.gather(cards, *sent)} == {200}
        assert began[:4] == ["assigned", "held", "move", "cards"]

    run(scenario)


def test_assigned_work_goes_first_then_posts_then_pages_then_polls(run):
    async def scenario(hall):
        await hall.ask("/page/assigned", "pupil")
        began.clear()
        first, second = await hall.fill()
        sent = [
            hall.ask("/page/poll", "pupil", x_stamp="1"),
            hall.ask("/page/page"),
            hall.ask("/page/post", "guest", parts=[b""]),
            hall.ask("/page/work", "pupil"),
        ]
        await hall.ask("/bulk/meanwhile")
        gates["held0"].set()
        await asyncio.gather(first, *sent)
        assert began[3:] == ["work", "post", "page", "poll"]
        gates["held1"].set()
        await second

    run(scenario)


def test_a_request_that_is_cancelled_as_its_turn_comes_passes_it_on(run):
    async def scenario(_hall):
        semaphore = _PrioritySemaphore(0)
        first, second = (asyncio.create_task(semaphore.acquire(since)) for since in (1, 2))
        await asyncio.sleep(0)
        semaphore.release()
        first.cancel()
        await second
        assert first.cancelled()

    run(scenario)


def test_a_query_that_is_not_ascii_is_read(run):
    async def scenario(hall):
        assert (await hall.ask("/page/a", query="q=é&r=%C3%A9".encode()))[0] == 200

    run(scenario)


@pytest.mark.parametrize(
    ("method", "path", "queue"),
    [
        ("POST", "/accounts/sign-up/", Queue.PASSWORDS),
        ("POST", "/accounts/sign-in/", Queue.PASSWORDS),
        ("GET", "/accounts/sign-in/", Queue.PAGES),
        ("POST", "/algeble/custom/", Queue.BULK),
        ("HEAD", "/accounts/download/", Queue.BULK),
        ("POST", "/host/players/1/password/", Queue.PASSWORDS),
        ("POST", "/classes/class/a/list/", Queue.BULK),
        ("GET", "/classes/class/a/cards/", Queue.BULK),
        ("POST", "/classes/class/a/assign/", Queue.BULK),
        ("GET", "/classes/assignment/a/results.xlsx", Queue.BULK),
        ("GET", "/squigby/audit/", Queue.BULK),
        ("POST", "/classes/work/a/0/", Queue.PAGES),
        ("POST", "/algeble/play/a/", Queue.PAGES),
        ("GET", "/nowhere", Queue.PAGES),
    ],
)
def test_slow_views_have_queues_of_their_own(method, path, queue):
    assert queue_for(method, path) is queue
