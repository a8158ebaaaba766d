"""A time that was taken while the clock was set back is unknown."""

from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.db import connection
from django.utils import timezone

from puzzlehall.hall import boards, players, plays, plugins
from puzzlehall.hall.models import Entry, Play
from tests.hall.support import win

pytestmark = pytest.mark.django_db


def leaders():
    board = plugins.all_boards()[Play.objects.first().board]
    return [row.seconds for row in boards.top(board, boards.ALL_TIME, 9)]


@pytest.mark.parametrize(
    ("first", "second", "millis"), [(-60, 5, [0, 5000]), (60, 5, [60_000, 60_000])]
)
def test_a_win_across_a_clock_set_back_has_no_time_and_does_not_lead(first, second, millis):
    settings = win(seconds=90).settings
    play = plays.start(players.new_guest(), "algeble", settings, ranked=True)
    moves = [{"kind": "begin-guessing"}, {"kind": "guess", "text": str(play.puzzle["result"])}]
    for number, (seconds, move) in enumerate(zip((first, second), moves, strict=True)):
        with time_machine.travel(play.started_at + timedelta(seconds=seconds), tick=False):
            plays.move(play, number, move)
    assert [made["millis"] for made in play.moves] == millis
    assert leaders() == [90, None]


def test_an_upgrade_forgets_the_zero_that_such_a_win_was_given():
    win(seconds=90)
    play = win(seconds=0)
    Play.objects.filter(pk=play.pk).update(started_at=timezone.now() + timedelta(hours=1))
    untimed = Entry.objects.create(
        board="untimed",
        player=play.player,
        play=play,
        score=1,
        seconds=0,
        achieved_at=timezone.now(),
    )
    assert leaders() == [0, 90]
    migration = import_module("puzzlehall.hall.migrations.0003_late_work")
    migration.forget_impossible_times(apps, connection.schema_editor())
    untimed.refresh_from_db()
    assert (leaders(), untimed.seconds) == ([90, None], 0)
