import re

import pytest
from django.apps import apps
from django.db import OperationalError
from django.test import Client

from puzzlehall.hall import boards
from puzzlehall.web import rooms
from tests.hall.support import win

PAGES = [
    *(f"/{name}/" for name in rooms.NAMES),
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
