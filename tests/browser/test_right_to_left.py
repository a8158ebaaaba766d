"""The hall in a made-up language that is written from the right. Only a catalog is added for it."""

import shutil

import pytest
from playwright.sync_api import expect

from scripts.messages import SOURCE
from tests import pseudo_language
from tests.algeble.support import entry_for
from tests.browser.support import LOOKS, button
from tests.lesson import Lesson
from tests.processes import Server, newest_puzzle

PAGES = (
    *("", "about/", "daily/", "leaderboards/", "profile/", "accounts/sign-in/", "classes/"),
    *("live/", "live/join/", "algeble/", "blanks/", "learn/python/", "learn/python/printing/"),
    *("divisor/", "factorise/", "squigby/"),
)
TURNED_ROUND = """() => [...document.querySelectorAll(".tiles, pre, code, .code-word, [lang=en]")]
    .filter((each) => getComputedStyle(each).direction !== "ltr")
    .map((each) => `${each.localName}.${each.className}`)"""

LEFTS = """(element, wanted) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(wanted));
    const [text, range] = [texts.currentNode, new Range()];
    const start = text.data.indexOf(wanted);
    return [...wanted].map((_each, at) => {
        range.setStart(text, start + at);
        range.setEnd(text, start + at + 1);
        return range.getBoundingClientRect().left;
    });
}"""


def said(message):
    return pseudo_language.respelt(message, pseudo_language.HEBREW)


@pytest.fixture(scope="module")
def server(tmp_path_factory, built_home):
    source, home = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("served")
    shutil.copytree(SOURCE, source / "puzzlehall")
    pseudo_language.compile_into(source / "puzzlehall/locale", "he", pseudo_language.HEBREW)
    shutil.copy(built_home / "catalog.sqlite3", home)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(source))
        running = Server(home)
    with running:
        yield running


@pytest.fixture
def page(new_page):
    return new_page(locale="he", **LOOKS["light-phone"])


def faults_of(page):
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    faults = [f"{each} is not left to right" for each in page.evaluate(TURNED_ROUND)]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("it sticks out at the side")
    return {f"{page.url}: {fault}" for fault in faults}


def reads_from_the_left(element, text):
    expect(element).to_contain_text(text)
    lefts = element.evaluate(LEFTS, text)
    return lefts == sorted(set(lefts))


def test_the_main_pages_fit_and_keep_code_left_to_right(page, server):
    lesson, faults = Lesson(server.home), set()
    klass = lesson.projector.removesuffix("live/")
    taught = klass, f"{klass}cards/", f"gradebook/{klass.removeprefix('classes/')}", "library/"
    for session, paths in ((lesson.pupils[0], (*PAGES, lesson.work)), (lesson.teacher, taught)):
        page.context.add_cookies([Lesson.cookie_of(session, server.url)])
        for path in paths:
            assert page.goto(path).ok
            faults |= faults_of(page)
    assert not faults, "\n".join(sorted(faults))


def test_a_move_of_each_game_keeps_sums_and_code_left_to_right(page, server):
    def start(path, name):
        page.goto(path)
        with page.expect_navigation():
            button(page, said(name)).first.click()

    def enter(text):
        page.wait_for_selector("#move .tile")
        page.keyboard.type(f"{text}\n")
        tiles = page.locator(".tiles:has(.right, .elsewhere, .absent):visible").last
        expect(page.locator("#move [name=number]")).to_have_value("1")
        lefts = [each.bounding_box()["x"] for each in tiles.locator(".tile").all()]
        return faults_of(page) | (set() if lefts == sorted(lefts) else {"tiles are reversed"})

    start("algeble/", "Play")
    faults = enter(entry_for(newest_puzzle(server.home)["targets"][0]))
    start("equation/", "Play")
    faults |= enter("7+5=12")

    start("blanks/?track=python", "Explore")
    page.locator("#move input[name=answer]").fill("no_such_name")
    page.keyboard.press("Enter")
    page.wait_for_selector("#verdict .notice")
    faults |= faults_of(page)

    start("learn/python/printing/", "Your turn")
    page.locator(".bank button").first.click()
    button(page, said("Check")).click()
    page.wait_for_selector("h2#verdict, #verdict .notice")
    faults |= faults_of(page)

    start("calm/", "Play level 1")
    page.locator("button[name=prime]").first.click()
    expect(page.locator("#feedback")).not_to_be_empty()
    faults |= faults_of(page)

    for path, name in (("divisor/", "Play Classic"), ("factorise/", "Play level 1")):
        start(path, name)
        page.click("#go")
        page.keyboard.press("ArrowLeft")
        faults |= faults_of(page)
    assert not faults, "\n".join(sorted(faults))


def test_a_sum_in_a_sentence_reads_from_the_left(page):
    page.goto("algeble/custom/")
    assert reads_from_the_left(page.locator("main"), "*1")

    page.goto("calm/")
    button(page, said("Play level 1")).first.click()
    number = int(page.locator("#question .left").inner_text())
    prime = 2 if number % 2 == 0 else 3
    page.locator(f"button[name=prime][value='{prime}']").click()
    assert reads_from_the_left(page.locator("#feedback"), f"{number} ÷ {prime} = {number // prime}")


def test_the_questions_in_a_table_of_results_read_from_the_left(page, server):
    lesson = Lesson(server.home)
    page.context.add_cookies([Lesson.cookie_of(lesson.teacher, server.url)])
    page.goto(lesson.work.replace("/work/", "/assignment/"))
    question = page.locator(".results thead bdi")
    assert reads_from_the_left(question, question.inner_text().strip("\u2066\u2069"))


def test_a_language_is_chosen_without_scripts_by_one_who_cannot_read_the_page(new_page):
    page = new_page(locale="he", java_script_enabled=False)
    page.goto("classes/join/")
    button(page, "Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert page.url.endswith("/classes/join/")
    button(page, "Automático").click()
    expect(page.locator("html")).to_have_attribute("lang", "he")
