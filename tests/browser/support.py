from axe_playwright_python.sync_playwright import Axe

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LOOKS = {
    "light-phone": PHONE | {"color_scheme": "light", "reduced_motion": "reduce"},
    "dark-desktop": {"color_scheme": "dark", "reduced_motion": "reduce"},
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_accessible(page):
    """axe finds no violation, and nothing sticks out at the side."""
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], page.url
