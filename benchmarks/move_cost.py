"""The server's CPU time for a pupil's round of Algeble, beside bare_view.py's for one row.

Usage: move_cost.py sqlite|postgresql. The database's own time is counted on both sides.
"""

import asyncio
import statistics
import sys
from contextlib import ExitStack
from pathlib import Path

from classroom import entry_for, new_class, new_hall, session_of
from crowd import Browser
from meters import cpu_seconds
from serving import Server, family_of

ROUNDS, GAMES, TRIALS = 8, 40, 7


async def millis_a_move(server, pids, games, path=None):
    browsers = [Browser(server.port, session) for session, _play in games]
    before = cpu_seconds(pids)
    for number in range(ROUNDS):
        for browser, (_session, play) in zip(browsers, games, strict=True):
            move = {
                "number": number,
                "kind": "entry",
                "text": entry_for(play.puzzle["targets"][number]),
            }
            answer = await browser.post(
                path or f"/algeble/play/{play.token}/", scripted=True, **move
            )
            assert answer.status == 200, answer
    spent = cpu_seconds(pids) - before
    for browser in browsers:
        browser.close()
    return 1000 * spent / ROUNDS / len(games)


def measure(folder, postgres):
    from puzzlehall.hall.models import Play
    from puzzlehall.hall.school import assignments

    _teacher, assignment, pupils = new_class(GAMES * TRIALS)
    task = assignment.tasks.first()
    games = [
        (session_of(each.player), assignments.start_or_resume(each.player, task)) for each in pupils
    ]
    bare = sys.executable, Path(__file__).with_name("bare_view.py")
    with ExitStack() as stack:
        servers = {
            "a move": (stack.enter_context(Server(folder)), None),
            "a bare view": (stack.enter_context(Server(folder, command=[*bare, "alone"])), "/"),
            "a bare view with sessions": (
                stack.enter_context(Server(folder, command=[*bare, "signed-in"])),
                "/",
            ),
        }
        costs = {name: [] for name in servers}
        for trial in range(TRIALS):
            for name, (server, path) in servers.items():
                pids = family_of(server, postgres)
                costs[name].append(
                    asyncio.run(millis_a_move(server, pids, games[trial::TRIALS], path))
                )
    assert Play.objects.filter(move_count=ROUNDS).count() == len(games)
    medians = {name: statistics.median(each[1:]) for name, each in costs.items()}
    for name, millis in medians.items():
        print(f"{name}: {millis:.2f} ms; a move costs {medians['a move'] / millis:.1f} times that")


if __name__ == "__main__":
    with new_hall(sys.argv[1]) as (folder, postgres):
        measure(folder, postgres)
