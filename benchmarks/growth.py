"""Pages of a hall that holds 1,000, then 100,000, then a million plays.

Usage: growth.py sqlite|postgresql

The plays are copies of real ones, 20 to a player, and each player has rows on the boards. The
viewer has 300 plays and is far down the board; the class has 30 pupils.
"""

import asyncio
import random
import statistics
import sys
import time
from dataclasses import asdict

from classroom import Settings, moves_for, new_class, new_hall, session_of, sit
from crowd import Browser
from meters import cpu_seconds
from serving import Server, family_of

SIZES, PLAYS_EACH = (1000, 100_000, 1_000_000), 20


def a_regular(count):
    from puzzlehall.games.blanks import exercises
    from puzzlehall.hall import players, plays

    player, dice = players.new_guest(), random.Random(2)
    for number in range(count):
        if number % 2:
            play = plays.start(player, "algeble", asdict(Settings()), ranked=True)
        else:
            play = exercises.begin(player, *exercises.draw(player, "python", "", "easy"))
        for move in moves_for(play, dice):
            if len(move.get("text", "")) in (0, 3) or move["text"].endswith("-999"):
                plays.move(play, play.move_count, move)
    return player


def grow(model_player, size):
    """Clones a player and their first plays, in the database itself."""
    from django.db import connection, transaction

    from puzzlehall.hall.models import Entry, Play, Player

    def clone(model, source, **own):
        columns = [each.column for each in model._meta.concrete_fields if not each.primary_key]
        values = ", ".join(own.get(name, f'old."{name}"') for name in columns)
        names = ", ".join(f'"{name}"' for name in columns)
        cursor.execute(
            f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source}"
        )

    last, wanted = Player.objects.latest("pk").pk, (size - Play.objects.count()) // PLAYS_EACH
    Player.objects.bulk_create((Player(name=f"Guest {n}") for n in range(wanted)), 5000)
    firsts = ", ".join(
        map(str, model_player.plays.order_by("pk").values_list("pk", flat=True)[:PLAYS_EACH])
    )
    with transaction.atomic(), connection.cursor() as cursor:
        new = f"hall_player new WHERE new.id > {last}"
        clone(
            Play,
            f"hall_play old, {new} AND old.id IN ({firsts})",
            player_id="new.id",
            token="new.id || '-' || old.id",
        )
        clone(
            Entry,
            f"hall_entry old, {new} AND old.player_id = {model_player.pk}",
            player_id="new.id",
            score="old.score - 25 + new.id * 7919 % 50",
            seconds="new.id * 7919 % 900",
        )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "SELECT 1")


async def page_millis(port, session, path):
    browser, times = Browser(port, session), []
    for _each in range(25):
        began = time.perf_counter()
        assert (await browser.get(path)).status == 200
        times.append(1000 * (time.perf_counter() - began))
    browser.close()
    return statistics.median(times)


def wait_until_idle(server):
    """A server starts with its housekeeping, which looks at every guest."""
    before = -1
    while (now := cpu_seconds(family_of(server))) - before > 0.05:
        before = now
        time.sleep(2)


def measure(folder):
    from puzzlehall.hall.models import Play

    teacher, assignment, pupils = new_class(30)
    sit(assignment, pupils)
    viewer = a_regular(300)
    own, teachers = session_of(viewer), session_of(teacher)
    pages = {
        "board": (own, "/leaderboards/?board=algeble-standard-8"),
        "weekly board": (own, "/leaderboards/?board=blanks-python&period=week"),
        "daily": (own, "/daily/"),
        "profile": (own, "/profile/"),
        "results": (teachers, f"/classes/assignment/{assignment.token}/"),
    }
    for size in SIZES:
        grow(viewer, size)
        with Server(folder) as server:
            wait_until_idle(server)
            times = {
                name: asyncio.run(page_millis(server.port, *page)) for name, page in pages.items()
            }
        print(
            f"{Play.objects.count():,} plays:",
            ", ".join(f"{name} {ms:.0f} ms" for name, ms in times.items()),
            flush=True,
        )


if __name__ == "__main__":
    with new_hall(sys.argv[1]) as (folder, _postgres):
        measure(folder)
