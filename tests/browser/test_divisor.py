import json

import pytest
from playwright.sync_api import expect

from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.world import LEFT, QUIT, RIGHT, Settings, T
from tests.browser.arcade import rig, run_frames, take_the_clock
from tests.browser.support import LOOKS, PHONE, assert_accessible, button
from tests.divisor.support import level_of, parts_of
from tests.processes import eventually, stored

SHORT = replay_by_bot(Settings(numbers=(60, 14)), 4)


def begin(page, server, seed=4, **settings):
    take_the_clock(page)
    page.goto("/")
    button(page, "Play Classic").click()
    token = rig(page, server.home, seed, **settings)
    page.keyboard.press("Enter")
    return token


def recorded(server, token):
    [[moves]] = eventually(
        lambda: stored(
            server.home, "SELECT moves FROM hall_play WHERE token = ? AND move_count", token
        )
    )
    [made] = json.loads(moves)
    return made["move"]


def inputs_so_far(page):
    page.keyboard.press(" ")  # a pause saves them
    return json.loads(
        page.evaluate("localStorage[`puzzlehall divisor ${location.pathname}result/`]")
    )


@pytest.mark.parametrize("per_second", [30, 60, 144])
def test_the_same_keys_give_the_same_game_at_any_frame_rate(page, server, per_second):
    token = begin(page, server, numbers=[60, 14])
    run_frames(page, SHORT.ticks, per_second, SHORT.inputs)
    move = recorded(server, token)
    assert (move["inputs"], move["summary"]["score"]) == (SHORT.inputs, SHORT.score)


def test_real_keys_in_real_time_steer_and_pause(page):
    page.goto("/")
    button(page, "Play Classic").click()
    page.wait_for_selector("#needs .cube")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowLeft", delay=300)
    assert LEFT in [keys for keys, _ticks in inputs_so_far(page)]
    expect(page.locator("#card-title")).to_have_text("Paused")


def test_game_over_reaches_the_board_and_its_replay(page, server):
    replay = replay_by_bot(Settings(), 4)
    inputs = replay.inputs[:40]
    token = begin(page, server)
    run_frames(page, sum(ticks for _keys, ticks in inputs), inputs=inputs)
    run_frames(page, 1200, inputs=[[keys, 70] for keys in (LEFT, RIGHT) * 9])
    expect(page.locator("#announcer")).to_have_text("GAME OVER")
    score = page.inner_text("#score")
    page.get_by_role("link", name="on the leaderboard").click()
    expect(page.locator("tr.own td").nth(1)).to_have_text(score.replace("−", "-"))
    page.locator("tr.own").get_by_text("Watch").click()
    page.wait_for_selector("#needs .cube")
    assert token in page.url
    page.get_by_label("Follow a cube").select_option(index=1)
    expect(page.locator("#life li").first).to_contain_text("Sent by chance.")
    expect(page.locator("#life li")).to_have_count(2)
    page.get_by_label("Position in the replay").press("End")
    expect(page.locator("#score")).to_have_text(score)


def test_touch_steers_and_the_clock_runs_out(new_page, server):
    page = new_page(**PHONE, device_scale_factor=2)
    token = begin(page, server, mode="journey")
    page.tap("#field", position={"x": 2, "y": 300})
    run_frames(page, T.clock + 10)
    expect(page.locator("#announcer")).to_have_text("TIME OUT")
    assert recorded(server, token)["inputs"][0] == [LEFT, 37]
    assert page.evaluate("field.width / field.clientWidth") == pytest.approx(2, abs=0.01)


def test_undo_by_key_and_by_touch(new_page, server):
    page = new_page(**PHONE)
    token = begin(page, server, mode="journey", level=level_of("undo"))
    undo = page.get_by_role("button", name="Undo")
    for left, press in (
        (2, lambda: page.keyboard.press("Control+z")),
        (1, undo.tap),
        (0, lambda: undo.press("Enter")),
    ):
        run_frames(page, 100)
        press()
        run_frames(page, 2)
        expect(undo).to_have_text(f"Undo {left}")
    button(page, "Pause").tap()
    button(page, "End the game").tap()
    button(page, "Yes, end it").tap()
    assert recorded(server, token)["summary"]["status"] == "quit"


def test_a_reload_resumes_paused_and_losing_focus_pauses_and_drops_keys(page, server):
    begin(page, server)
    page.keyboard.down("ArrowRight")
    run_frames(page, 10)
    page.evaluate("dispatchEvent(new Event('blur'))")
    run_frames(page, 50)
    button(page, "Play").click()
    run_frames(page, 10)
    page.reload()
    expect(page.locator("#card-title")).to_have_text("Paused")
    run_frames(page, 50)
    page.get_by_role("link", name="Profile").focus()
    page.keyboard.press(" ")  # it is not the game's, without the focus
    expect(page.locator("#card")).to_be_visible()
    button(page, "Play").click()
    assert inputs_so_far(page) == [[RIGHT, 10], [0, 10]]


def test_keys_can_be_remapped_and_the_sound_muted(page, server):
    begin(page, server)
    button(page, "Options").click()
    expect(page.locator("#card-title")).to_have_text("Paused")
    button(page, "Close").click()
    expect(page.locator("#cabinet")).to_be_focused()
    button(page, "Options").click()
    page.get_by_label("Mute the sound").check()
    page.get_by_role("button", name="Left").click()
    page.keyboard.press("a")
    page.reload()
    expect(page.get_by_label("Mute the sound")).to_be_checked()
    button(page, "Play").click()
    page.keyboard.down("a")
    run_frames(page, 5)
    assert inputs_so_far(page) == [[LEFT, 5]]


def test_a_game_finished_offline_is_recorded_once_later(page, server):
    token = begin(page, server, numbers=[60, 14])
    page.route("**/result/", lambda route: route.abort())
    run_frames(page, SHORT.ticks, inputs=SHORT.inputs)
    expect(page.locator("#ending")).to_contain_text("recorded later")
    page.goto("about:blank")
    page.unroute("**/result/")
    page.goto("/leaderboards/")
    assert recorded(server, token)["summary"]["score"] == SHORT.score


@pytest.mark.parametrize("look", LOOKS)
def test_the_tutorial_and_the_pages_around_it_are_accessible(new_page, server, look):
    page, replay = new_page(**LOOKS[look]), replay_by_bot(Settings("journey", 3, False, (6, 20)), 1)
    take_the_clock(page)
    page.goto("/divisor/")
    assert_accessible(page)
    button(page, "Tutorial").click()
    token = rig(page, server.home, 1)
    expect(page.locator("#coach")).to_contain_text("You are 6: catch 1, 2, 3.")
    expect(page.locator("#card-title")).to_have_text("Tutorial")
    expect(page.locator("#level")).to_have_text("Stars")
    assert_accessible(page)
    rig(page, server.home, 1, pace="")  # at full speed
    button(page, "Play").click()
    run_frames(page, replay.ticks, inputs=replay.inputs)
    page.wait_for_selector("#ending form")
    assert_accessible(page)
    stored(server.home, "UPDATE hall_play SET ranked = 1 WHERE token = ?", token)
    for path in (f"/divisor/replay/{token}/", f"/divisor/challenge/{token}/", "/profile/"):
        page.goto(path)
        assert_accessible(page)


def test_every_cubes_digit_has_enough_contrast(page, server):
    begin(page, server)
    art = page.evaluate(
        """async () => {
          const script = document.querySelector("script[src$='play.js']");
          const { COLOURS, INK } = await import(new URL("art.js", script.src));
          return [INK, ...Object.values(COLOURS)];
        }"""
    )

    def luminance(colour):
        channels = [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(colour[1:])]
        return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2] + 0.05

    assert min(map(luminance, art[1:])) / luminance(art[0]) > 4.5


def test_a_new_level_stops_for_its_card(page, server):
    replay = replay_by_bot(Settings("journey", level_of("ball")), 1)
    begin(page, server, 1, mode="journey", level=level_of("ball"))
    run_frames(page, min(replay.ticks, 3 * T.clock), 5, replay.inputs)
    expect(page.locator("#card-title")).to_have_text("Two faces")
    expect(page.locator("#card")).to_be_visible()


JOURNEY = replay_by_bot(Settings("journey", 15), 1)


def ticks_in(inputs):
    return sum(ticks for _keys, ticks in inputs)


def in_another_browser(page, new_page):
    other = new_page(storage_state={"cookies": page.context.cookies()})
    take_the_clock(other)
    return other


def clear_a_level(page):
    part = parts_of(JOURNEY)[T.playsPerLevel - 1]
    with page.expect_response("**/result/"):
        run_frames(page, ticks_in(part), 5, JOURNEY.inputs)
    return part


def test_a_cleared_level_is_on_the_map_and_goes_on_in_another_browser(page, new_page, server):
    begin(page, server, 1, mode="journey", level=15)
    part, other = clear_a_level(page), in_another_browser(page, new_page)
    page.close()
    other.goto("/divisor/")
    expect(other.locator(".map [aria-current]")).to_contain_text("16")
    other.get_by_role("link", name="LuckyDivisor · Journey").click()
    expect(other.locator("#level")).to_have_text("Level 16")
    button(other, "Play").click()
    assert inputs_so_far(other) == part


def test_a_game_that_another_browser_has_ended_stops_and_says_so(page, new_page, server):
    token = begin(page, server, 1, mode="journey", level=15)
    other = in_another_browser(page, new_page)
    other.goto(page.url)
    button(other, "Play").click()
    run_frames(other, 5)
    button(other, "Pause").click()
    button(other, "End the game").click()
    button(other, "Yes, end it").click()
    recorded(server, token)
    clear_a_level(page)
    expect(page.locator("#ending")).to_contain_text("not recorded")


def test_an_older_tab_leaves_the_newer_save_and_catches_up(page, server):
    token = begin(page, server)
    run_frames(page, 10)
    assert inputs_so_far(page) == [[0, 10]]
    newer, oldest = page.context.new_page(), page.context.new_page()
    for tab in (oldest, newer):
        take_the_clock(tab)
        tab.goto(page.url)
        expect(tab.locator("#card-title")).to_have_text("Paused")
    button(newer, "Play").click()
    newer.keyboard.down("ArrowRight")
    run_frames(newer, 20)
    latest = inputs_so_far(newer)
    oldest.goto("/divisor/")
    button(page, "Play").click()  # it shows where the game stands, and waits
    button(page, "End the game").click()
    button(page, "Yes, end it").click()
    assert recorded(server, token)["inputs"] == [*latest, [QUIT, 1]]
    newer.wait_for_url("**/replay/**")


@pytest.mark.parametrize("status", [429, 503])
def test_a_result_that_the_hall_puts_off_is_sent_again(page, server, status):
    token = begin(page, server, numbers=[60, 14])
    page.route("**/result/", lambda route: route.fulfill(status=status))
    run_frames(page, SHORT.ticks, inputs=SHORT.inputs)
    expect(page.locator("#ending")).to_contain_text("recorded later")
    page.unroute("**/result/")
    page.evaluate("dispatchEvent(new Event('online'))")
    assert recorded(server, token)["summary"]["score"] == SHORT.score


@pytest.mark.parametrize("width", [320, 360])
def test_the_needed_cubes_and_the_controls_fit_a_small_phone(new_page, server, width):
    page = new_page(**PHONE | {"viewport": {"width": width, "height": 640}})
    begin(page, server, mode="journey", level=level_of("shake"), numbers=[84])
    boxes, panel = page.locator("#needs > span").all(), page.locator(".panel").bounding_box()
    first, last = boxes[0].bounding_box(), boxes[-1].bounding_box()
    assert (len(boxes), last["y"]) == (4, first["y"])
    for box in (last, button(page, "Options").bounding_box()):
        assert box["x"] + box["width"] <= panel["x"] + panel["width"] + 0.5


def test_ending_a_game_is_outside_the_field_and_asks_first(new_page, server):
    page = new_page(**PHONE)
    token = begin(page, server, mode="journey", level=level_of("shake"))
    run_frames(page, 10)
    expect(button(page, "End the game")).to_be_hidden()
    pause = button(page, "Pause").bounding_box()
    button(page, "Pause").tap()
    assert button(page, "Pause").bounding_box()["x"] == pause["x"]
    field = page.locator("#field").bounding_box()
    assert button(page, "End the game").bounding_box()["y"] >= field["y"] + field["height"]
    button(page, "End the game").tap()
    assert_accessible(page)
    button(page, "Keep playing").tap()
    button(page, "Play").tap()
    run_frames(page, 10)
    button(page, "Pause").tap()
    button(page, "End the game").tap()
    button(page, "Yes, end it").tap()
    assert recorded(server, token)["inputs"] == [[0, 20], [QUIT, 1]]


def test_a_replay_that_is_paused_or_over_offers_to_play(page, server):
    token = begin(page, server, numbers=[60, 14])
    run_frames(page, SHORT.ticks, inputs=SHORT.inputs)
    recorded(server, token)
    page.goto(f"/divisor/replay/{token}/")
    button(page, "Pause").click()
    button(page, "Play").click()
    run_frames(page, SHORT.ticks + 10)
    button(page, "Play").click()
    run_frames(page, 5)
    expect(page.get_by_label("Position in the replay")).to_have_value("5")
