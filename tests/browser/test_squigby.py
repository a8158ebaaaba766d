from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzlehall import strings
from tests.browser.support import LOOKS, assert_accessible, button


def open_stage(page):
    page.goto("/squigby/")
    expect(page.locator("#odds")).to_contain_text("1 in")
    return page.locator("#spelling span")


def test_a_spelling_has_its_odds_and_its_walk_lit(page):
    spelling = open_stage(page)
    button(page, "Pause").click()
    for _ in range(5):
        button(page, "Another").click()
        text = spelling.inner_text()
        assert "".join(page.locator("#machine .lit text").all_text_contents()) == text
        odds = int(page.inner_text("#odds").removeprefix("1 in ").replace(",", ""))
        assert odds == pytest.approx(1 / strings.squigby().probability(text), abs=1, rel=1e-9)


def test_it_spells_every_five_seconds_unless_paused(page):
    page.clock.install()
    spelling = open_stage(page)

    def changes_within(millis):
        spelling.evaluate("span => span.id = 'old'")
        page.clock.run_for(millis)
        return spelling.get_attribute("id") is None

    button(page, "Pause").click()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    assert not changes_within(20_000)
    button(page, "Resume").click()
    assert [changes_within(4900), changes_within(200)] == [False, True]


def test_the_pop_out_window_spells_too(page):
    open_stage(page)
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Pop out").click()
    expect(popup.value.locator("#odds")).to_contain_text("1 in")
    assert_accessible(popup.value)


def test_the_playground_follows_typing_and_is_shared_by_its_link(page, new_page):
    open_stage(page)
    page.get_by_label("regular expression").fill("a(")
    expect(page.locator("#results")).to_contain_text("position 1")
    page.get_by_label("Slots and weights").check()
    page.get_by_label("Slots in order").fill("[a]\nyes = 3\nno = 1")
    expect(page.locator("#results .ranking").first).to_contain_text("1 in 4")
    samples = page.locator("#samples li").all_inner_texts()
    with page.expect_download() as download:
        page.get_by_role("link", name="samples").click()
    assert Path(download.value.path()).read_text().split()[:12] == samples
    friend = new_page()
    friend.goto(page.get_by_label("Text to share").input_value())
    expect(friend.locator("#samples li")).to_have_text(samples)
    expect(friend.get_by_label("Slots in order")).to_have_value("[a]\nyes = 3\nno = 1")


def test_a_reload_keeps_both_the_pattern_and_the_slots(page):
    open_stage(page)
    page.get_by_label("regular expression").fill("mine[12]")
    page.get_by_label("Slots and weights").check()
    page.get_by_label("Slots in order").fill("[a]\nyes = 1")
    expect(page.locator("#samples li").first).to_have_text("yes")
    page.wait_for_url(lambda url: "yes" in url)
    page.reload()
    expect(page.get_by_label("Slots in order")).to_have_value("[a]\nyes = 1")
    page.get_by_label("A pattern", exact=True).check()
    expect(page.locator("#samples li").first).to_contain_text("mine")


def test_a_spelling_fits_a_small_phone_with_large_text(new_page):
    page = new_page(viewport={"width": 320, "height": 640}, reduced_motion="reduce")
    spelling = open_stage(page)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for _ in range(15):
        button(page, "Another").click()
        text, room = spelling.bounding_box(), page.locator("#spelling").bounding_box()
        assert text["width"] <= room["width"] <= 320
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize("look", LOOKS)
def test_the_page_is_accessible(new_page, look):
    page = new_page(**LOOKS[look])
    open_stage(page)
    page.wait_for_selector("#plots circle", timeout=60_000)
    expect(page.locator("#plots")).to_contain_text("Passed.")
    assert_accessible(page)
