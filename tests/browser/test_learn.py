import pytest
from playwright.sync_api import expect

from puzzlehall.blanks.course.lessons import course
from tests.browser.learner import exercise_on, fill_in, press
from tests.browser.support import LOOKS, assert_accessible, button


@pytest.mark.parametrize(
    ("track", "look"), [("python", "light-phone"), ("wolfram", "dark-desktop")]
)
def test_a_first_lesson_from_the_home_page_to_its_stars(new_page, server, track, look):
    page, kinds = new_page(**LOOKS[look]), set()
    page.goto("/")
    press(page, "Learn Python" if track == "python" else "Learn Wolfram Language")
    for part in course(track)[0].parts:
        assert_accessible(page)
        press(page, "Your turn")
        for _each in part.exercises:
            exercise, order = exercise_on(page, server.home)
            fill_in(page, exercise, order)
            if exercise.kind not in kinds:
                kinds.add(exercise.kind)
                assert_accessible(page)
            button(page, "Check").click()
            expect(page.locator("#verdict")).to_have_text("✓ Right!")
            press(page, "Keep going")
    expect(page.get_by_role("img", name="3 of 3 stars")).to_be_visible()
    assert_accessible(page)
    page.goto(f"/learn/{track}/")
    assert_accessible(page)


def test_an_example_is_edited_and_run_in_place(page):
    page.goto("/learn/python/printing/")
    page.get_by_role("link", name="Try it").first.click()
    editor = page.get_by_label("Change it")
    editor.fill("")
    editor.press_sequentially("for n in range(2):\nprint(n)\n")
    editor.press("Backspace")
    editor.press_sequentially("print(m")
    button(page, ")").click()
    expect(editor).to_have_value("for n in range(2):\n    print(n)\nprint(m)")
    editor.press("Control+Enter")
    expect(page.locator(".output")).to_contain_text("0 1 Line 3: NameError")
    assert_accessible(page)


def play_up_to(page, server, kind):
    """Opens the first exercise of this kind that is in a lesson's first part."""
    lesson = next(
        each for each in course("python") if any(e.kind == kind for e in each.parts[0].exercises)
    )
    page.goto(f"/learn/python/{lesson.slug}/")
    press(page, "Your turn")
    while (found := exercise_on(page, server.home))[0].kind != kind:
        fill_in(page, *found)
        button(page, "Check").click()
        press(page, "Keep going")
    return found


def test_lines_that_are_put_in_order_outlive_a_reload(page, server):
    exercise, order = play_up_to(page, server, "order")
    placed, lines = page.locator("#placed button"), exercise.whole.split("\n")
    fill_in(page, exercise, [len(order) - 1 - at for at in order])
    button(page, "Check").click()
    expect(page.locator("#verdict")).to_contain_text("Not yet")
    fill_in(page, exercise, order)
    placed.last.click()
    page.reload()
    expect(placed).to_have_text(lines[:-1])
    page.locator("#loose button").click()
    button(page, "Check").click()
    expect(page.locator("#verdict")).to_have_text("✓ You got there!")


def test_written_code_outlives_the_tab_and_the_network(new_page, server):
    found = play_up_to(page := new_page(), server, "write")
    fill_in(page, *found)
    again = page.context.new_page()
    again.goto(page.url)
    page.close()
    expect(again.get_by_label("Your code")).to_have_value(found[0].whole)
    again.context.set_offline(True)
    button(again, "Check").click()
    expect(again.get_by_role("alert")).to_contain_text("Nothing is lost")
    again.context.set_offline(False)
    button(again, "Check").click()
    expect(again.locator("#verdict")).to_have_text("✓ Right!")
