"""Draws the icons for home screens from icon.svg. It needs the browser that `make test` sets up."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT))

from scripts.install_programs import on_path  # noqa: E402
from tests.browser.conftest import QUIET  # noqa: E402

FOLDER = ROOT / "src/puzzlehall/web/site/static/site"
# Each has a size, a margin and a rounding. A system cuts the last two to its own shape, and only
# the circle that is 80% as wide as a maskable icon is sure to be kept.
ICONS = {
    "192": (192, 14, 22),
    "512": (512, 14, 22),
    "apple": (180, 16, 0),
    "maskable": (512, 22, 0),
}

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=on_path(), args=QUIET).new_page()
        for name, (size, margin, rounding) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            style = f"padding: {margin}%; border-radius: {rounding}%; background: #1e1b2e"
            art = (FOLDER / "icon.svg").read_text()
            page.set_content(f'<body style="margin: 0"><div style="display: grid; {style}">{art}')
            page.screenshot(path=FOLDER / f"icon-{name}.png", omit_background=True)
