import re

import pytest
from playwright.sync_api import expect

from puzzlehall.algeble import generate, solve
from tests.algeble.support import entry_for, plain_marks, plain_value
from tests.browser.support import LOOKS, PHONE, assert_accessible, button
from tests.hall.support import PASSWORD
from tests.processes import newest_puzzle


def start(page, server, mode="Standard", length=8):
    page.goto("/algeble/")
    page.get_by_role("radio", name=mode).check()
    page.get_by_role("radio", name=str(length), exact=True).check()
    button(page, "Play").click()
    page.wait_for_selector(".scripted")
    return newest_puzzle(server.home)


def send(page, text):
    number = int(page.get_attribute(".table", "data-number"))
    page.keyboard.type(f"{text}\n")
    page.wait_for_selector(f'[data-number="{number + 1}"]')


def tap(page, text):
    for char in str(text):
        page.tap(f'[data-key="{char}"]')


def tab_to(page, name):
    for _ in range(50):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent").strip() == name:
            return page.keyboard.press("Enter")
    pytest.fail(f"Tab never reaches {name}")


def clues(page):
    return page.locator(".clues > .rows:first-child .row")


def test_a_whole_game_by_keyboard_alone(page, server):
    page.goto("/")
    tab_to(page, "Play Algeble")
    page.wait_for_selector(".scripted")
    puzzle = newest_puzzle(server.home)
    first, second = map(entry_for, puzzle["targets"][:2])
    send(page, first)
    assert "".join(clues(page).locator("i").all_inner_texts()) == plain_marks(
        puzzle["secret"], first
    )
    expect(page.locator("#announcer")).to_contain_text(f"Target {puzzle['targets'][1]}.")
    page.reload()
    send(page, second)
    expect(clues(page)).to_have_count(2)
    tab_to(page, "Guess the result")
    tab_to(page, "Start guessing")
    page.wait_for_selector("[data-phase=guesses]")
    send(page, puzzle["result"])
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()
    tab_to(page, "Boards")
    expect(page.locator("tr.own")).to_be_visible()


def test_a_whole_game_by_touch_on_a_phone(new_page, server):
    page = new_page(**PHONE)
    puzzle = start(page, server, "Variant", 10)
    for round_, target in enumerate(puzzle["targets"], start=1):
        tap(page, entry_for(target, 10))
        expect(button(page, "Enter")).to_be_in_viewport(ratio=1)
        button(page, "Enter").tap()
        expect(clues(page)).to_have_count(round_)
        expect(clues(page).last).to_be_in_viewport()
    low, high = sorted(puzzle["targets"][:2])
    for guess in (high, low):
        tap(page, guess)
        button(page, "Enter").tap()
        expect(page.locator("#problem")).to_have_text(f"{guess} is not the result.")
    expect(page.locator(".guesses li")).to_have_text([str(low), str(high)])
    tap(page, puzzle["result"])
    button(page, "Enter").tap()
    page.get_by_role("link", name="on the leaderboard").tap()
    expect(page.locator("tr.own td")).to_contain_text(["3", "5"])


def test_a_game_without_scripts(new_page, server):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    button(page, "Play Algeble").click()
    page.get_by_label("Make").fill(entry_for(int(page.inner_text("#target"))))
    button(page, "Enter").click()
    expect(clues(page)).to_have_count(1)


def test_the_keypad_shows_each_characters_state(page, server):
    puzzle = start(page, server)
    entry = entry_for(puzzle["targets"][0])
    send(page, entry)
    marks = plain_marks(puzzle["secret"], entry)
    for char in "0123456789+-*/":
        its_marks = [mark for typed, mark in zip(entry, marks, strict=True) if typed == char]
        wanted = min([*its_marks, "?"], key="O#X?".index)
        assert page.inner_text(f'[data-key="{char}"] i') == wanted


def test_the_running_value_is_exact(page, server):
    start(page, server, length=10)
    for text in [next(generate(10, seed)) for seed in range(15)] + ["2-7/3", "0-5", "9/6*2"]:
        page.fill("#text", text)
        assert page.inner_text("#running") == f"= {plain_value(text)}".replace("-", "−")
    for text, shown in [("6×7+", "= 42"), ("5/0", ""), ("5++", ""), ("１＋２ = 3", "= 3")]:
        page.fill("#text", text)
        assert page.inner_text("#running") == shown


def test_an_entry_can_be_mended_in_place(page, server):
    start(page, server)
    page.keyboard.type("12x3 abc4567890")
    expect(page.locator("#text")).to_have_value("12*34567")
    page.locator(".entry .tile").nth(2).click()
    page.click('[data-key="+"]')
    for key in ("Home", "ArrowRight", "Delete", "End", "Backspace"):
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("needs 8 characters, and has 6")
    expect(page.locator("#text")).to_have_value("1+3456")


def test_submitting_twice_or_from_a_second_tab_plays_one_round(page, server):
    puzzle = start(page, server)
    stale = page.context.new_page()
    stale.goto(page.url)
    page.fill("#text", entry_for(puzzle["targets"][0]))
    button(page, "Enter").dblclick()
    expect(clues(page)).to_have_count(1)
    stale.keyboard.type("1+2\n")
    expect(stale.locator("#problem")).to_contain_text("moved on")
    expect(clues(stale)).to_have_count(1)


def test_a_lost_answer_is_asked_for_again_and_typing_goes_on(page, server):
    puzzle = start(page, server)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(page.url, lose_the_answer, times=1)
    page.keyboard.type(entry_for(puzzle["targets"][0]) + "\n12")
    expect(page.locator(".bar")).to_contain_text("Round 2 of 35")
    expect(page.locator("#text")).to_have_value("12")
    expect(page.locator("#problem")).to_be_empty()


def test_an_entry_is_kept_while_the_hall_is_away(page, server):
    puzzle = start(page, server)
    page.context.set_offline(True)
    page.keyboard.type(entry_for(puzzle["targets"][0]) + "\n")
    expect(page.locator("#problem")).to_contain_text("did not answer")
    page.context.set_offline(False)
    send(page, "")
    expect(clues(page)).to_have_count(1)


def test_sharing_works_without_the_clipboard_api(new_page, server):
    page = new_page()
    page.add_init_script("delete Navigator.prototype.clipboard")  # as over plain HTTP
    puzzle = start(page, server)
    for name in ("Options", "Surrender", "Give up", "Copy to share"):
        button(page, name).click()
    expect(page.locator(".share [role=status]")).to_have_text("Copied.")
    page.goto("/algeble/")
    page.get_by_label("Gameseed").press("ControlOrMeta+v")
    button(page, "Open").click()  # the text ends in the challenge's link
    button(page, "Play this game").click()
    page.wait_for_selector(".scripted")
    assert newest_puzzle(server.home) == puzzle


def test_a_list_is_uploaded_and_a_large_one_never_leaves(page, server):
    page.goto("/algeble/custom/")
    page.get_by_label("Secret from").select_option("own")
    upload = page.get_by_label("Or upload one")
    upload.set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"1" * 300_000})
    assert "over the limit" in upload.evaluate("field => field.validationMessage")
    upload.set_input_files({"name": "b.txt", "mimeType": "text/plain", "buffer": b"3+807-45\n1+2"})
    button(page, "Play").click()
    button(page, "Play anyway").wait_for()
    assert_accessible(page)
    button(page, "Play anyway").click()
    page.wait_for_selector(".scripted")
    assert newest_puzzle(server.home)["secret"] == "3+807-45"


@pytest.mark.parametrize("look", LOOKS)
def test_every_state_of_a_game_is_accessible(new_page, server, look):
    page = new_page(**LOOKS[look])
    puzzle = start(page, server, "Variant", 10)
    assert_accessible(page)
    send(page, entry_for(puzzle["targets"][0], 10))
    page.keyboard.type("1+\n")
    page.wait_for_selector(".refused")
    for name in ("Help", "Close", "Options", "Beside", "Guess the result", "Start guessing"):
        assert_accessible(page)
        button(page, name).click()
        page.wait_for_selector("#play:not([aria-busy])")
    expect(clues(page).locator(".marks")).to_be_visible()
    for guess in (puzzle["targets"][0], puzzle["result"]):
        send(page, guess)
        assert_accessible(page)
    page.click("#gameseed")
    assert_accessible(page)
    for path in ("/", "/algeble/", "/algeble/custom/", "/leaderboards/", "/profile/"):
        page.goto(path)
        assert_accessible(page)


def test_guesses_typed_ahead_all_count_and_a_long_one_is_refused(page, server):
    puzzle = start(page, server, "Variant")
    for name in ("Guess the result", "Start guessing"):
        button(page, name).click()
    page.wait_for_selector("[data-phase=guesses]")
    page.keyboard.type("1234\n")
    expect(page.locator("#problem")).to_contain_text("100 to 999")
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    page.keyboard.type("".join(f"{target}\n" for target in puzzle["targets"]))
    held[0].continue_()
    expect(page.locator(".guesses li")).to_have_count(5)


def test_signing_up_in_another_tab_does_not_lose_an_entry(page, server):
    puzzle = start(page, server)
    other = page.context.new_page()
    other.goto("/accounts/sign-up/")
    other.get_by_label("Name").fill("two tabs")
    other.get_by_label("Password").fill(PASSWORD)
    button(other, "Make the account").click()
    other.wait_for_url("**/profile/")
    send(page, entry_for(puzzle["targets"][0]))
    expect(clues(page)).to_have_count(1)


def test_the_custom_form_is_never_stuck_and_enter_does_not_skip_the_report(page):
    page.goto("/algeble/custom/")
    source = page.get_by_label("Secret from")
    source.select_option("own")
    large = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"1" * 300_000}
    page.get_by_label("Or upload one").set_input_files(large)
    source.select_option("")
    source.select_option("own")
    for line in ("1+2", "3+4"):
        page.get_by_label("Paste a list").fill(line)
        page.get_by_label("Rounds").press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(line)


def test_a_table_that_rounds_have_changed_is_what_a_reload_shows(page, server):
    puzzle = start(page, server)

    def drawn():
        page.evaluate("document.querySelector('.table').classList.remove('new-clue')")
        html = re.sub(
            r'style=".*?"|name="csrfmiddlewaretoken" value=".*?"| (value|class)=""',
            "",
            page.inner_html("#play"),
        )
        return re.findall(r"[^\s<>]+", html)

    for target in puzzle["targets"][:5]:
        page.keyboard.type("1+1\n")
        expect(page.locator("#problem.problem")).to_be_visible()
        for _char in range(3):
            page.keyboard.press("Backspace")
        send(page, solve(8).suggestion(target))
        changed = drawn()
        page.reload()
        page.wait_for_selector(".scripted")
        assert changed == drawn()
