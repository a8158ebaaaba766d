"""Takes the screenshots of docs/teaching.md and docs/live.md. It needs what `make test` sets up."""

import random
import re
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT), str(ROOT / "benchmarks")]

from benchmarks.classroom import browser_of, new_class, new_hall, sit, work_a_term  # noqa: E402
from scripts.install_programs import on_path  # noqa: E402
from tests.browser.conftest import QUIET  # noqa: E402
from tests.processes import COMMAND, Server  # noqa: E402

# As if started with --lan, on a network that is kept for examples.
ON_A_NETWORK = (
    "from puzzlehall.project import server; from puzzlehall.cli import main;"
    "server.Address.lan_url = lambda _self: 'http://192.0.2.10:8000/'; main()"
)


def a_live_reveal(teacher, pupils):
    """Returns the host's screen of a game whose third round has been revealed."""
    from tests.web.live.room import Room

    room, dice = Room(browser_of(teacher), offer="blanks"), random.Random(1)
    players = [room.join(browser_of(pupil.player)) for pupil in pupils]
    room.connect(*players)
    for _round in range(3):
        room.next()
        choices = re.findall(r'name="answer" value="(\w+)"', room.message_of(players[0])["html"])
        for player in players:
            room.answer(player, dice.choice([*choices, *room.answers[:1] * 4]))
        room.shown()
    return f"/live/host/{room.token}/"


def mark_as_here(klass, pupils):
    from puzzlehall.hall import presence
    from puzzlehall.hall.school.announcements import channel_of

    presence.report("pictures", {channel_of(klass.pk): [each.player_id for each in pupils]}, [])


if __name__ == "__main__":
    with new_hall() as (folder, _postgres):
        teacher, assignment, pupils = new_class(28)
        sit(assignment, pupils[:26], to_the_end=False)
        work_a_term(assignment.klass, 9)
        session = browser_of(teacher).cookies["puzzlehall_session"].value
        klass = f"/classes/class/{assignment.klass.token}/"
        pages = {
            "class": (klass, 560),
            "library": ("/library/", 680),
            "editor": (browser_of(teacher).post("/library/ready/hcf-and-lcm/").url, 620),
            "gradebook": (f"/gradebook/class/{assignment.klass.token}/", 640),
            "live": (a_live_reveal(teacher, pupils), 720),
            "projector": (f"{klass}live/", 720),
            "results": (f"/classes/assignment/{assignment.token}/", 780),
        }
        mark_as_here(assignment.klass, pupils[:26])
        command = [COMMAND[0], "-c", ON_A_NETWORK]
        with Server(folder, command=command) as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=on_path(), args=QUIET)
            page = browser.new_page(
                base_url=server.url, device_scale_factor=0.75, reduced_motion="reduce"
            )
            page.context.add_cookies(
                [{"name": "puzzlehall_session", "value": session, "url": server.url}]
            )
            for name, (path, height) in pages.items():
                page.set_viewport_size({"width": 1280, "height": height})
                page.goto(path)
                page.screenshot(path=ROOT / f"docs/images/{name}.png")
