"""Signing in with a guest's games."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzlehall.games.blanks import exercises
from puzzlehall.hall import boards, daily, players, plays
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Entry, Play, Player
from tests.algeble.support import entry_for
from tests.hall.subjects import exercise_at
from tests.hall.support import PASSWORD, member, win


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2031, 3, 10, 12, tzinfo=UTC), tick=False) as travelling:
        yield travelling


@pytest.fixture
def cast():
    return {"account": member("owner"), "guest": players.new_guest()}


def act(player, deed):
    play = daily.start_or_resume(player, timezone.localdate(), "algeble")
    if deed == "hint":
        plays.record_hint(play)
    moves = {
        "enters": [{"kind": "entry", "text": entry_for(play.puzzle["targets"][play.move_count])}],
        "surrenders": [{"kind": "surrender"}],
        "wins": [{"kind": "begin-guessing"}, {"kind": "guess", "text": str(play.puzzle["result"])}],
    }
    for move in moves.get(deed, []):
        plays.move(play, play.move_count, move)
    return play


@pytest.mark.parametrize("roles", [("account", "guest"), ("guest", "account")])
@pytest.mark.parametrize(
    ("story", "ranked", "streak", "left_open"),
    [
        ("A enters, B enters, B wins", "B", 1, 1),
        ("B wins, A enters, A enters, A enters", "B", 1, 1),
        ("B wins, A hint", "B", 1, 0),
        ("A opens, B wins", "B", 1, 0),
        ("B wins, A opens", "B", 1, 0),
        ("A opens, B wins, A wins", "B", 1, 0),
        ("A surrenders, B wins", "A", 0, 0),
        ("B enters, A surrenders, B wins", "A", 0, 0),
        ("A hint, B wins", "", 0, 0),
        ("A enters, A enters, A enters, B wins", "", 0, 1),
        ("A hint, B opens", "", 0, 1),
        ("A hint, B hint", "", 0, 1),
        ("A opens, B opens", "A", 0, 1),
        ("A enters, B enters, B enters", "B", 0, 2),
    ],
)
def test_the_earliest_honest_play_of_a_daily_counts(
    cast, clock, roles, story, ranked, streak, left_open
):
    who, made = dict(zip("AB", map(cast.get, roles), strict=True)), {}
    for name, deed in map(str.split, story.split(", ")):
        made[act(who[name], deed).pk] = name
        clock.shift(timedelta(minutes=1))
    players.adopt(cast["account"], cast["guest"])
    assert "".join(made[play.pk] for play in Play.objects.filter(ranked=True)) == ranked
    assert [made[entry.play_id] for entry in Entry.objects.all()] == [ranked] * streak
    assert daily.streak_of(cast["account"], "algeble") == streak
    assert plays.open_plays().filter(player=cast["account"]).count() == left_open


def test_signing_in_shows_the_guests_win_beside_a_half_played_daily(cast, client_of, clock):
    act(cast["account"], "enters")
    clock.shift(timedelta(minutes=1))
    won, browser = act(cast["guest"], "wins"), client_of(cast["guest"])
    browser.post("/accounts/sign-in/", {"name": "owner", "password": PASSWORD, "bring_games": "on"})
    card = browser.get("/daily/").context["cards"][0]
    assert (card["is_finished"], card["streak"]) == (True, 1)
    assert [(row.player, row.token) for row in card["rows"]] == [(cast["account"], won.token)]
    assert context_of(act(member("other"), "wins")).may_watch(cast["account"])


def test_a_daily_that_the_guest_only_opened_is_kept_for_its_own_day_alone(cast, clock):
    act(cast["guest"], "opens")
    clock.shift(timedelta(days=1))
    todays = act(cast["guest"], "opens")
    players.adopt(cast["account"], cast["guest"])
    assert list(plays.open_plays()) == [todays]


def test_a_guests_win_outlasts_the_accounts_later_go_at_its_challenge(cast, clock):
    won = win(cast["guest"], rounds=2)
    clock.shift(timedelta(minutes=1))
    win(cast["account"], seed=won.seed, ranked=False)
    players.adopt(cast["account"], cast["guest"])
    assert [(each.player, each.play) for each in Entry.objects.all()] == [
        (cast["account"], won)
    ] * 2


@pytest.mark.parametrize(
    ("first", "level", "points"),
    [
        ("answer", "easy", 10),
        ("answer", "medium", 25),
        ("reveal", "easy", 0),
        ("reveal", "medium", 0),
    ],
)
@pytest.mark.parametrize("roles", [("account", "guest"), ("guest", "account")])
def test_an_exercise_earns_what_it_would_have_earned_one_player(
    cast, clock, roles, first, level, points
):
    for role, kind, at in zip(roles, (first, "answer"), ("easy", level), strict=True):
        play = exercises.begin(cast[role], exercise_at(at), 1)
        exercises.move(play, 0, {"kind": kind, "answers": ["sorted"]})
        clock.shift(timedelta(minutes=1))
    players.adopt(cast["account"], cast["guest"])
    assert sum(each.score for each in Entry.objects.filter(period=boards.ALL_TIME)) == points


def test_a_guest_who_has_signed_up_in_another_tab_is_left_alone(cast):
    won = win(cast["guest"])
    players.sign_up(cast["guest"], "first", PASSWORD)
    players.sign_up(cast["guest"], "second", PASSWORD)
    players.adopt(cast["account"], cast["guest"])
    assert Player.objects.get(plays=won).name == "first"
