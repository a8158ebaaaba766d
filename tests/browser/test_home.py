"""The home page on a small phone, and the hall on a home screen and from right to left."""

from playwright.sync_api import expect

from tests.browser.support import PHONE, assert_accessible, button


def lefts_of(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(e => e.getBoundingClientRect().x)")


def test_a_newcomer_plays_from_the_first_screen_and_comes_back_to_the_game(new_page):
    page = new_page(**PHONE | {"viewport": {"width": 320, "height": 568}})
    page.goto("/")
    expect(button(page, "Play Algeble")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    page.get_by_role("button", name="Algeble Equation New today").tap()
    page.wait_for_url("**/equation/play/**")
    page.goto("/")
    expect(page.get_by_role("link", name="Algeble Equation · Daily")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Algeble Equation Under way")).to_be_in_viewport()
    assert_accessible(page)


def test_the_browser_reads_the_manifest(page):
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["display"]) == ([], "kStandalone")


def test_a_page_is_mirrored_but_its_tiles_and_keys_are_not(page):
    page.goto("/")
    button(page, "Play Algeble").click()
    page.wait_for_selector(".dock.scripted")
    page.evaluate("document.dir = 'rtl'")
    assert lefts_of(page, ".brand") > lefts_of(page, ".masthead nav")
    for selector in (".entry .tile", ".table > .rows .tile", ".key:nth-child(-n + 10)"):
        lefts = lefts_of(page, selector)
        assert lefts[0] < lefts[-1], selector
