"""A run that is finished offline, from the pupil's browser to the teacher's results."""

from playwright.sync_api import expect

from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.world import Settings
from tests.browser.arcade import rig, run_frames, take_the_clock
from tests.browser.support import PHONE, assert_accessible, button
from tests.browser.test_lesson import server  # noqa: F401 (a hall of its own, with no host yet)
from tests.hall.support import PASSWORD
from tests.processes import stored


def test_a_late_run_is_announced_on_any_page_and_accepted(new_page, server):  # noqa: F811
    teacher, pupil = new_page(), new_page(**PHONE)
    teacher.goto(server.invitation)
    for fields, name in (
        ({"Name": "teacher", "Password": PASSWORD}, "Make the account"),
        ({"Name a new class": "7B"}, "Make the class"),
        ({"Paste the names": "Ada Byron"}, "Preview"),
        ({}, "Add those ticked"),
    ):
        for label, text in fields.items():
            teacher.get_by_label(label).fill(text)
        button(teacher, name).click()
    teacher.get_by_role("link", name="Set work").click()
    for name in ("Remove", "+ LuckyDivisor: Journey", "Set it"):
        button(teacher, name).click()
    teacher.wait_for_url("**/assignment/**")

    [[card]] = stored(server.home, "SELECT card FROM hall_pupil")
    take_the_clock(pupil)
    pupil.goto(f"/classes/join/{card}/")
    button(pupil, "Go").click()
    pupil.get_by_role("link", name="Open", exact=True).click()
    work = pupil.url
    button(pupil, "Start").click()
    rig(pupil, server.home, 4, numbers=[6, 20])
    whole = replay_by_bot(Settings("journey", 3, numbers=(6, 20)), 4)
    pupil.route("**/result/", lambda route: route.abort())
    pupil.keyboard.press("Enter")
    run_frames(pupil, whole.ticks, inputs=whole.inputs)
    expect(pupil.locator("#ending")).to_contain_text("your teacher can accept it")
    pupil.goto("about:blank")
    stored(server.home, "UPDATE hall_assignment SET closes_at = '2020-01-02'")
    pupil.unroute("**/result/")

    pupil.goto("/leaderboards/")
    expect(pupil.get_by_role("alert")).to_contain_text("arrived late")
    pupil.goto(work)
    expect(pupil.get_by_text("counts once your teacher accepts it")).to_be_visible()
    teacher.reload()
    assert_accessible(teacher)
    teacher.get_by_role("link", name="Watch").click()
    teacher.wait_for_selector("#needs .cube")
    assert_accessible(teacher)
    button(teacher, "Accept").click()
    expect(teacher.get_by_text("2 numbers, accepted late")).to_be_visible()
    pupil.reload()
    expect(pupil.get_by_text("You solved 1 of 1")).to_be_visible()
