from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzlehall.games.algeble import coaching
from puzzlehall.hall import plays
from puzzlehall.hall.models import Play
from tests.hall.subjects import SUBJECTS
from tests.web import school


def play_at(url):
    return Play.objects.get(token=url.split("/")[-2])


def finish(client, url, *, hinted=False, miss=0):
    if hinted:
        coaching.hint(play_at(url), "recipe", agreed=True)
    return school.guess(client, url, play_at(url).puzzle["result"] + miss)


def new_game(client):
    return client.post("/algeble/new/", {"mode": "standard", "length": 8}).url


def test_a_challenge_ends_with_everyones_results_and_a_hinted_win_comes_last(owner, outsider):
    first = finish(owner, new_game(owner), hinted=True)
    assert "because you took a hint" in first.text
    page = finish(outsider, outsider.post(first.context["link"]).url)
    standings = page.context["standings"]
    assert [(each.play.player, each.has_had_hint) for each in standings.attempts] == [
        (outsider.player, False),
        (owner.player, True),
    ]
    assert all(words in page.text for words in ("To beat", "with hints", "a link or a gameseed"))
    again = outsider.post(f"/challenges/{page.context['again']}/").url
    assert play_at(again).puzzle_key == first.context["current"].puzzle_key
    assert outsider.post(f"/challenges/{page.context['again']}/").url == again


@pytest.mark.parametrize("game", ["algeble", "divisor"])
def test_only_a_finished_play_is_a_challenge(owner, outsider, game):
    play = plays.start(owner.player, game, SUBJECTS[game].settings, ranked=True, seed=1)
    play.started_at -= timedelta(hours=1)
    url = f"/challenges/{play.token}/"
    assert outsider.get(url).status_code == outsider.post(url).status_code == 404
    for number, sent in enumerate(SUBJECTS[game].moves(play)):
        plays.move(play, number, sent)
    assert "To beat" in outsider.get(url).text
    play.refresh_from_db()
    taken = play_at(outsider.post(url).url)
    assert (taken.puzzle, taken.settings, taken.ranked) == (play.puzzle, play.settings, False)


def test_a_ranked_win_needs_no_note_and_a_custom_game_has_one(owner):
    assert "unranked" not in finish(owner, new_game(owner)).text
    custom = owner.post("/algeble/custom/", {"length": 8, "rounds": 3, "guesses": 1}).url
    assert "Custom games are unranked." in finish(owner, custom).text


def test_a_daily_says_why_it_misses_the_streak(owner, outsider, host):
    daily = f"/daily/{timezone.localdate()}/algeble/"
    assert "Only a win" in finish(owner, owner.post(daily).url, miss=1).text
    hinted = finish(outsider, outsider.post(daily).url, hinted=True).text
    assert "took a hint. So it does not add to your streak." in hinted
    url = host.post(daily).url
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        assert "its day was over" in finish(host, url).text


def test_a_link_that_works_only_here_says_so(owner, settings):
    settings.ALLOWED_HOSTS = ["*"]
    url = finish(owner, new_game(owner)).request["PATH_INFO"]
    for host, is_said in (("127.0.0.1:8000", True), ("10.1.2.3:8000", False)):
        assert ("only on this computer" in owner.get(url, headers={"host": host}).text) == is_said


def test_the_home_page_opens_with_an_open_game_and_a_way_to_sign_in(client):
    assert "Sign in" in client.get("/").text
    new_game(client)
    page = client.get("/").text
    assert page.index("Continue") < page.index("Sign in") < page.index("Pick a puzzle")
