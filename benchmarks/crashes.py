"""Games, lessons and live games go on while the hall is harmed. Nothing acknowledged may be lost.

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
from contextlib import contextmanager, suppress
from pathlib import Path

from classroom import new_hall
from crash_players import REFUSED, Algeble, Crowd, Learners, LiveClass
from serving import Server, family_of

from tests.postgres import free_port

RECOVERY_SECONDS = 120
STATUSES = {0: "got no answer", 200: "were answered", 302: "were sent on", REFUSED: "were refused"}
STATUSES[503] = "were told to try again"


async def during(crowd, groups, stage, *harms):
    """Does these in turn, with the server up for a while after each. Then all must carry on."""
    crowd.stage = stage
    for harm in harms:
        await asyncio.to_thread(harm)
        await asyncio.sleep(random.uniform(0.3, 2))
    crowd.stage = f"after {stage}"
    async with asyncio.timeout(RECOVERY_SECONDS):
        while not all(crowd.acknowledged[crowd.stage][what] for g in groups for what in g.counted):
            await asyncio.sleep(0.1)


async def play_through_harms(crowd, groups, folder, disk, postgres, kills):
    servers = []

    def start():
        servers.append(Server(folder, "--port", crowd.port))

    def kill():
        for pid in family_of(servers[-1]):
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
        if postgres and not (postgres.folder / "data/postmaster.pid").exists():  # It gave up.
            postgres.start()

    start()
    try:
        async with asyncio.timeout(None) as ending, asyncio.TaskGroup() as tasks:
            for group in groups:
                tasks.create_task(group.play(crowd))
            await during(crowd, groups, f"{kills} kills", *[kill] * kills)
            if postgres:
                stage = "a restart of the database"
                await during(crowd, groups, stage, postgres.stop, postgres.start)
            if disk:
                await during(crowd, groups, "a full disk", *[fill] * 15, make_room)
                assert crowd.statuses["a full disk"][503], "no write failed, so nothing was shown"
            crowd.is_stopping = True  # Every game that is under way must still come to its end.
            ending.reschedule(asyncio.get_running_loop().time() + RECOVERY_SECONDS)
    finally:
        for server in servers:
            server.__exit__()


def report(crowd):
    for stage, statuses in crowd.statuses.items():
        requests = (f"{count} {STATUSES[status]}" for status, count in sorted(statuses.items()))
        print(f"{stage}: of the requests, {', '.join(requests)}")
        print(f"  acknowledged: {dict(+crowd.acknowledged[stage])}")
    print(f"acknowledged in all: {dict(sum(crowd.acknowledged.values(), Counter()))}")


@contextmanager
def small_disk():
    """Yields its folder, or None if it cannot be mounted."""
    with tempfile.TemporaryDirectory() as folder:
        options = "size=200m,mode=777"
        if subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder]).returncode:
            print("No small disk could be mounted, so none will fill up.")
            yield None
            return
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


if __name__ == "__main__":
    kills = int(sys.argv[2]) if sys.argv[2:] else 50
    with small_disk() as disk, new_hall(sys.argv[1], disk) as (folder, postgres):
        from django.db import connection

        from puzzlehall.hall import database

        crowd = Crowd(free_port())
        groups = [Algeble(20), Learners(10), *(LiveClass(5) for _each in range(4))]
        connection.close()  # While this is open, SQLite would not have to recover its log.
        try:
            asyncio.run(play_through_harms(crowd, groups, folder, disk, postgres, kills))
        finally:
            report(crowd)
        database.check_integrity()
        faults = [fault for group in groups for fault in group.faults()]
        print(*faults, f"lost or doubled: {len(faults)}", sep="\n")
        sys.exit(bool(faults))
