import json
import re

import pytest
from django.test import Client

from puzzlehall.divisor.factorise import falling
from puzzlehall.divisor.factorise.levels import FallingSettings
from puzzlehall.hall.models import LiveGame, Play, Player
from tests.algeble.support import entry_for
from tests.web.live.room import Room
from tests.web.school import guess


def racing(room, client):
    url = room.message_of(client)["go"]
    return url, Play.objects.get(token=url.split("/")[-2])


@pytest.mark.parametrize("offer", ["algeble", "junior", "equation", "calm", "falling"])
def test_everyone_gets_the_same_puzzle_on_its_own_page(offer):
    room = Room(offer=offer)
    players = [*room.start(1), room.join()]
    (url, first), (_url, latecomer) = (racing(room, each) for each in players)
    assert (first.seed, first.puzzle, first.ranked) == (latecomer.seed, latecomer.puzzle, False)
    assert f"/live/play/{room.token}/strip/0/" in players[0].get(url).text
    assert "0 of 2 got it right" in room.reveal()
    assert players[0].get(url).url == f"/live/play/{room.token}/"


def test_racers_see_each_others_marks_and_never_their_entries_or_the_secret(clock):
    room = Room(offer="algeble")
    winner, loser, slow = room.start(3)
    url, play = racing(room, winner)
    entry = entry_for(play.puzzle["targets"][0])
    winner.post(url, {"number": 0, "kind": "entry", "text": entry})
    assert "no hints" in winner.post(url, {"hint": "entry", "agreed": ""}).text.lower()
    guess(winner, url, play.puzzle["result"])
    lost = guess(loser, racing(room, loser)[0], play.puzzle["targets"][0])
    assert "The answer comes later" in lost.text
    strip = slow.get(f"/live/play/{room.token}/strip/0/").json()["html"]
    for html in (strip, room.shown(), room.message_of(loser)["html"]):
        assert len(re.findall('<i class="(right|elsewhere|absent)">', html)) == 8
        assert not re.search(
            f"{entry[:4]}|{play.puzzle['result']}", re.sub("<[^>]*>|PIN.*", "", html)
        )
    clock(minutes=11)
    assert "1 of 3 got it right" in room.shown()
    assert [each // 1000 for each in room.points_of(winner, loser, slow)] == [1, 0, 0]
    assert slow.get(f"/live/play/{room.token}/strip/0/").json()["go"] == f"/live/play/{room.token}/"
    assert f"The result was {play.puzzle['result']}" in loser.get(lost.request["PATH_INFO"]).text


def test_the_reveal_counts_those_who_did_not_finish():
    room = Room(offer="algeble")
    for player in room.start(6)[:3]:
        url, play = racing(room, player)
        guess(player, url, play.puzzle["result"])
    assert "3 of 6 got it right" in room.reveal()


def test_a_race_of_falling_cubes_is_verified_and_shows_scores(clock):
    room = Room(offer="falling")
    (player, late), url = room.start(2), "/factorise/play/{}/result/"
    play, late_play = racing(room, player)[1], racing(room, late)[1]
    replay = falling.replay_by_bot(FallingSettings(**play.settings), play.seed)
    clock(seconds=200)
    room.connect(player, late)
    sent = json.dumps(replay.as_json())
    assert "Back to the room" in player.post(url.format(play.token), sent, "text/plain").text
    assert f"score {replay.score}" in room.shown()
    assert late.get(f"/factorise/replay/{play.token}/").status_code == 403
    assert "1 of 2 got it right" in room.reveal()
    assert "time is up" in late.post(url.format(late_play.token), sent, "text/plain").text


def test_two_friends_duel_by_a_link_and_have_a_rematch(owner):
    room, friend = Room(owner, duel="algeble"), Client()
    link = re.search(r"/live/join/\w+/", owner.get(f"/live/play/{room.token}/").text)[0]
    friend.post(link)
    friend.player = Player.objects.latest("pk")
    assert "full" in Client().post(link).text
    room.connect(friend)
    assert room.message_of(friend)["go"] is None
    room.connect(owner, friend)
    for client in (friend, owner):
        url, play = racing(room, client)
        guess(client, url, play.puzzle["result"] if client is owner else play.puzzle["targets"][0])
    room.message_of(owner)
    assert "The winner: <bdi>owner" in room.message_of(friend)["html"]
    again = friend.post(f"/live/play/{room.token}/rematch/").url
    assert "Join the rematch" in room.message_of(owner)["html"]
    assert owner.post(f"/live/play/{room.token}/rematch/").url == again
    first, second = LiveGame.objects.order_by("pk")
    assert first.assignment.tasks.get().seed != second.assignment.tasks.get().seed
    assert (second.is_duel, second.seats.count()) == (True, 2)
