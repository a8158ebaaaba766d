import pytest

from puzzlehall.hall.models import Entry, Play
from tests.hall.support import win

BOARD = {"board": "algeble-variant-8"}


@pytest.mark.parametrize("path", ["", "boards/", "players/{}/password/", "players/{}/name/"])
def test_only_the_host_gets_in(client, owner, outsider, path):
    for visitor in (client, outsider):
        for send in (visitor.get, visitor.post):
            assert send("/host/" + path.format(owner.player.pk), BOARD).status_code == 403


def test_a_reset_password_works_and_signs_its_player_out(host, owner, client):
    path = f"/host/players/{owner.player.pk}/password/"
    form = {"stamp": host.get(path).context["stamp"]}
    password = host.post(path, form).context["password"]
    assert "that password stands" in host.post(path, form).text  # a reload
    assert owner.get("/profile/").context["player"] is None
    assert client.post("/accounts/sign-in/", {"name": "owner", "password": password}).url


def test_a_hidden_name_shows_nowhere_to_others(host, owner, client):
    play = win(owner.player)
    pages = ["/leaderboards/?board=algeble-variant-8", f"/algeble/challenge/{play.puzzle_key}/"]
    for button, shown in (("hide", False), ("show", True)):
        host.post(f"/host/players/{owner.player.pk}/name/", {button: ""})
        assert ["owner" in client.get(page).text for page in pages] == [shown] * 2


def test_the_host_finds_a_player_by_part_of_a_name(host, owner, outsider):
    assert host.get("/host/?name=WNE").context["found"] == [owner.player]


def test_boards_are_reset_only_after_confirming(host):
    win()
    assert "cannot be undone" in host.get("/host/boards/", BOARD).text
    host.post("/host/boards/", {"board": "algeble-standard-8"})
    assert Entry.objects.exists()
    host.post("/host/boards/", BOARD)
    assert (Entry.objects.count(), Play.objects.count()) == (0, 1)
