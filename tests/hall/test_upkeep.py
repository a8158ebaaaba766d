from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.forms import model_to_dict
from django.utils import timezone

from puzzlehall.games.algeble import equation_lists
from puzzlehall.hall import boards, file_sync, home, players, plays, pruning
from puzzlehall.hall.models import Entry, Play, Player, SyncedFile
from puzzlehall.hall.prepared import Lookup
from puzzlehall.hall.school import assignments
from tests.hall.subjects import SUBJECTS
from tests.hall.support import member, win
from tests.web import school

pytestmark = pytest.mark.django_db


def days_ago(days):
    return time_machine.travel(timezone.now() - timedelta(days=days))


def test_only_guests_who_cannot_come_back_or_never_played_are_pruned(monkeypatch):
    monkeypatch.setattr(pruning, "KEPT_PLACES", 1)
    with days_ago(400):
        gone, champion, returning = (win(rounds=n).player for n in (2, 0, 3))
        kept = [champion, returning, member("old"), players.new_guest(Player.Role.TERMINAL)]
        kept += school.class_of(kept[2], "Ada")[1]
    with days_ago(300):
        win(returning, rounds=3)
        idle = players.new_guest()
    kept.append(players.new_guest())
    assert pruning.prune() == len([gone, idle])
    assert set(Player.objects.all()) == set(kept)


def test_a_prepared_lookup_finds_what_django_does(client_of):
    teacher = school.teacher("teacher")
    klass, [pupil] = school.class_of(teacher, "Ada")
    assigned = assignments.start_or_resume(
        pupil, school.assign(client_of(teacher), klass, "algeble").tasks.get()
    )
    lookup = Lookup(Play.objects.select_related("attempt__assignment"), "token")
    for play in (assigned, win()):
        found, wanted = lookup(play.token), Play.objects.get(pk=play.pk)
        assert model_to_dict(found) == model_to_dict(wanted)
    assert model_to_dict(lookup(assigned.token).attempt.assignment) == model_to_dict(
        klass.assignments.get()
    )
    assert (found.attempt, lookup("none")) == (None, None)


def test_text_that_postgresql_cannot_store_is_mended():
    play = win()
    Play.objects.update(moves=[{"gave": "a\0b\ud800😀\\u0000"}])
    play.refresh_from_db()
    assert play.moves == [{"gave": "a\ufffdb\ufffd😀\\u0000"}]


@pytest.mark.django_db(transaction=True)
def test_points_that_arrive_at_once_all_add_up():
    player, settings = players.new_guest(), SUBJECTS["blanks"].settings
    examples = [settings | {"example": settings["example"] | {"id": f"{n:012}"}} for n in range(8)]
    begun = [plays.start(player, "blanks", each, ranked=True) for each in examples]

    def solve(play):
        plays.move(play, 0, {"kind": "answer", "answers": ["sorted"]})
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(solve, begun))
    assert Entry.objects.get(period=boards.ALL_TIME).score == 80


def test_a_file_changed_on_two_machines_is_kept_and_a_new_database_deletes_none(
    tmp_path, monkeypatch
):
    def on(name, text=None):
        monkeypatch.setenv("PUZZLEHALL_HOME", str(tmp_path / name))
        home.prepare()
        if text:
            equation_lists.slot_file(1).write_text(text)
        file_sync.sync()
        return {
            path.name: path.read_text() for path in equation_lists.slot_file(1).parent.iterdir()
        }

    monkeypatch.setattr(file_sync.database, "is_shared", lambda: True)
    assert on("a", "first") == on("b") == {"1.txt": "first"}
    on("a", "second")
    assert on("b", "rival") == {"1.txt": "second", "1.txt.replaced": "rival"}
    SyncedFile.objects.all().delete()
    assert on("a") == on("c") == {"1.txt": "second"}
