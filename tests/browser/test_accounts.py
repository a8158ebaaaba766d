from playwright.sync_api import expect

from tests.browser.support import LOOKS, assert_accessible, button
from tests.hall.support import PASSWORD


def fill(page, name, password, submit):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)
    button(page, submit).dblclick()


def test_the_host_lets_a_forgetful_player_back_in(new_page, server):
    host, player = new_page(**LOOKS["dark-desktop"]), new_page(**LOOKS["light-phone"])
    name = "<img src=x>" + "W" * 13
    host.goto(server.invitation)
    fill(host, "host", PASSWORD, "Make the account")
    for path in ("/nowhere", "/profile/", "/accounts/sign-in/", "/accounts/sign-up/"):
        player.goto(path)
        assert_accessible(player)
    fill(player, name, "short", "Make the account")
    expect(player.get_by_role("alert")).to_contain_text("too short")
    assert_accessible(player)
    fill(player, name, PASSWORD, "Make the account")
    expect(player.get_by_role("heading", level=1)).to_have_text(name)
    for path in ("/profile/", "/accounts/password/", "/accounts/delete/"):
        player.goto(path)
        assert_accessible(player)

    host.get_by_role("link", name="Host's desk").click()
    host.set_viewport_size({"width": 360, "height": 640})
    assert_accessible(host)
    host.get_by_role("listitem").filter(has_text=name).get_by_text("Reset password").click()
    button(host, "Reset the password").click()
    assert_accessible(host)
    player.goto("/accounts/sign-in/")
    fill(player, name, host.inner_text(".code-word"), "Sign in")
    expect(button(player, "Sign out")).to_be_visible()
