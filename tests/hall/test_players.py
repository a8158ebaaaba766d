import pytest
from django.core.management import call_command
from django.utils import timezone

from puzzlehall.hall import names, players
from puzzlehall.hall.models import Entry, Play, Player
from puzzlehall.protocol import Refusal
from tests.hall.support import PASSWORD, member, win

pytestmark = pytest.mark.django_db


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")


def test_a_guest_who_signs_up_keeps_their_history():
    play = win()
    assert list(players.sign_up(play.player, "owner", PASSWORD).plays.all()) == [play]


def test_adopting_a_guest_keeps_the_better_row():
    owner = member("owner")
    win(owner, rounds=3)
    best = win(rounds=1)
    players.adopt(owner, best.player)
    assert list(Player.objects.all()) == [owner]
    assert {(entry.player, entry.play) for entry in Entry.objects.all()} == {(owner, best)}


@pytest.mark.parametrize("twin", ["OWNER", " owner ", "ｏｗｎｅｒ", "ow\u200bner", "ow\u200dner"])
def test_a_name_that_looks_the_same_is_taken(twin):
    owner = member("owner")
    with pytest.raises(Refusal, match="taken"):
        member(twin)
    assert players.account_named(twin) == owner


@pytest.mark.parametrize("name", ["", "  ", "---", "\u3164", "a" * 25, "a\x1b[2J", "a\0"])
def test_bad_names_are_refused(name):
    with pytest.raises(Refusal, match="A name"):
        names.checked(name)


@pytest.mark.parametrize("name", ["Zoë", "李", "<b>x</b>", "O'N; --", "=1+1"])
def test_unusual_names_are_kept_as_typed(name):
    assert names.checked(name) == name


@pytest.mark.parametrize(("password", "cause"), [("short", "too short"), ("password", "common")])
def test_weak_passwords_are_refused(password, cause):
    with pytest.raises(Refusal, match=cause):
        players.sign_up(None, "owner", password)


def test_many_wrong_passwords_cool_off_one_account_briefly():
    owner, other = member("owner"), member("other")
    for _ in range(players.FREE_ATTEMPTS):
        with pytest.raises(Refusal, match="is wrong"):
            players.check_password(owner, "nope")
    with pytest.raises(Refusal, match="Too many"):
        players.check_password(owner, PASSWORD)
    players.check_password(other, PASSWORD)
    Player.objects.update(last_attempt_at=timezone.now() - players.COOL_OFF)
    players.check_password(owner, PASSWORD)


def test_the_hosts_link_works_once_and_survives_a_failed_try():
    member("taken")
    stale, token = players.invite_host(), players.invite_host()
    assert not players.role_offered_by(stale)
    with pytest.raises(Refusal, match="taken"):
        member("taken", invitation=token)
    assert member("host", invitation=token).is_host
    with pytest.raises(Refusal, match="already been used"):
        member("second", invitation=token)
    assert players.invite_host() is None


def test_deleting_a_player_leaves_the_others():
    kept = win()
    players.delete(win().player)
    assert list(Play.objects.all()) == [kept]
    assert {entry.play for entry in Entry.objects.all()} == {kept}
