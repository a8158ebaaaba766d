from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from puzzlehall.hall import boards, players, plugins
from puzzlehall.hall.models import Play
from tests.hall.support import member, win

pytestmark = pytest.mark.django_db

BOARD = plugins.all_boards()["algeble-variant-8"]


def leaders(period=boards.ALL_TIME):
    return [row.player for row in boards.top(BOARD, period, 99)]


def test_guesses_then_rounds_then_time_then_age():
    sixth = win(misses=1)
    fifth = win(rounds=2)
    fourth = win(rounds=1, seconds=None)
    second, third = win(rounds=1, seconds=500), win(rounds=1, seconds=500)
    first = win(rounds=1, seconds=20)
    order = [play.player for play in (first, second, third, fourth, fifth, sixth)]
    assert leaders() == order
    assert [boards.row_of(each, BOARD, boards.ALL_TIME).rank for each in order] == [
        1,
        2,
        3,
        4,
        5,
        6,
    ]


def test_a_player_has_one_row_with_their_best():
    player = players.new_guest()
    for rounds in (3, 1, 2):
        win(player, rounds=rounds)
    assert [row.figures for row in boards.top(BOARD, boards.ALL_TIME, 9)] == [[1, 1]]


def test_an_unranked_win_stays_off():
    win(ranked=False)
    assert leaders() == []


def test_this_week_leaves_out_older_wins(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now - timedelta(days=8))
    old = win()
    monkeypatch.undo()
    new = win(rounds=1)
    assert leaders() == [old.player, new.player]
    assert leaders(boards.week_of(new.finished_at)) == [new.player]


def test_a_week_starts_on_monday_in_the_halls_time_zone():
    assert boards.week_of(datetime(2026, 12, 20, 22, 59, tzinfo=UTC)) == "2026-12-14"
    assert boards.week_of(datetime(2026, 12, 20, 23, 0, tzinfo=UTC)) == "2026-12-21"


def test_a_reset_keeps_the_plays_and_signing_in_does_not_undo_it():
    guest = win().player
    boards.reset([BOARD.key])
    players.adopt(member("owner"), guest)
    assert leaders() == []
    assert Play.objects.count() == 1


def test_times_as_shown():
    assert list(map(boards.clock, [None, 5, 600, 3661])) == ["N/A", "0:05", "10:00", "1:01:01"]
