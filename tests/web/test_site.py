import re

import pytest
from django.apps import apps
from django.db import OperationalError
from django.test import Client

from puzzlehall.hall import boards, limits
from puzzlehall.project.site_url import SiteUrl
from puzzlehall.web import rooms
from puzzlehall.web.visitors import address_of
from tests.hall.support import win

PAGES = [
    *(f"/{name}/" for name in rooms.all_rooms()),
    *("/", "/leaderboards/", "/profile/", "/accounts/sign-up/", "/accounts/sign-in/"),
    *("/algeble/custom/", "/algeble/challenge/0000000000000/"),
]


@pytest.mark.parametrize("path", [*PAGES, "/healthz"])
def test_viewing_stores_no_row(client, path):
    assert client.get(path).status_code == 200
    kept = [model for model in apps.get_models() if model._meta.app_label in ("hall", "sessions")]
    assert [model for model in kept if model.objects.exists()] == []


@pytest.mark.parametrize("path", PAGES)
def test_pages_load_only_the_halls_own_files(client, path):
    response = client.get(path)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    files = re.findall(r'<(?:script|link|img)[^>]* (?:src|href)="([^"]+)"', response.text)
    files.remove("/manifest.webmanifest")  # It is translated, so it is not a static file.
    assert files
    for file in files:
        fetched = client.get(file)
        assert "immutable" in fetched["Cache-Control"]
        assert b"".join(fetched.streaming_content)


def test_the_404_page(client):
    response = client.get("/<script>")
    assert (response.status_code, "no such page" in response.text) == (404, True)


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(KeyError("inner"), 500, "went wrong"), (OperationalError("inner"), 503, "try again")],
)
def test_the_error_pages_hide_the_error(monkeypatch, error, status, words):
    def fail(*_arguments):
        raise error

    monkeypatch.setattr(boards, "top", fail)
    response = Client(raise_request_exception=False).get("/leaderboards/")
    assert response.status_code == status
    assert words in response.text
    assert "inner" not in response.text


def test_a_form_from_elsewhere_is_refused():
    response = Client(enforce_csrf_checks=True).post("/algeble/new/", {"mode": "standard"})
    assert (response.status_code, "expired" in response.text) == (403, True)


def test_other_host_names_are_refused_on_loopback(client):
    assert client.get("/", headers={"Host": "elsewhere.invalid"}).status_code == 400


def test_a_large_request_is_refused_unread(client):
    response = client.post("/algeble/custom/", CONTENT_LENGTH=str(10**10))
    assert (response.status_code, "at most 1 MB" in response.text) == (413, True)


def test_a_leaderboard_shows_the_viewers_rank_below_the_top(owner):
    for _ in range(21):
        win()
    win(owner.player, rounds=1)
    for query in ("", "?period=week"):
        page = owner.get(f"/leaderboards/{query}")
        assert [row.rank for row in page.context["rows"]] == [*range(1, 21), 22]
        assert "You are number 22." in page.text
    assert owner.get("/leaderboards/?board=nope").status_code == 404


def test_the_profile_charts_and_pages_the_history(owner):
    for _ in range(21):
        win(owner.player)
    page = owner.get("/profile/")
    assert page.context["tally"] == page.context["chart"].bars[-1].tally == (21, 0)
    assert page.text.count("Won with") == 20
    assert owner.get("/profile/?page=2").text.count("Won with") == 1
    assert owner.get("/profile/?page=x").status_code == 200


def test_the_profile_counts_algebles_wins_by_their_rounds(owner):
    assert "Wins, by" not in owner.get("/profile/").text
    win(rounds=1)
    for rounds in (3, 1, 3):
        win(owner.player, rounds=rounds)
    bars = re.findall(r"(\d rounds?) <small>(\d wins?)", owner.get("/profile/").text)
    assert bars == [("1 round", "1 win"), ("3 rounds", "2 wins")]


def test_a_nul_anywhere_is_no_fault_of_the_halls(host):
    for path in ("/host/?name=%00", "/algeble/gameseed/?gameseed=%00", "/classes/join/%00/"):
        assert host.get(path).status_code < 500
    klass = host.post("/classes/new/", {"name": "7B"}).url
    assert host.get(f"{klass}live/?assignment=%00").status_code in (400, 404)
    assert host.post(f"{klass}settings/", {"colleague": "\0"}).status_code in (400, 422)
    assert host.get("/", HTTP_COOKIE=r'puzzlehall_session="session\000key"').status_code == 200


@pytest.mark.parametrize(
    ("limit", "path", "form"),
    [
        ("NEW_GUESTS_AT_AN_ADDRESS", "/divisor/new/", {}),
        ("PASSWORDS_AT_AN_ADDRESS", "/accounts/sign-in/", {"name": "x", "password": "x"}),
    ],
)
def test_an_address_has_limits(monkeypatch, limit, path, form):
    monkeypatch.setattr(limits, limit, getattr(limits, limit)._replace(most=2))
    pages = [Client().post(path, form) for _each in range(3)]
    assert ["too many" in page.text for page in pages] == [False, False, True]
    assert "too many" not in Client().post(path, form, REMOTE_ADDR="192.0.2.7").text


def test_a_player_cannot_start_games_without_end(owner, monkeypatch):
    monkeypatch.setattr(limits, "STARTS_BY_A_PLAYER", limits.STARTS_BY_A_PLAYER._replace(most=1))
    first, second = (owner.post("/divisor/new/") for _each in range(2))
    assert (first.status_code, second.status_code, "Retry-After" in second) == (302, 429, True)


@pytest.mark.parametrize(
    ("site", "peer", "believed"),
    [
        ("", "127.0.0.1", False),
        ("http://x", "192.0.2.9", False),
        ("http://x", "127.0.0.1", True),
        ("https://x", "192.0.2.9", True),
    ],
)
def test_only_a_proxy_is_believed_about_an_address(rf, settings, site, peer, believed):
    settings.SITE = SiteUrl(site)
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})
    assert address_of(request) == ("192.0.2.2" if believed else peer)


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [
        ("192.0.2.2:4711", "192.0.2.2"),
        ("[2001:db8::1]:4711", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("2001:db8::1", "2001:db8::/64"),
        ("[unknown", ""),
    ],
)
def test_a_forwarded_address_may_have_a_port(rf, settings, forwarded, address):
    settings.SITE = SiteUrl("https://x")
    assert address_of(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address


def test_another_halls_cookie_of_the_same_name_hides_no_session(owner):
    own = owner.cookies["puzzlehall_session"].value
    cookies = f"puzzlehall_session={own}; puzzlehall_session={'x' * 32}"
    page = Client().get("/profile/", HTTP_COOKIE=cookies)
    assert (page.context["player"], "puzzlehall_session" in page.cookies) == (owner.player, False)
