"""One whole lesson, in a hall of its own: a teacher and three pupils, each in their own browser."""

import json
import re
import shutil

import openpyxl
import pytest
from playwright.sync_api import expect

from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.world import Settings
from tests.algeble.support import entry_for
from tests.browser.arcade import rig, run_frames, take_the_clock
from tests.browser.support import LOOKS, PHONE, assert_accessible, button, link, open_an_account
from tests.divisor.support import parts_of
from tests.hall.support import PASSWORD
from tests.processes import Server, eventually, stored

LIST = "Year 7\nSurname;Forename\nByron;Ada\nNoether;Emmy\n"


@pytest.fixture
def server(tmp_path, built_home):
    shutil.copy(built_home / "catalog.sqlite3", tmp_path)
    with Server(tmp_path) as running:
        yield running


def start(page):
    link(page, "Open").click()
    assert_accessible(page)
    button(page, "Start").click()
    page.wait_for_selector(".scripted")


def enter(page, number):
    page.keyboard.type(entry_for(int(page.inner_text("#target"))) + "\n")
    page.wait_for_selector(f'[data-number="{number}"]')


def test_a_whole_lesson(new_page, server):
    teacher, clicks = new_page(), []

    def click(target):
        assert_accessible(teacher)
        clicks.append(target.click())

    teacher.goto(server.invitation)
    teacher.get_by_label("Name").fill("teacher")
    teacher.get_by_label("Password").fill(PASSWORD)
    click(button(teacher, "Make the account"))
    teacher.get_by_label("Name a new class").fill("7B")
    click(button(teacher, "Make the class"))
    teacher.get_by_label("Paste the names").fill(LIST)
    click(button(teacher, "Preview"))
    click(button(teacher, "Add those ticked"))
    click(link(teacher, "Sign-in cards"))
    cards = teacher.locator(".sign-in-card .code-word").all_inner_texts()
    assert teacher.locator(".sign-in-card svg").count() == len(cards) == 2
    click(link(teacher, "‹ 7B"))
    click(link(teacher, "Set work"))
    click(button(teacher, "+ LuckyDivisor: Journey"))
    click(teacher.get_by_label("A test"))
    teacher.get_by_label("Time limit").fill("10")
    click(button(teacher, "Set it"))

    # One types her card's code, badly at first. One follows her card's link. One is not listed.
    ada, emmy, third = new_page(), new_page(**PHONE), new_page(**LOOKS["dark-desktop"])
    ada.goto("/classes/")
    ada.keyboard.type(cards[0][:-1] + "Y\n")
    expect(ada.get_by_role("alert")).to_contain_text("not right")
    assert_accessible(ada)
    ada.get_by_label("The code").fill(cards[0].lower().replace("-", " "))
    button(ada, "Go").click()
    start(ada)
    assert len(clicks) <= 10
    emmy.goto(f"/classes/join/{cards[1]}/")
    button(emmy, "Go").click()
    start(emmy)
    with teacher.expect_popup() as opened:
        link(teacher, "Projector").click()
    projector = opened.value
    third.goto(f"/classes/join/{projector.inner_text('.code-word')}/")
    third.keyboard.type("=1+1\n")
    expect(third.locator(".code-word")).to_have_text(re.compile(r"\w{3}-\w{3}-\w{3}"))
    assert_accessible(third)
    start(third)
    expect(projector.get_by_text("on puzzle 1")).to_have_count(3)
    assert "Byron" not in projector.content()
    assert_accessible(projector)

    # A reload loses nothing, and nor does a dropped connection.
    enter(ada, 1)
    ada.reload()
    expect(ada.locator(".clues .row")).to_have_count(1)
    expect(ada.get_by_role("timer")).to_have_text(re.compile(r"\d+:\d\d left"))
    emmy.context.set_offline(True)
    emmy.keyboard.type(entry_for(int(emmy.inner_text("#target"))) + "\n")
    expect(emmy.locator("#problem")).to_contain_text("Nothing is lost")
    emmy.context.set_offline(False)
    emmy.keyboard.press("Enter")
    emmy.wait_for_selector('[data-number="1"]')

    result = json.loads(stored(server.home, "SELECT puzzle FROM hall_play")[0][0])["result"]
    button(ada, "Guess the result").click()
    button(ada, "Start guessing").click()
    ada.wait_for_selector('[data-number="2"]')
    ada.keyboard.type(f"{result}\n")
    button(ada, "Next puzzle").click()
    ada.wait_for_selector("#needs .cube")

    # The deadline comes in the middle of Ada's run, and it is handed in for her.
    button(ada, "Play").click()
    eventually(lambda: ada.evaluate("Object.values(localStorage).some(kept => kept[1] === '[')"))
    button(ada, "Pause").click()
    third.route("**/clock/", lambda route: route.abort())  # so only a move finds out
    third.reload()
    third.wait_for_selector(".scripted")
    stored(server.home, "UPDATE hall_attempt SET started_at = datetime('now', '-594 seconds')")
    emmy.reload()
    expect(emmy.get_by_text("Time is up")).to_be_visible()
    expect(ada.get_by_text("You solved 1 of 2")).to_be_visible()
    third.keyboard.type(entry_for(int(third.inner_text("#target"))) + "\n")
    expect(third.get_by_text("Time is up")).to_be_visible()

    teacher.reload()
    button(teacher, "Close now").click()
    button(teacher, "Release the answers").click()
    button(teacher, "Release").click()
    expect(teacher.get_by_text("answers released")).to_be_visible()
    assert_accessible(teacher)
    with teacher.expect_download() as download:
        link(teacher, "Excel workbook").click()
    download.value.save_as(server.home / "results.xlsx")
    book = openpyxl.load_workbook(server.home / "results.xlsx")
    assert [(row[0], row[2], row[5], row[6]) for row in book["Results"].values][1:] == [
        ("=1+1", "out of time", None, "0 moves, unfinished"),
        ("Ada Byron", "out of time", 100, "1 round"),
        ("Emmy Noether", "out of time", None, "1 move, unfinished"),
    ]
    teacher.get_by_role("link", name="0 numbers, unfinished").click()
    link(teacher, "Watch the replay").click()
    expect(teacher.get_by_text("as far as it was handed in")).to_be_visible()
    link(emmy, "Look back").click()
    expect(emmy.locator(".secret")).to_contain_text(str(result))
    assert_accessible(emmy)


def test_a_run_that_is_left_goes_on_in_another_browser(new_page, server):
    teacher, first, second = new_page(), new_page(), new_page()
    open_an_account(teacher, server.invitation)
    teacher.get_by_label("Name a new class").fill("7B")
    button(teacher, "Make the class").click()
    teacher.get_by_label("Paste the names").fill("Ada Bryon")
    button(teacher, "Preview").click()
    expect(button(teacher, "Add those ticked")).to_be_enabled()
    teacher.get_by_label("Paste the names").fill("Ada Byron")
    expect(button(teacher, "Add those ticked")).to_be_disabled()
    button(teacher, "Preview").click()
    button(teacher, "Add those ticked").click()
    link(teacher, "Set work").click()
    for name in ("Remove", "+ LuckyDivisor: Journey", "Set it"):
        button(teacher, name).click()
    [[card]] = stored(server.home, "SELECT card FROM hall_pupil")
    for page in (first, second):
        take_the_clock(page)
        page.goto(f"/classes/join/{card}/")
        button(page, "Go").click()
        link(page, "Open").click()

    whole = replay_by_bot(Settings("journey", 3, numbers=(6, 20)), 4)
    part = parts_of(whole)[0]
    button(first, "Start").click()
    rig(first, server.home, 4, numbers=[6, 20])
    first.keyboard.press("Enter")
    with first.expect_response("**/result/"):
        run_frames(first, sum(ticks for _keys, ticks in part) + 5, inputs=whole.inputs)
    first.close()
    teacher.reload()
    expect(teacher.get_by_text("1 number, unfinished")).to_be_visible()

    button(second, "Start").click()
    button(second, "End the game").click()
    button(second, "Yes, end it").click()
    expect(second.locator("#ending")).to_contain_text("finished: 1")
