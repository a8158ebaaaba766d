"""Plays a course's exercises through their pages."""

import json

from playwright.sync_api import expect

from puzzlehall.blanks.course.game import GAME
from tests.browser.support import button
from tests.processes import stored


def exercise_on(page, home):
    """Returns the open exercise, and the order in which its lines or options are shown."""
    expect(page.locator("#move")).to_be_visible()
    query = "SELECT settings, puzzle FROM hall_play WHERE token = ?"
    [(settings, puzzle)] = stored(home, query, page.url.split("/")[-2])
    return GAME.read_settings(json.loads(settings)).exercise, json.loads(puzzle)["order"]


def fill_in(page, exercise, order):
    """Enters the right answer, by tapping wherever the page offers that."""
    for number, answer in enumerate(exercise.answers, start=1):
        bank = page.locator(f'[data-bank="{number}"]')
        if bank.count():
            bank.get_by_text(answer, exact=True).click()
        else:
            page.locator(f'[data-blank="{number}"]').fill(answer)
    if exercise.kind == "predict":
        page.get_by_role("radio").nth(order.index(0)).check()
    elif exercise.kind == "order":
        while page.locator("#placed button").count():
            page.locator("#placed button").first.click()
        for line in range(len(order)):
            page.locator(f'#loose button:has([value="{order.index(line)}"])').click()
    elif exercise.kind == "write":
        page.get_by_label("Your code").fill(exercise.whole)


def press(page, name):
    """Presses a button that leads to another page."""
    with page.expect_navigation():
        button(page, name).click()
