import pytest
from django.test import Client

from puzzlehall.hall import players
from puzzlehall.hall.models import Play, Player
from tests.hall.support import PASSWORD, member, win


def who(client):
    return client.get("/profile/").context["player"]


def as_guest():
    client = Client()
    client.post("/algeble/new/", {"mode": "standard", "length": 8})
    return client


def test_a_guest_signs_up_out_and_in_again_with_their_history():
    client = as_guest()
    client.post("/accounts/sign-up/", {"name": "Owner", "new_password": PASSWORD})
    client.post("/accounts/sign-out/")
    assert who(client) is None
    client.post("/accounts/sign-in/", {"name": "owner ", "password": PASSWORD})
    assert (who(client).name, who(client).plays.count()) == ("Owner", 1)


def test_signing_up_retires_the_guests_cookie():
    client, copy = as_guest(), Client()
    copy.cookies["puzzlehall_session"] = client.cookies["puzzlehall_session"].value
    client.post("/accounts/sign-up/", {"name": "owner", "new_password": PASSWORD})
    assert who(copy) is None


@pytest.mark.parametrize(("ticked", "games"), [({"bring_games": "on"}, 1), ({}, 0)])
def test_signing_in_brings_the_guests_games_if_asked(ticked, games):
    member("owner")
    client = as_guest()
    client.post("/accounts/sign-in/", {"name": "owner", "password": PASSWORD, **ticked})
    assert (who(client).name, who(client).plays.count()) == ("owner", games)


@pytest.mark.parametrize(
    ("path", "fields", "message"),
    [
        ("sign-up", {"name": "OWNER", "new_password": PASSWORD}, "taken"),
        ("sign-up", {"name": "newcomer", "new_password": "short"}, "too short"),
        ("sign-in", {"name": "nobody", "password": PASSWORD}, "No account"),
        ("sign-in", {"name": "owner", "password": "wrong"}, "is wrong"),
    ],
)
def test_a_refused_form_says_why_and_keeps_the_name(client, owner, path, fields, message):
    response = client.post(f"/accounts/{path}/", fields)
    assert response.status_code == 422
    assert message in response.text
    assert f'value="{fields["name"]}"' in response.text
    assert who(client) is None


def test_a_new_password_needs_the_old_and_ends_other_sessions(owner, client_of):
    elsewhere, new = client_of(owner.player), {"new_password": "quince-and-pear"}
    assert owner.post("/accounts/password/", {"password": "wrong", **new}).status_code == 422
    owner.post("/accounts/password/", {"password": PASSWORD, **new})
    assert who(owner).check_password("quince-and-pear")
    assert who(elsewhere) is None


def test_the_download_has_ones_own_games_and_no_password(owner):
    play = win(owner.player, rounds=1)
    win()
    response = owner.get("/accounts/download/")
    assert [each["puzzle"] for each in response.json()["plays"]] == [play.puzzle]
    assert owner.player.password not in response.text


def test_deleting_needs_the_password_of_an_account(owner):
    win(owner.player)
    assert owner.post("/accounts/delete/", {"password": "wrong"}).status_code == 422
    owner.post("/accounts/delete/", {"password": PASSWORD})
    as_guest().post("/accounts/delete/")
    assert not Player.objects.exists()
    assert not Play.objects.exists()


def test_the_hosts_link_makes_one_host(client):
    link = f"/accounts/invitation/{players.invite_host()}/"
    client.post(link, {"name": "host", "new_password": PASSWORD})
    assert who(client).is_host
    assert Client().get(link).status_code == 404


def test_names_stay_text_on_every_page(client_of, host):
    client = client_of(member("<b>'\"&{{x}}"))
    play = win(client.player)
    pages = [client.get(path) for path in ("/profile/", "/leaderboards/")]
    pages += [host.get(f"/algeble/challenge/{play.puzzle_key}/"), host.get("/host/")]
    pages += [host.post(f"/host/players/{client.player.pk}/name/", follow=True)]
    for page in pages:
        assert "&lt;b&gt;&#x27;&quot;&amp;{{x}}" in page.text
        assert "<b>'" not in page.text


def test_the_hosts_link_can_promote_an_account(owner):
    owner.post(f"/accounts/invitation/{players.invite_host()}/", {"promote": ""})
    assert who(owner).is_host
