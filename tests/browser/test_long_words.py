"""The tightest parts of the pages, in the languages whose words are longer than English's."""

import pytest

TOPS = "all => new Set(all.map(each => each.getBoundingClientRect().top)).size"


@pytest.mark.parametrize("locale", ["es", "fr"])
def test_the_masthead_is_one_line_on_a_laptop(new_page, locale):
    page = new_page(locale=locale, viewport={"width": 1280, "height": 720})
    page.goto("about/")
    assert page.locator(".masthead nav a").evaluate_all(TOPS) == 1


@pytest.mark.parametrize("locale", ["es", "fr"])
def test_a_game_of_algeble_fits_a_phone_with_large_text(new_page, locale):
    page = new_page(locale=locale, viewport={"width": 390, "height": 780})
    page.goto("algeble/")
    with page.expect_navigation():
        page.locator("form[action$='/new/'] button.primary").first.click()
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    page.wait_for_function("() => getComputedStyle(document.body).fontSize === '24px'")
    assert page.locator(".bar button").evaluate_all(TOPS) == 1
    assert page.locator(".aim").evaluate("aim => aim.scrollWidth <= aim.clientWidth")
