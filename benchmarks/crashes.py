"""Twenty pupils play Algeble flat out while the hall is harmed. No answered move may be lost.

Usage: crashes.py sqlite|postgresql [KILLS]

The server gets `kill -9` 50 times; PostgreSQL is stopped without warning and started again; and
the disk fills up. That last needs root on Linux, to mount a small one. A killed process is not a
power cut: what the system has been handed still reaches the disk.
"""

import asyncio
import os
import random
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from classroom import browser_of, entry_for, open_new_hall
from crowd import Browser, database_named, family_of
from serving import Server

from tests.postgres import free_port

PUPILS, ROUNDS = 20, 12


class Crowd:
    def __init__(self, port):
        self.port, self.answers, self.stage = port, Counter(), ""
        self.answered = {}  # the entries that the hall has acknowledged, by play
        self.is_stopping = False

    async def until_answered(self, send):
        """Sends the same again, as the page does."""
        while (answer := await send()).status not in (200, 302):
            self.answers[self.stage, answer.status] += 1
            assert answer.status == 0 or (answer.status == 503 and "try again" in answer.text), (
                answer
            )
            await asyncio.sleep(0.05)
        self.answers[self.stage, 200] += 1
        return answer

    async def pupil(self, session):
        browser = Browser(self.port, session)
        while not self.is_stopping:
            await self.game(browser)
        browser.close()

    async def game(self, browser):
        begun = await self.until_answered(
            lambda: browser.post("/algeble/new/", mode="standard", length=8)
        )
        url, made = begun.location, []
        page = (await self.until_answered(lambda: browser.get(url))).text
        target, self.answered[url.split("/")[-2]] = int(page.partition('id="target">')[2][:3]), made
        for number in range(ROUNDS):
            move = {"number": number, "kind": "entry", "text": entry_for(target)}
            answer = await self.until_answered(
                lambda move=move: browser.post(url, scripted=True, **move)
            )
            assert f'"number": {number + 1},' in answer.text, answer
            made.append(move["text"])
            target = int(answer.text.partition('"target": ')[2][:3])
            await asyncio.sleep(0.02)

    async def during(self, stage, *harms):
        """Does these in turn. After that, moves must flow again."""
        self.stage = stage
        for harm in harms:
            await asyncio.to_thread(harm)
            await asyncio.sleep(random.uniform(0.3, 0.9))
        before = self.answers[stage, 200]
        async with asyncio.timeout(60):
            while self.answers[stage, 200] < before + 5 * PUPILS:
                await asyncio.sleep(0.1)


async def harm(folder, disk, postgres, kills, sessions):
    crowd, servers = Crowd(free_port()), []

    def start():
        servers.append(Server(folder, "--port", crowd.port))

    def kill():
        for pid in family_of(servers[-1].process.pid):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        servers.pop().__exit__()
        start()

    def fill():
        with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))

    def make_room():
        (disk / "filler").unlink()
        if postgres and not (postgres.folder / "data/postmaster.pid").exists():  # it gave up
            postgres.start()

    start()
    try:
        async with asyncio.TaskGroup() as group:
            for session in sessions:
                group.create_task(crowd.pupil(session))
            await crowd.during(f"{kills} kills", *[kill] * kills)
            if postgres:
                await crowd.during("a restart of the database", postgres.stop, postgres.start)
            if disk:
                await crowd.during("a full disk", *[fill] * 25, make_room)
                assert crowd.answers["a full disk", 503], "no write failed, so nothing was shown"
            crowd.is_stopping = True
    finally:
        servers.pop().__exit__()
    return crowd


def check(crowd):
    from django.db import connection

    from puzzlehall.hall import database
    from puzzlehall.hall.models import Play

    connection.close()
    database.check_integrity()
    stored = {
        play.token: [each["move"]["text"] for each in play.moves] for play in Play.objects.all()
    }
    wrong = [token for token, entries in crowd.answered.items() if stored.get(token) != entries]
    for (stage, status), count in sorted(crowd.answers.items()):
        what = {0: "got no answer", 200: "were answered", 503: "were told to try again"}[status]
        print(f"{stage}: {count} requests {what}")
    acknowledged = sum(map(len, crowd.answered.values()))
    print(f"{acknowledged} moves acknowledged; plays that differ: {len(wrong)}")
    return not wrong


@contextmanager
def small_disk(folder):
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=200m,mode=777", "tmpfs", folder]
    ).returncode:
        print("No small disk could be mounted, so none will fill up.")
        yield None
        return
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


if __name__ == "__main__":
    with ExitStack() as stack:
        place = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        place.chmod(0o755)
        disk = stack.enter_context(small_disk(place))
        url, postgres = stack.enter_context(database_named(sys.argv[1], place))
        (folder := place / "hall").mkdir()
        open_new_hall(folder, url)
        from puzzlehall.hall import players

        guests = [browser_of(players.new_guest()) for _each in range(PUPILS)]
        sessions = [each.cookies["puzzlehall_session"].value for each in guests]
        kills = int(sys.argv[2]) if sys.argv[2:] else 50
        harming = asyncio.wait_for(harm(folder, disk, postgres, kills, sessions), 600)
        sys.exit(not check(asyncio.run(harming)))
