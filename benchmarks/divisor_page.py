"""LuckyDivisor's page weight, its script time for a frame, and the cost of verifying a replay."""

import json
import statistics
import tempfile
from itertools import groupby, islice
from pathlib import Path

from meters import millis_of, p99
from playwright.sync_api import sync_playwright
from serving import Server, copy_catalog, watching_a_page

from puzzlehall.divisor.bot import playing, replay_by_bot
from puzzlehall.divisor.replay import Replay
from puzzlehall.divisor.rules import Game
from puzzlehall.divisor.world import LEVELS, QUIT, Settings
from scripts.install_programs import on_path
from tests.browser.arcade import presses_of, rig
from tests.browser.conftest import QUIET

TEN_MINUTES = 36_000
# Times each frame's script, and presses the keys as they fall due.
STOPWATCH = """
const ask = requestAnimationFrame.bind(window);
window.times = [];
window.requestAnimationFrame = (frame) => ask(() => {
  const began = performance.now();
  frame();
  times.push(performance.now() - began);
});
window.press = (presses) => presses.forEach(([at, type, key]) => setTimeout(
  () => document.activeElement.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true })), at));
"""


def ten_minutes():
    for seed in range(100):
        game = Game(Settings(timed=False), seed)
        keys = list(islice(playing(game, seed), TEN_MINUTES - 1))
        if game.world.status == "playing":
            inputs = [[held, len(list(run))] for held, run in groupby([*keys, QUIT])]
            return Replay(game.settings, seed, inputs, game.world.score)
    raise AssertionError("the bot never lasted")


def begin(page, server, seed, **settings):
    page.goto("/")
    page.click("text=Play Classic")
    return rig(page, server.home, seed, **settings)


def weight(browser, server):
    page = browser.new_page(base_url=server.url)
    begin(page, server, 1)
    fresh = browser.new_context(storage_state=page.context.storage_state()).new_page()
    fresh.goto(page.url, wait_until="networkidle")
    sizes = fresh.evaluate("performance.getEntries().map((each) => each.encodedBodySize ?? 0)")
    print(f"the page: {sum(sizes) / 1000:.1f} KB compressed in all")
    fresh.close()
    page.close()


def frames(browser, server):
    page, times = browser.new_page(base_url=server.url), []
    page.add_init_script(STOPWATCH)
    for seed in range(4):
        replay = replay_by_bot(Settings("journey", LEVELS[-1]), seed)
        begin(page, server, seed, mode="journey", level=LEVELS[-1])
        page.click("#go")
        page.evaluate("presses => { times.length = 0; press(presses) }", presses_of(replay.inputs))
        page.wait_for_selector("#ending:not([hidden])", timeout=60_000)
        times += page.evaluate("times")
    median = statistics.median(times)
    print(f"{len(times)} frames of 16.7 ms: median {median:.1f} ms, p99 {p99(times):.1f} ms")
    page.close()


def verifying(browser, server):
    replay, page = ten_minutes(), browser.new_page(base_url=server.url)
    times = []
    with watching_a_page(server, "meanwhile"):
        for _ in range(5):
            token = begin(page, server, replay.seed, timed=False)
            [csrf] = [each["value"] for each in page.context.cookies() if "csrf" in each["name"]]
            page.goto("about:blank")

            def send(token=token, csrf=csrf):
                url, body = (
                    f"{server.url}divisor/play/{token}/result/",
                    json.dumps(replay.as_json()),
                )
                assert page.request.post(url, data=body, headers={"X-CSRFToken": csrf}).ok

            times.append(millis_of(send))
    print(f"ten minutes: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        copy_catalog(folder)
        with Server(Path(folder)) as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=on_path(), args=QUIET)
            for measure in (weight, frames, verifying):
                measure(browser, server)
