"""Playing LuckyDivisor in the page, from a replay that Python made."""

import json
from itertools import accumulate
from pathlib import Path

from puzzlehall.divisor.world import HURRY, LEFT, RIGHT, SHAKE, UNDO
from tests.processes import stored

TICK_MILLIS = 1000 / 60
KEYS = {LEFT: "ArrowLeft", RIGHT: "ArrowRight", HURRY: "s", SHAKE: "ArrowUp", UNDO: "u"}


def take_the_clock(page):
    page.add_init_script(path=Path(__file__).with_name("arcade.js"))


def rig(page, home, seed, **settings):
    """Gives the page's game this seed and these settings, as if it had begun long ago."""
    page.wait_for_selector("#go")
    token = page.url.partition("/play/")[2].partition("/")[0]
    stored(
        home,
        "UPDATE hall_play SET seed = ?, puzzle = ?, settings = json_patch(settings, ?),"
        " started_at = '2020-01-01' WHERE token = ?",
        *(seed, json.dumps({"seed": seed}), json.dumps(settings), token),
    )
    page.reload()
    page.wait_for_selector("#needs .cube, #tree li")
    return token


def presses_of(inputs):
    """Key events that give these inputs, each in the middle of the time before its tick."""
    presses, before = [], 0
    for (keys, _ticks), tick in zip(
        inputs, accumulate((run[1] for run in inputs), initial=0), strict=False
    ):
        for bit, key in KEYS.items():
            if (keys ^ before) & bit:
                presses.append(
                    [(tick + 0.5) * TICK_MILLIS, "keydown" if keys & bit else "keyup", key]
                )
        before = keys
    return presses


def run_frames(page, ticks, per_second=10, inputs=()):
    arguments = [(ticks + 0.25) * TICK_MILLIS, per_second, presses_of(inputs)]
    page.evaluate("given => runFrames(...given)", arguments)
