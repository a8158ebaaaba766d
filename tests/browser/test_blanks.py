import pytest
from playwright.sync_api import expect

from puzzlehall.blanks.game import LEVELS
from tests.browser.support import LOOKS, assert_accessible, button
from tests.processes import Server, eventually, is_running, newest_puzzle, workers_of


def hidden_names(page, server):
    page.wait_for_selector("input.blank")
    return [each["name"] for each in newest_puzzle(server.home)["hidden"]]


def answer(page, names):
    for number, name in enumerate(names, start=1):
        page.get_by_role("textbox", name=f"Blank {number}").fill(name)
    page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("track", "look"), [("wolfram", "light-phone"), ("python", "dark-desktop")]
)
def test_keep_going_through_every_level(new_page, server, track, look):
    page = new_page(**LOOKS[look])
    page.goto(f"/blanks/?track={track}")
    assert_accessible(page)
    page.get_by_role("button", name="Basics").click()
    for level in LEVELS.values():
        names = hidden_names(page, server)
        expect(page.locator("input.blank")).to_have_count(level.blanks)
        expect(page.locator("input.blank").first).to_have_attribute("autocapitalize", "none")
        assert_accessible(page)
        answer(page, names)
        expect(page.locator("#verdict")).to_have_text(f"Right! {level.points} points")
        assert_accessible(page)
        page.get_by_role("button", name="Keep going").click()
        expect(page.locator("input.blank").first).to_be_visible()
    page.goto("/profile/")
    expect(page.get_by_text("60 points")).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize("look", LOOKS)
def test_a_miss_the_reference_and_the_hints(new_page, server, look):
    page = new_page(**LOOKS[look])
    page.goto("/blanks/?track=python")
    page.get_by_role("button", name="Itertools").click()
    [name] = hidden_names(page, server)
    answer(page, ["isqrt"])
    expect(page.get_by_role("alert")).to_contain_text("Not yet.")
    page.get_by_label("Search the reference").fill(name)
    button(page, "Look up").click()
    page.locator("#entry .listings a").first.click()
    expect(page.locator("#entry h2")).to_contain_text(name)
    expect(page.locator("input.blank")).to_have_value("isqrt")
    for left in (8, 6, 3):
        assert_accessible(page)
        page.get_by_role("button", name=f"leaves {left} points").click()
        page.wait_for_selector("#move:not([aria-busy])")
    page.keyboard.type("x")
    expect(page.locator("input.blank")).to_have_value("isqrtx")
    button(page, name).click()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("Right! 3 points")


def test_a_first_start_builds_in_the_background_and_its_workers_end_with_it(page, home):
    with Server(home, builds=True) as fresh:
        page.goto(f"{fresh.url}blanks/")
        expect(page.locator("#topics progress")).to_be_visible()
        page.get_by_role("button", name="Explore").click(timeout=120_000)
        answer(page, hidden_names(page, fresh))
        expect(page.locator("#verdict")).to_contain_text("Right!")
        workers = workers_of(fresh.process.pid)
        assert len(workers) >= 3
    assert eventually(lambda: not any(map(is_running, workers)))
