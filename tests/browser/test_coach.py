import pytest
from playwright.sync_api import expect

from tests.browser.support import LOOKS, assert_accessible, button
from tests.processes import newest_puzzle


@pytest.mark.parametrize("look", LOOKS)
def test_a_daily_game_with_a_hint_and_its_review(new_page, server, look):
    page = new_page(**LOOKS[look])
    page.goto("/daily/")
    assert_accessible(page)
    page.locator("#algeble").get_by_role("button", name="Play").click()
    button(page, "Hint").click()
    expect(page.get_by_text("A hint makes this game unranked")).to_be_visible()
    button(page, "Suggest an entry").click()
    expect(page.locator("#running")).to_have_class("reached")
    assert_accessible(page)
    button(page, "Enter").click()
    page.wait_for_selector('[data-number="1"]')
    button(page, "Guess the result").click()
    button(page, "Start guessing").click()
    page.wait_for_selector('[data-number="2"]')
    page.keyboard.type(f"{newest_puzzle(server.home)['result']}\n")
    page.get_by_role("link", name="Coach's review").click()
    expect(page.locator(".chart circle")).to_have_count(4)
    assert_accessible(page)
    page.goto("/daily/")
    expect(page.locator("#algeble")).to_contain_text("Won with 1 round and 1 guess (unranked)")
    assert_accessible(page)
