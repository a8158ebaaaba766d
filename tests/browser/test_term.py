"""One whole term, in a hall of its own: three classes, a piece of work, and a pupil in two."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.learner import press
from tests.browser.support import PHONE, assert_accessible, button, link, open_an_account
from tests.processes import Server, stored

LISTS = {
    "7A": "Name,Student ID\nAda Byron,0041\nEmmy Noether,0042",
    "7B": "Sofia Kovalevskaya",
    "Club": "Alan Turing",
}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def make_classes(teacher):
    for name, pupils in LISTS.items():
        link(teacher, "Classes").click()
        teacher.get_by_label("Name a new class").fill(name)
        press(teacher, "Make the class")
        teacher.get_by_label("Paste the names").fill(pupils)
        press(teacher, "Preview")
        press(teacher, "Add those ticked")
    open_class(teacher, "7A")
    teacher.get_by_label("Ada Byron").check()
    press(teacher, "Add to another class")
    teacher.locator("select").select_option(label="Club")
    press(teacher, "Yes, do it")


def open_class(teacher, name):
    link(teacher, "Classes").click()
    link(teacher, name).click()


def build_and_set_a_piece(teacher):
    for name in ("Classes", "Library", "Build a new piece"):
        link(teacher, name).click()
        assert_accessible(teacher)
    teacher.get_by_label("Title").fill("Week 1")
    teacher.get_by_label("Instructions").fill("No calculators.")
    teacher.get_by_label("Time limit").fill("10")
    teacher.keyboard.press("Enter")
    link(teacher, "+ LuckyDivisor").click()
    teacher.get_by_text("More settings").click()
    teacher.get_by_label("Your own numbers").fill("14")
    press(teacher, "Add")
    link(teacher, "Write an exercise").click()
    teacher.get_by_label("Question").fill("Count the letters.")
    teacher.get_by_label("The right code").fill('print(??len??("cat"))')
    press(teacher, "Add to the work")
    expect(teacher.get_by_text("14 = 2 × 7")).to_be_visible()
    assert_accessible(teacher)
    link(teacher, "Set it").click()
    for name in LISTS:
        teacher.get_by_label(name, exact=True).check()
    assert_accessible(teacher)
    press(teacher, "Set it")


def open_work(pupil, klass):
    pupil.goto("/classes/")
    pupil.get_by_role("listitem").filter(has_text=klass).get_by_role("link").click()
    expect(pupil.get_by_text("No calculators.")).to_be_visible()
    press(pupil, "Start")


def factorise(pupil):
    for number, prime in enumerate("27"):
        pupil.wait_for_selector(f'[name=number][value="{number}"]', state="attached")
        button(pupil, prime).click()
    pupil.get_by_text("Next puzzle").wait_for()


def test_a_whole_term(new_page, server):
    teacher, ada = new_page(), new_page(**PHONE)
    open_an_account(teacher, server.invitation)
    make_classes(teacher)
    build_and_set_a_piece(teacher)
    keys = stored(server.home, "SELECT count(*) FROM hall_task GROUP BY puzzle_key")
    assert keys == [(4,), (4,)]

    [[card]] = stored(server.home, "SELECT card FROM hall_pupil WHERE school_id = '0041'")
    ada.goto(f"/classes/join/{card}/")
    press(ada, "Go")
    open_work(ada, "7A")
    factorise(ada)
    press(ada, "Next puzzle")
    ada.get_by_label("Blank 1").fill("len")
    button(ada, "Check").click()
    link(ada, "See how it went").click()
    expect(ada.get_by_text("You solved 2 of 2")).to_be_visible()

    # At the club her time runs out. Extra time then brings the clock back, with no reload.
    open_work(ada, "Club")
    factorise(ada)
    stored(server.home, "UPDATE hall_attempt SET started_at = datetime('now', '-601 seconds')")
    link(ada, "Week 1").click()
    expect(ada.get_by_text("Time is up")).to_be_visible()
    open_class(teacher, "7A")
    link(teacher, "Ada Byron").click()
    teacher.get_by_label("Time in tests").select_option("50")
    press(teacher, "Save")
    expect(ada.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d left"))

    link(teacher, "Week 1").click()
    expect(teacher.get_by_role("columnheader", name="Count the letters")).to_be_visible()
    press(teacher, "Close now")
    link(teacher, "‹ 7A").click()
    link(teacher, "Gradebook").click()
    assert_accessible(teacher)
    link(teacher, "missing").click()
    teacher.get_by_label("Mark, in per cent").fill("70")
    teacher.get_by_label("Note").fill("Done on paper.")
    assert_accessible(teacher)
    press(teacher, "Save")
    with teacher.expect_download() as download:
        link(teacher, "Marks as CSV").click()
    rows = list(csv.reader(download.value.path().read_text().splitlines()))[1:]
    assert [(*row[:2], row[-1]) for row in rows] == [
        ("Ada Byron", "0041", "100"),
        ("Emmy Noether", "0042", "70"),
    ]
    link(teacher, "Topics").click()
    expect(teacher.get_by_role("columnheader", name="Prime factors")).to_be_visible()

    link(teacher, "Reports").click()
    assert_accessible(teacher)
    assert len(re.findall(rb"/Type /Page\b", teacher.pdf(format="A4"))) == 2
    teacher.emulate_media(media="print")
    printed = teacher.locator("body").inner_text()
    assert ("Done on paper." in printed, "Print them all" in printed) == (True, False)

    ada.goto("/classes/")
    link(ada, "Your marks").click()
    expect(ada.get_by_role("heading", level=3)).to_have_text(["Club", "7A"])
    assert_accessible(ada)
