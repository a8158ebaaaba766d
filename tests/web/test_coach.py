from dataclasses import asdict
from datetime import timedelta

import pytest
from django.utils import timezone

from puzzlehall import algeble
from puzzlehall.algeble import coach
from puzzlehall.algeble.puzzles import may_be_target
from puzzlehall.algeble.settings import Settings
from puzzlehall.hall import plays
from puzzlehall.hall.models import Entry, Review
from puzzlehall.workers import Busy
from tests.algeble.support import entry_for
from tests.hall.support import win


def begun(client, *, ranked, **settings):
    play = plays.start(
        client.player, "algeble", asdict(Settings(**settings)), ranked=ranked, seed=3
    )
    return f"/algeble/play/{play.token}/", play


def test_a_hint_warns_first_and_then_unranks(owner):
    url, play = begun(owner, ranked=True)
    assert "A hint makes this game unranked" in owner.get(url).text
    assert "still fit" not in owner.post(url, {"hint": "results"}).text
    assert owner.get(url).context["current"].ranked
    count = sum(may_be_target(play.puzzle["targets"][0], n, True) for n in range(100, 1000))
    assert f"{count} results still fit" in owner.post(url, {"hint": "results", "agreed": ""}).text
    owner.post(url, {"number": 0, "kind": "begin-guessing"})
    guess = {"number": 1, "kind": "guess", "text": play.puzzle["result"]}
    assert "You won" in owner.post(url, guess, follow=True).text
    assert not Entry.objects.exists()


def test_a_busy_coach_costs_no_rank(owner, monkeypatch):
    def refuse(*_arguments):
        raise Busy

    url, _play = begun(owner, ranked=True)
    monkeypatch.setattr(coach, "hint", refuse)
    page = owner.post(url, {"hint": "entry", "agreed": ""})
    assert ("busy" in page.text, page.context["current"].ranked) == (True, True)


@pytest.mark.parametrize("kind", ["entry", "recipe"])
def test_a_hinted_entry_is_taken(owner, kind):
    url, _play = begun(owner, ranked=False, length=9)
    entry = owner.post(url, {"hint": kind}).context["suggested"]
    assert owner.post(url, {"number": 0, "kind": "entry", "text": entry}).status_code == 302


def test_the_count_follows_the_games_own_settings(owner):
    url, play = begun(owner, ranked=False, extra_logic=False, redundant_secret=True)
    entry = entry_for(play.puzzle["targets"][0])
    owner.post(url, {"number": 0, "kind": "entry", "text": entry})
    clues = [(entry, algeble.clue(play.puzzle["secret"], entry))]
    fitting = algeble.solve(8, clues, extra_logic=False, redundant_secret=True).odds.keys()
    assert fitting != algeble.solve(8, clues).odds.keys()
    count = len(fitting - {play.puzzle["targets"][1]})
    assert f"{count} results still fit" in owner.post(url, {"hint": "results"}).text


def test_a_review_is_for_the_player_once_the_game_is_over(owner, outsider):
    url, _play = begun(owner, ranked=True)
    assert owner.get(f"{url}review/").url == url
    done = win(owner.player, rounds=1)
    assert outsider.get(f"/algeble/play/{done.token}/review/").status_code == 404
    assert not Review.objects.exists()


def test_a_review_is_computed_once(owner, monkeypatch):
    url = f"/algeble/play/{win(owner.player, rounds=2).token}/review/"
    first = owner.get(url)
    assert "19,211,648 secrets" in first.text
    monkeypatch.delattr(coach, "review")
    assert owner.get(url).context["review"] == first.context["review"]


def test_a_review_under_way_is_waited_for_unless_it_was_abandoned(owner):
    play = win(owner.player, rounds=1)
    url = f"/algeble/play/{play.token}/review/"
    Review.objects.create(play=play)
    assert "Refresh" in owner.get(url).headers
    Review.objects.update(begun_at=timezone.now() - timedelta(hours=1))
    assert owner.get(url).status_code == 200
