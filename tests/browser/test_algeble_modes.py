"""Junior, Equation, the guide and the pencil."""

import pytest
from playwright.sync_api import expect

from tests.algeble.support import entry_for
from tests.browser.support import LOOKS, PHONE, assert_accessible, button
from tests.browser.test_algeble import clues, send, start, tap
from tests.processes import newest_puzzle


def enter(page, text):
    number = int(page.get_attribute(".table", "data-number"))
    tap(page, text)
    button(page, "Enter").tap()
    page.wait_for_selector(f'[data-number="{number + 1}"]')


def guess(page, result):
    for name in ("Guess the result", "Start guessing"):
        button(page, name).tap()
    page.wait_for_selector("[data-phase=guesses]")
    enter(page, result)


def follow_the_guide(page, name):
    expect(page.locator(".bar")).to_contain_text(name)
    page.wait_for_selector(".scripted")
    for _step in range(2):
        expect(page.locator(".guide")).to_be_in_viewport(ratio=0.9)
        enter(page, page.inner_text(".guide").partition("type ")[2].split()[0].rstrip("."))


def test_the_guide_can_be_followed_by_touch(new_page):
    page = new_page(**PHONE, reduced_motion="reduce")
    page.goto("/")
    button(page, "Show me how").tap()
    follow_the_guide(page, "Equation")
    assert_accessible(page)
    enter(page, "8+6=14")
    button(page, "Next").tap()
    follow_the_guide(page, "Junior")
    button(page, "Pencil it in").tap()
    tap(page, 5)
    expect(page.locator("#pencilled")).to_have_text("34+25 makes 59")
    guess(page, 59)
    button(page, "Next").tap()
    follow_the_guide(page, "Algeble")
    guess(page, 750)
    expect(page.get_by_role("navigation", name="Ways to play")).to_be_visible()
    assert_accessible(page)


def test_pencil_notes_are_no_move_and_outlast_a_reload(page, server):
    start(page, server)
    page.locator(".table > .rows .tile").first.click()
    page.keyboard.type("22*31-76")
    page.keyboard.press("Backspace")
    page.keyboard.type("5\n12")
    expect(page.locator("#text")).to_have_value("12")
    page.reload()
    expect(page.locator("#pencilled")).to_have_text("22×31−75 makes 607")
    expect(clues(page)).to_have_count(0)


@pytest.mark.parametrize("typed", ["476+10=486", "486=476+10"])
def test_a_typed_result_is_no_part_of_an_entry(page, server, typed):
    start(page, server)
    page.keyboard.type(f"{typed}\n")
    expect(page.locator("#problem")).to_contain_text("needs 8 characters, and has 6")
    expect(page.locator("#text")).to_have_value("476+10")


@pytest.mark.parametrize("text_size", ["100%", "150%"])
def test_targets_are_whole_and_marks_legible_on_a_phone(new_page, server, text_size):
    page = new_page(**PHONE | {"viewport": {"width": 390, "height": 844}}, reduced_motion="reduce")
    puzzle = start(page, server, length=10)
    send(page, entry_for(puzzle["targets"][0], 10))
    page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
    # A phone's setting for large text enlarges even the sizes that follow the screen's width.
    value = clues(page).locator(".value")
    value.evaluate("(node, size) => node.style.fontSize = size", text_size)
    assert value.evaluate("node => node.scrollWidth <= node.clientWidth")
    expect(value).to_be_in_viewport(ratio=0.99)
    sizes = "nodes => nodes.map(node => parseFloat(getComputedStyle(node).fontSize))"
    assert min(page.locator(".tile i, .key i").evaluate_all(sizes)) >= 10


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("game", ["equation", "junior"])
def test_a_game_by_keyboard_is_accessible_at_every_step(new_page, server, game, look):
    page = new_page(**LOOKS[look])
    page.goto(f"/{game}/")
    assert_accessible(page)
    button(page, "Play").click()
    page.wait_for_selector(".scripted")
    puzzle = newest_puzzle(server.home)
    send(page, "10=5+5" if game == "equation" else entry_for(puzzle["targets"][0], 5))
    assert_accessible(page)
    if game == "junior":
        for name in ("Guess the result", "Start guessing"):
            button(page, name).click()
        page.wait_for_selector("[data-phase=guesses]")
    send(page, puzzle.get("result", puzzle["secret"]))
    assert_accessible(page)
    button(page, "Play again").click()
    page.wait_for_selector('[data-number="0"]')
