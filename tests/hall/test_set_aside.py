"""A release with a fault sets plays aside, and the next one reopens them."""

import logging
from contextlib import contextmanager

import pytest
from django.utils import timezone

from puzzlehall.games.blanks import exercises
from puzzlehall.hall import daily, players, plays, plugins, set_aside
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.contexts.daily import is_finished, plays_of
from puzzlehall.hall.models import Play
from puzzlehall.protocol import Refusal
from tests.hall.subjects import SUBJECTS, exercise_at
from tests.hall.support import win
from tests.web import school

pytestmark = pytest.mark.django_db


@pytest.fixture
def faulty(monkeypatch):
    monkeypatch.setattr(set_aside, "_logged_faults", set())

    @contextmanager
    def release(name):
        with monkeypatch.context() as patch:
            patch.setattr(plugins.game(name).rules(), "view", lambda *_: {}["the fault"])
            yield

    return release


def start(name="algeble"):
    return plays.start(players.new_guest(), name, SUBJECTS[name].settings, ranked=True, seed=1)


def statuses():
    return list(Play.objects.order_by("pk").values_list("status", flat=True))


@pytest.mark.parametrize("name", plugins.games())
def test_a_play_is_reopened_when_it_is_next_opened(faulty, name):
    play = start(name)
    with faulty(name), pytest.raises(Refusal, match="set aside"):
        plays.resume(play)
    assert statuses() == ["set-aside"]
    assert plays.resume(Play.objects.get()).ranked
    assert statuses() == ["open"]


def test_a_fault_is_logged_once_for_all_its_plays_and_ends_no_finished_one(faulty, caplog):
    made = [start(), start(), win()]
    with faulty("algeble"), caplog.at_level(logging.INFO, "puzzlehall"):
        for _visit in range(2):
            plays.resume_all(Play.objects.order_by("pk"))
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    assert "KeyError: 'the fault'" in caplog.text
    assert made[0].token not in caplog.text
    assert statuses() == ["set-aside", "set-aside", "won"]


def test_all_that_replay_are_reopened_together_and_the_damaged_stay():
    sound, damaged, newer = start(), start(), start()
    Play.objects.update(status="set-aside")
    Play.objects.filter(pk=damaged.pk).update(moves=[7])
    Play.objects.filter(pk=newer.pk).update(rules_version=999)
    plays.reopen_all()
    assert list(plays.open_plays()) == [sound]


def test_a_daily_goes_on_ranked():
    player, today = players.new_guest(), timezone.localdate()
    play = daily.start_or_resume(player, today, "algeble")
    Play.objects.update(status="set-aside")
    again = daily.start_or_resume(player, today, "algeble")
    assert (again, plays.move(again, 0, {"kind": "begin-guessing"}).ranked) == (play, True)
    assert not is_finished(plays_of(player, today, "algeble"))


def test_a_retry_keeps_the_place_of_the_play_that_was_set_aside(client_of):
    teacher = school.teacher("teacher")
    klass, [pupil] = school.class_of(teacher, "Ada")
    ada, assignment = client_of(pupil), school.assign(client_of(teacher), klass, "algeble")
    url, _first = school.begin(ada, assignment)
    Play.objects.update(status="set-aside")
    school.begin(ada, assignment)
    Play.objects.update(status="set-aside")
    plays.reopen_all()
    assert ada.get(url).url == f"/classes/work/{assignment.token}/"
    ada.get("/profile/")
    assert statuses() == ["set-aside", "open"]


def test_a_daily_that_is_set_aside_opens_no_replay_of_another_player():
    viewer, today = players.new_guest(), timezone.localdate()
    theirs = daily.start_or_resume(players.new_guest(), today, "divisor")
    daily.start_or_resume(viewer, today, "divisor")
    viewer.plays.update(status="set-aside")
    assert not context_of(theirs).may_watch(viewer)
    viewer.plays.update(status="lost")
    assert context_of(theirs).may_watch(viewer)


def test_seeing_an_answer_unranks_a_play_of_it_that_is_set_aside():
    player, settings = players.new_guest(), exercise_at("easy")
    aside, shown = (exercises.begin(player, settings, seed) for seed in (1, 2))
    set_aside.mark(aside)
    exercises.move(shown, 0, {"kind": "reveal"})
    aside.refresh_from_db()
    assert not plays.resume(aside).ranked
