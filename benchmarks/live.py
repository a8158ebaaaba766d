"""A thousand players of live rounds, with the players on the server's own cores.

Usage: live.py sqlite|postgresql [factors|blanks] [PLAYERS]

They play five rounds in one room, then in 30 rooms that each keep their own time, and then in 30
rooms whose hosts all press Next at the same instant. Each player joins by PIN and follows their
feed, as does each host. They answer at random within five seconds of seeing a round, and a host
waits three after a reveal. With blanks, each wrong choice of Python is really run.
"""

import asyncio
import random
import re
import statistics
import sys
import time
from collections import Counter, defaultdict
from functools import partial

from classroom import new_hall
from crowd import Browser, allow_many_connections, screen_in
from meters import baseline_millis, megabytes, p99
from serving import Server, family_of

ROUNDS, ANSWERING_SECONDS, PAUSE, WORKERS = 5, 5, 3, 2
OFFER = sys.argv[2] if sys.argv[2:] else "factors"
PRODUCTS = [f"{a} × {b}" for a in (2, 3, 5, 7) for b in (3, 5, 7)]


class Room:
    def __init__(self, port, size):
        self.host, self.players = Browser(port), [Browser(port) for _each in range(size)]
        self.seen = defaultdict(list)  # These are the times at which a screen reached a player.
        self.sent_at, self.statuses = defaultdict(list), Counter()

    async def open(self, tasks):
        screen = (await self.host.post("/live/new/", offer=OFFER)).location
        self.token = screen.split("/")[-2]
        pin = re.search(r'id="pin">([\d ]+)', (await self.host.get(screen)).text)[1]
        tasks.add(asyncio.create_task(self.watch(f"{screen}feed/")))
        for player in self.players:
            await player.get((await player.post("/live/join/", pin=pin)).location)
            tasks.add(asyncio.create_task(self.play(player, tasks)))

    async def watch(self, feed):
        async for _message in self.host.events(feed):
            pass

    async def play(self, player, tasks):
        last = None
        async for message in player.events(f"/live/play/{self.token}/feed/"):
            if not (screen := screen_in(message)) or screen == last:
                continue
            status, number = last = screen
            status = "reveal" if status in ("right", "wrong", "none") else status
            self.seen[status, number].append(time.monotonic())
            if status == "asked":
                tasks.add(asyncio.create_task(self.answer(player, number, message["html"])))

    async def answer(self, player, number, html):
        await asyncio.sleep(random.uniform(0, ANSWERING_SECONDS))
        choice = random.choice(re.findall(r'name="answer" value="(\w+)"', html) or PRODUCTS)
        self.sent_at[number].append(time.monotonic())
        url = f"/live/play/{self.token}/answer/"
        # A page tries again too, as when an idle connection has closed.
        for pause in (0, 0.5, 1.5):
            await asyncio.sleep(pause)
            status = (await player.post(url, scripted=True, number=number, answer=choice)).status
            self.statuses[status] += 1
            if status:
                break

    async def until_all_see(self, *screen):
        async with asyncio.timeout(60):
            while len(self.seen[screen]) < len(self.players):
                await asyncio.sleep(0.05)

    async def round(self, number):
        """Returns the seconds until each player saw the round, and until each saw its reveal."""
        pressed = time.monotonic()
        await self.host.post(f"/live/host/{self.token}/act/", scripted=True, next=number - 1)
        await self.until_all_see("reveal", number)
        last = max(self.sent_at[number])
        return (
            [moment - pressed for moment in self.seen["asked", number]],
            [moment - last for moment in self.seen["reveal", number]],
        )


async def play(port, sizes, family, is_in_step):
    """Returns the rooms, what their rounds returned, the peak megabytes and the baseline."""
    rooms, rounds, peak, baseline = [Room(port, size) for size in sizes], [], 0, []
    together = asyncio.Barrier(len(rooms))

    async def host(room):
        await room.until_all_see("lobby", 0)
        await together.wait()
        await asyncio.sleep(0 if is_in_step else random.uniform(0, ANSWERING_SECONDS + PAUSE))
        for number in range(1, ROUNDS + 1):
            if is_in_step:
                await together.wait()
            await asyncio.sleep(PAUSE)
            rounds.append(await room.round(number))

    tasks = set()
    await asyncio.gather(*(room.open(tasks) for room in rooms))
    hosting = asyncio.gather(*map(host, rooms))
    while not hosting.done():
        await asyncio.wait([hosting], timeout=4)
        peak = max(peak, await asyncio.to_thread(lambda: megabytes(family())))
        baseline.append(baseline_millis())
    for task in tasks:
        assert not task.done() or not task.exception(), task.exception()
        task.cancel()
    for room in rooms:
        for browser in (room.host, *room.players):
            browser.close()
    hosting.result()
    return rooms, rounds, peak, statistics.median(baseline)


def measure(folder, postgres, sizes, is_in_step):
    from puzzlehall.hall.models import Play, RateLimit

    RateLimit.objects.all().delete()  # All these guests come from one address.

    with Server(folder, "--workers", WORKERS) as server:
        family = partial(family_of, server, postgres)
        rooms, rounds, peak, baseline = asyncio.run(play(server.port, sizes, family, is_in_step))
    assert "ERROR" not in server.log, server.log
    stored = Play.objects.filter(live__token__in=[room.token for room in rooms]).count()
    opened, revealed = ([1000 * s for each in rounds for s in each[at]] for at in (0, 1))
    late = p99(opened)
    print(f"{sum(sizes)} players in {len(sizes)} rooms{', in step' * is_in_step}:")
    print(f"  {peak:.0f} MB; baseline {baseline:.1f} ms")
    print(f"  a new round: median {statistics.median(opened):.0f} ms, p99 {late:.0f}")
    print(f"  a reveal: median {statistics.median(revealed):.0f} ms, slowest {max(revealed):.0f}")
    print(f"  broken streams: {sum(p.broken_streams for room in rooms for p in room.players)}")
    statuses = dict(sum((room.statuses for room in rooms), Counter()))
    print(f"  answers by status: {statuses}; stored as plays: {stored}", flush=True)
    return late < 500 and max(revealed) < 2000 and stored == ROUNDS * sum(sizes) and peak < 1000


if __name__ == "__main__":
    allow_many_connections()
    players = int(sys.argv[3]) if sys.argv[3:] else 1000
    with new_hall(sys.argv[1]) as (folder, postgres):
        thirty = [len(range(at, players, 30)) for at in range(30)]
        layouts = [([players], False), (thirty, False), (thirty, True)]
        held = [measure(folder, postgres, *layout) for layout in layouts]
        sys.exit(not all(held))
