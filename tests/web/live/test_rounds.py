import json
import re
from unittest import mock

import pytest
from django.utils import timezone

from puzzlehall.hall import plays
from puzzlehall.hall.live import flow, games, judging
from puzzlehall.hall.live.rounds import Round
from puzzlehall.hall.models import Play
from puzzlehall.hall.school import enrolment
from puzzlehall.web.queues import ARRIVED_AT
from puzzlehall.workers import Busy
from tests.web import school
from tests.web.live.room import Room

KINDS = {
    "factors": {"offer": "factors"},
    "hcf": {"offer": "factors", "level-factors": "7"},
    "lcm": {"offer": "factors", "level-factors": "9"},
    "equations": {"offer": "one-try"},
    "python choices": {"offer": "blanks"},
    "wolfram typed": {"offer": "blanks", "level-blanks": "wolfram/medium"},
    "python predictions": {"offer": "predict"},
    "wolfram pictures": {
        "offer": "predict",
        "level-predict": "wolfram/Colours, shapes and numbers",
    },
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_round_is_answered_revealed_and_stored_as_plays(catalog, kind):
    room = Room(**KINDS[kind])
    right, wrong, also_wrong = players = room.start(3)
    for player in players:
        assert "Your answer is in" in room.answer(player, is_right=player is right)["html"]
    shown = room.shown()
    assert "1 of 3 got it right" in shown
    assert ("The commonest wrong answer" in shown) == ("predict" not in KINDS[kind].values())
    assert [each >= 1000 for each in room.points_of(*players)] == [True, False, False]
    assert "Right!" in room.message_of(right)["html"]
    assert [room.message_of(each)["values"]["place"] for each in players] == [1, 2, 2]
    for player, status in ((right, "won"), (wrong, "lost"), (also_wrong, "lost")):
        play = player.player.plays.get()
        assert (play.status, plays.resume(play).outcome.won) == (status, status == "won")
        assert player.get(f"/{play.game}/play/{play.token}/").status_code == 200


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_tells_a_right_answer_from_a_wrong_one_before_the_reveal(catalog, kind):
    room = Room(**KINDS[kind])
    right, wrong, _thinking = room.start(3)
    told = [room.answer(right), room.answer(wrong, is_right=False)]
    for message in told:
        del message["left"], message["values"]["name"], message["values"]["answer"]
    assert (told[0], Play.objects.count()) == (told[1], 0)


@pytest.mark.parametrize("kind", ["factors", "equations", "wolfram typed"])
def test_no_page_or_message_has_the_answer_before_the_reveal(catalog, kind):
    room = Room(**KINDS[kind])
    [player] = room.start(1)

    def is_shown():
        pages = player.get(f"/live/play/{room.token}/"), room.host.get(f"/live/host/{room.token}/")
        texts = [page.context["first"]["html"] for page in pages]
        plain = [
            re.sub(r"<[^>]*>|\s", "", text).replace("×", "*").replace("−", "-") for text in texts
        ]
        answer = re.escape(room.answers[0].replace(" ", "").replace("×", "*"))
        return [bool(re.search(rf"{answer}(?![a-z])", text)) for text in plain]

    assert is_shown() == [False, False]
    room.reveal()
    assert is_shown() == [True, True]


def test_the_reveal_says_what_the_commonest_wrong_answer_gave():
    room = Room()
    for player, text in zip(room.start(3), ["13x11", "11 × 13", "13, 13"], strict=True):
        room.answer(player, text)
    assert re.search(r"11 × 13</strong></p>That makes 143", room.shown())


@pytest.mark.parametrize(
    ("kind", "text", "problem"),
    [
        ("factors", "4 × 3", "4 is not a prime"),
        ("factors", "", "Type one prime"),
        ("hcf", "2 × 3", "one whole number"),
        ("equations", "1+1=22", "not true"),
        ("python choices", "nosuchname", "Choose one"),
        ("wolfram typed", "1 + 1", "one name"),
        ("python predictions", "9", "Choose one"),
    ],
)
def test_an_answer_that_cannot_be_read_costs_nothing(catalog, kind, text, problem):
    room = Room(**KINDS[kind])
    [player] = room.start(1)
    assert problem in room.answer(player, text)["problem"]
    room.answer(player)
    assert "1 of 1 got it right" in room.shown()


def test_only_the_first_answer_counts():
    room = Room()
    first, other = room.start(2)
    room.answer(first, is_right=False)
    room.answer(first)
    room.answer(other)
    room.shown()
    room.answer(other)
    assert ([each // 1000 for each in room.points_of(first, other)], Play.objects.count()) == (
        [0, 1],
        2,
    )


def test_an_answer_counts_by_when_it_arrived(clock):
    room = Room()
    queued, late = room.start(2)
    clock(seconds=29)
    arrived = timezone.now()
    clock(seconds=5)
    assert "0 of 0 got it right" in room.shown()
    assert "too late" in room.answer(late)["problem"]
    assert "Right!" in room.answer(queued, **{ARRIVED_AT: arrived})["html"]
    assert "1 of 1 got it right" in room.shown()


def room_with_an_unscored_answer(clock):
    """The answer is stored after its reveal, by a request that is then cut short."""
    room = Room()
    [player] = room.start(1)
    arrived = timezone.now()
    clock(seconds=34)
    assert "0 of 0 got it right" in room.shown()
    with mock.patch.object(judging, "settle", side_effect=Busy):  # Or else its server is killed.
        assert "busy" in room.answer(player, **{ARRIVED_AT: arrived})["problem"]
    return room, player


def test_an_answer_that_was_stored_after_its_reveal_is_scored_when_it_is_sent_again(clock):
    room, player = room_with_an_unscored_answer(clock)
    assert "Right!" in room.answer(player)["html"]
    assert Play.objects.count() == 1


@pytest.mark.parametrize(("action", "phase"), [("next", "asking"), ("end", "podium")])
def test_an_unscored_answer_is_scored_before_the_host_moves_on(clock, action, phase):
    room, player = room_with_an_unscored_answer(clock)
    room.act(**{action: 1})
    assert "problem" not in room.answer(player, number=1)
    assert (room.game.phase, room.game.seats.get().percent) == (phase, 100)
    assert Play.objects.get().status == Play.Status.WON


def test_a_busy_judge_does_not_keep_the_host_from_ending_a_game(clock):
    room, _player = room_with_an_unscored_answer(clock)
    with mock.patch.object(judging, "settle", side_effect=Busy):
        room.act(end=1)
    assert room.game.is_over


def test_a_busy_judge_delays_the_reveal_and_loses_nothing(clock, monkeypatch):
    room = Room()
    [player] = room.start(1)
    room.answer(player)

    def refuse(*_arguments):
        raise Busy

    with monkeypatch.context() as patched:
        patched.setattr(Round, "judge", refuse)
        clock(minutes=5)
        assert "Checking the answers" in room.shown()
    assert "1 of 1 got it right" in room.shown()
    assert room.points_of(player)[0] > 1100


def test_a_round_whose_judge_has_died_is_taken_over(clock):
    room = Room()
    room.answer(room.start(1)[0])
    flow.configure(room.game, claimed_until=timezone.now() + flow._CLAIM)
    assert "Checking the answers" in room.shown()
    clock(seconds=11)
    assert "1 of 1 got it right" in room.shown()


@pytest.mark.parametrize(("counts_speed", "places"), [(1, [1, 2]), (0, [1, 1])])
def test_speed_parts_equals_unless_it_is_off(clock, counts_speed, places):
    room = Room()
    room.act(counts_speed=counts_speed)
    players = room.start(2)
    for player in players:
        room.answer(player)
        clock(seconds=9)
    room.shown()
    assert [room.message_of(each)["values"]["place"] for each in players] == places


def test_a_round_waits_for_those_who_are_connected_and_briefly_for_the_rest(clock):
    room = Room()
    quick, slow, _gone = room.start(3)
    room.answer(quick)
    clock(seconds=15)
    room.connect(quick, slow)
    assert "<b>1</b> answered" in room.shown()
    room.answer(slow)
    assert "2 of 2 got it right" in room.shown()
    room.next()
    room.answer(quick)
    room.answer(slow)
    assert "<b>2</b> answered" in room.shown()


def test_a_round_stays_open_while_the_whole_room_is_cut_off(clock):
    room = Room()
    room.answer(room.start(2)[0])
    clock(seconds=22)
    assert "<b>1</b> answered" in room.shown()


def test_the_host_pauses_and_adds_time(clock):
    room = Room()
    [player] = room.start(1)
    clock(seconds=20)
    room.act(pause=1)
    clock(minutes=9)
    assert room.message_of(player)["isPaused"]
    room.act(pause=0)
    for _double_click in range(2):
        room.act(add_time=30)
    assert room.message_of(player)["left"] == pytest.approx(40, abs=5)
    clock(seconds=30)
    assert "problem" not in room.answer(player)


@pytest.mark.parametrize(("extra", "seconds"), [(50, 43), (None, 3000)])
def test_extra_time_is_honoured(client_of, clock, extra, seconds):
    room, teacher = Room(), school.teacher("teacher")
    [player] = school.class_of(teacher, "Ada")[1]
    enrolment.update_pupil(player.pupil, "Ada", extra)
    ada = room.join(client_of(player))
    [other] = room.start(1)
    clock(seconds=seconds)
    room.connect(ada, other)
    assert (room.shown().count("answered"), room.message_of(other)["left"] < 0) == (1, True)
    assert "too late" in room.answer(other)["problem"]
    room.answer(ada)
    assert "1 of 1 got it right" in room.shown()


def test_a_latecomer_is_in_the_present_round_and_a_reload_keeps_the_score():
    room = Room()
    [early] = room.start(1)
    room.answer(early)
    room.shown()
    for _double_click in range(2):
        room.act(next=1)
    for client, is_ahead in ((room.join(), False), (room.join(early), True)):
        first = client.get(f"/live/play/{room.token}/").context["first"]
        assert ("Round 2 of 8" in first["html"], first["values"]["points"] != "0") == (
            True,
            is_ahead,
        )


def test_the_last_round_leads_to_the_podium_and_frees_the_pin():
    room = Room(offer="one-try")
    steady, hasty = room.start(2)
    for number in range(5):
        room.answer(hasty, is_right=bool(number))
        room.answer(steady)
        assert ("To the podium" in room.shown()) == (number == 4)
        assert room.message_of(steady)["values"]["streak"] == (number + 1 if number else "")
        room.next()
    assert f"The winner: <bdi>{steady.player.name}" in room.shown()
    assert room.game.pin is None


@pytest.mark.parametrize("level", ["best", "vote"])
def test_the_room_plays_the_machine_down_to_one_secret(level):
    room = Room(offer="machine", **{"level-machine": level})
    right, wrong = room.start(2)
    assert "19,211,648" in room.shown()
    while room.game.memory.get("step") != "guess":
        room.answer(right)
        room.answer(wrong, is_right=False)
        room.shown()
        ratings = json.dumps(games.reveal_of(room.game).memory["rated"])
        assert ratings.count("], [") == 1
        room.next()
    story = room.game.memory
    counts = [turn["secrets"] for turn in story["room"]]
    assert counts == sorted(counts, reverse=True)
    assert counts[0] < 19_211_648 > story["machine"][0]["secrets"]
    assert counts[-1] == 1 or len(counts) == 8
    room.answer(right)
    room.answer(wrong, is_right=False)
    assert "by the machine" in room.shown()
    view = plays.resume(right.player.plays.get()).view
    assert ([clue.entry for clue in view.clues], view.phase) == (
        [t["entry"] for t in story["room"]],
        "won",
    )
    assert room.points_of(right) > room.points_of(wrong) > [0]


def test_the_best_entry_is_played_and_a_silent_room_still_moves_on():
    room = Room(offer="machine")
    players = room.start(2)
    entries = room.answers
    for player, entry in zip(players, entries, strict=True):
        room.answer(player, entry)
    room.shown()
    ratings = dict(zip(entries, room.points_of(*players), strict=True))
    room.next()
    assert ratings[room.game.memory["room"][0]["entry"]] == max(ratings.values())
    assert "Nobody sent an entry" in room.reveal()
