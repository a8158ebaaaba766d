"""Makes the README's picture from three real pages. It needs what `make test` sets up.

The pages use the font Inter where it is installed.
"""

import base64
import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT), str(ROOT / "benchmarks")]

from benchmarks.classroom import browser_of, new_class, new_hall  # noqa: E402
from scripts.install_programs import on_path  # noqa: E402
from scripts.picture_a_lesson import ON_A_NETWORK, a_live_reveal  # noqa: E402
from tests.browser.conftest import QUIET  # noqa: E402
from tests.lesson import Lesson  # noqa: E402
from tests.processes import COMMAND, Server  # noqa: E402

PHONE, PROJECTOR = {"width": 350, "height": 610}, {"width": 1100, "height": 720}
STYLE = """
body { display: flex; gap: 24px; width: max-content; margin: 0; padding: 22px 28px 28px;
  background: #e4dbff; color: #1e1b2e; font: 19px Inter, sans-serif; text-align: center }
html { width: max-content }
b { display: block; font-size: 28px; letter-spacing: -0.02em }
img { display: block; height: 440px; margin-top: 14px; border: 7px solid; border-radius: 24px }
"""


def a_game_of_equation(player):
    from puzzlehall.hall import plays

    settings = {"length": 8, "mode": "classic", "commuting": True}
    play = plays.start(player, "equation", settings, ranked=False, seed=12)
    for number, text in enumerate(("48-32=16", "9*7-8=55", "17+46=63")):
        plays.move(play, number, {"kind": "entry", "text": text})
    return f"/equation/play/{play.token}/"


def an_exercise(player):
    from puzzlehall.blanks.course.lessons import course
    from puzzlehall.games.learn import learners
    from puzzlehall.hall import plays

    lesson = course("python")[1]
    wanted = next(each for each in lesson.exercises[6:] if each.kind == "blank")
    for exercise in lesson.exercises:
        play = learners.start_or_resume(player, "python", lesson, exercise, "lesson")
        if exercise is wanted:
            break
        plays.move(play, 0, {"kind": "reveal"})
    return f"/learn/play/{play.token}/"


if __name__ == "__main__":
    with new_hall() as (folder, _postgres):
        from puzzlehall.hall.players import new_guest

        guest, (teacher, _work, pupils) = new_guest(), new_class(28)
        reveal = a_live_reveal(teacher, pupils)
        playing, teaching = (
            browser_of(each).cookies["puzzlehall_session"].value for each in (guest, teacher)
        )
        scenes = [
            ("Play", "a puzzle a day, or ten", playing, a_game_of_equation(guest), PHONE),
            ("Learn", "to code, from nothing", playing, an_exercise(guest), PHONE),
            ("Teach", "with live games, homework and a gradebook", teaching, reveal, PROJECTOR),
        ]
        command = [COMMAND[0], "-c", ON_A_NETWORK]
        with Server(folder, command=command) as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=on_path(), args=QUIET)
            page = browser.new_page(
                base_url=server.url, device_scale_factor=1.4, reduced_motion="reduce"
            )
            html = f"<!doctype html><style>{STYLE}</style>"
            for title, words, session, path, size in scenes:
                page.context.add_cookies([Lesson.cookie_of(session, server.url)])
                page.set_viewport_size(size)
                page.goto(path)
                shot = base64.b64encode(page.screenshot()).decode()
                html += f'<div><b>{title}</b>{words}<img src="data:image/png;base64,{shot}"></div>'
            page.goto("about:blank")
            page.set_content(html)
            picture = Image.open(io.BytesIO(page.locator("body").screenshot())).convert("RGB")
    picture.save(ROOT / "docs/images/hall.webp", quality=88, method=6)
