import json
from datetime import timedelta

import pytest
from django.utils import timezone

from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.world import Settings, T
from puzzlehall.games.divisor import journeys
from puzzlehall.hall import plays
from puzzlehall.hall.models import Entry, Play
from tests.divisor.support import parts_of

REPLAY = replay_by_bot(Settings("journey", 15), 1).as_json()


def begun(client, seconds_ago=3600):
    play = plays.start(
        client.player, "divisor", REPLAY["settings"], ranked=True, seed=REPLAY["seed"]
    )
    Play.objects.update(started_at=timezone.now() - timedelta(seconds=seconds_ago))
    return play


def send(client, play, body=REPLAY):
    body = body if isinstance(body, str) else json.dumps(body)
    return client.post(f"/divisor/play/{play.token}/result/", body, content_type="text/plain")


def test_a_result_is_recorded_once_and_its_entry_opens_its_replay(owner, client):
    play = begun(owner)
    assert ["Number 1 on" in send(owner, play).text for _ in range(2)] == [True, True]
    assert [entry.score for entry in Entry.objects.all()] == [REPLAY["score"]] * 2
    link = f"/divisor/replay/{play.token}/"
    assert link in client.get("/leaderboards/?board=divisor-journey").text
    assert client.get(link).context["game"]["inputs"] == REPLAY["inputs"]
    assert client.get(f"{link}download/").json() == json.loads(json.dumps(REPLAY))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"score": 10**6}, "claims a score of 1000000"),
        ({"seed": 2}, "another seed"),
        ({"settings": REPLAY["settings"] | {"timed": False}}, "other settings"),
        ({"inputs": REPLAY["inputs"][:9]}, "stops before"),
        ({"inputs": [*REPLAY["inputs"], [0, 1]]}, "goes on after"),
        ({"inputs": [[0, 10**9]]}, "longer than a game"),
        *(
            ({"inputs": bad}, "pairs of keys")
            for bad in (None, [[0]], [[64, 1]], [[0, -1]], [[0, 1.5]])
        ),
        *(({"settings": bad}, "settings") for bad in (None, {"speed": 1}, {"numbers": [11]})),
        ({"score": "9"}, "whole number"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_false_replay_is_refused_with_the_reason(owner, change, reason):
    response = send(owner, begun(owner), REPLAY | change)
    assert (response.status_code, reason in response.text) == (422, True)
    assert Play.objects.get().status == "open"


def test_other_refusals(owner, outsider):
    play = begun(owner, seconds_ago=1)
    assert "sooner than it could" in send(owner, play).text
    assert "another player" in send(outsider, play).text
    assert "not a JSON object" in send(owner, play, "{").text
    assert "at most 1 MB" in send(owner, play, " " * 1_000_001).text
    for page in ("replay", "challenge", "play"):
        assert outsider.get(f"/divisor/{page}/{play.token}/").status_code == 404


def test_a_challenge_has_the_same_seed_and_is_unranked(owner, client):
    play = begun(owner)
    send(owner, play)
    page = client.post(f"/divisor/challenge/{play.token}/", follow=True)
    assert (page.context["game"]["seed"], page.context["record"].ranked) == (play.seed, False)


@pytest.mark.parametrize(
    ("asked", "ranked"),
    [
        ({"mode": "classic"}, True),
        ({"level": 1}, True),
        ({"mode": "classic", "slow": ""}, False),
        ({"level": 1, "untimed": ""}, False),
        ({"mode": "tutorial"}, False),
    ],
)
def test_practice_is_unranked(client, asked, ranked):
    assert client.post("/divisor/new/", asked, follow=True).context["record"].ranked == ranked


def test_levels_open_as_they_are_cleared(owner):
    owner.post("/divisor/new/", {"level": 16})
    assert not Play.objects.exists()
    send(owner, begun(owner))
    assert owner.post("/divisor/new/", {"level": 16}, follow=True).context["record"].ranked


def test_a_journey_is_recorded_level_by_level_and_goes_on_from_there(owner, client, client_of):
    whole = replay_by_bot(Settings("journey", 15), 1)
    play, part = begun(owner), parts_of(whole)[T.playsPerLevel - 1]
    assert send(owner, play, REPLAY | {"inputs": part}).status_code == 204
    elsewhere = client_of(owner.player)
    assert list(elsewhere.get("/divisor/").context["progress"].mastery) == [15]
    assert elsewhere.get(f"/divisor/play/{play.token}/").context["game"]["inputs"] == part
    assert not Entry.objects.exists()
    for page in ("replay", "challenge"):
        assert client.get(f"/divisor/{page}/{play.token}/").status_code == 404
    assert "Number 1 on" in send(elsewhere, play).text
    assert client.get(f"/divisor/replay/{play.token}/download/").json()["inputs"] == whole.inputs


def test_classic_is_handed_in_only_at_its_end(owner):
    whole = replay_by_bot(Settings(), 4)
    play = plays.start(owner.player, "divisor", vars(whole.settings), ranked=True, seed=4)
    Play.objects.update(started_at=timezone.now() - timedelta(hours=1))
    part = whole.as_json() | {"inputs": parts_of(whole)[T.playsPerLevel - 1]}
    assert "stops before" in send(owner, play, part).text


def test_a_replay_that_seems_too_soon_is_taken_later(owner):
    play = begun(owner, seconds_ago=1)
    assert send(owner, play).status_code == 503
    Play.objects.update(started_at=timezone.now() - timedelta(hours=1))
    assert send(owner, play).status_code == 200


def test_a_replay_is_taken_at_once_if_the_clock_is_before_its_start(owner):
    assert send(owner, begun(owner, seconds_ago=-3600)).status_code == 200
    assert Play.objects.values_list("status", "seconds").get() == ("won", None)


def test_a_replay_waits_while_a_fault_keeps_its_play_from_replaying(owner, monkeypatch):
    play = begun(owner)
    with monkeypatch.context() as release:
        release.setattr("puzzlehall.divisor.game.GAME.view", lambda *_: {}["fault"])
        assert send(owner, play).status_code == 503
        assert "set aside" in owner.get(f"/divisor/play/{play.token}/", follow=True).text
    assert "Number 1 on" in send(owner, play).text


def test_credits_buy_looks_and_mistakes_can_be_practised(owner):
    send(owner, begun(owner))
    before, score = journeys.credits_left(owner.player), Entry.objects.first().score
    for look in ("dusk", "aurora", "night", "dusk", "nonsense"):
        owner.post("/divisor/look/", {"look": look})
    assert journeys.looks_of(owner.player) == ["dusk", "night"]
    assert (journeys.credits_left(owner.player), Entry.objects.first().score) == (
        before - 20,
        score,
    )
    assert "Numbers that trip you up" in owner.get("/profile/").text
    game = owner.post("/divisor/new/", {"mode": "mistakes"}, follow=True).context["game"]
    assert (game["look"], list(game["settings"]["numbers"])) == (
        "dusk",
        journeys.progress(owner.player).weak_numbers,
    )


def test_a_slow_game_is_still_slow_when_continued(client):
    client.post("/divisor/new/", {"mode": "classic", "slow": ""})
    page = client.get(client.get("/divisor/").context["left"][0].url)
    assert page.context["game"]["settings"]["pace"] == "slow"
