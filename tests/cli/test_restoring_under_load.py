import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.error import HTTPError

from tests.processes import Server, Visitor, environment_for, eventually, puzzlehall

BACKUP = Path(__file__).parents[1] / "stored/1/backup.zip"


def test_a_restore_while_others_play_fails_neither_side(home, database_url):
    is_over, environment = threading.Event(), environment_for(home, database_url=database_url)

    def play(url):
        visitor, statuses = Visitor(url), Counter()
        while not is_over.is_set():
            try:
                visitor.get("/algeble/")
                visitor.post("/algeble/new/", mode="standard", length=8)
                visitor.post(visitor.url, number=0, kind="surrender")
                statuses[200] += 1
            except HTTPError as error:
                statuses[error.code] += 1
                error.close()
        return statuses

    with Server(home, database_url=database_url) as server, ThreadPoolExecutor(4) as pool:
        playing = pool.map(play, [server.url] * 4)
        try:
            restores = [puzzlehall("restore", BACKUP, "--yes", env=environment) for _each in "ab"]
        finally:
            is_over.set()
        statuses = sum(playing, Counter())
    assert [each.returncode for each in restores] == [0, 0], restores
    # A session that goes while it is being saved gets the page that says to try again.
    assert 200 in statuses.keys() <= {200, 404, 503}
    assert "ERROR" not in server.log


def test_a_restore_gives_way_to_a_transaction_that_it_would_deadlock_with(home, postgres):
    import psycopg

    url = postgres.new_database()
    restore = partial(
        puzzlehall, "restore", BACKUP, "--yes", env=environment_for(home, database_url=url)
    )
    restore()
    locks = "SELECT relation::regclass FROM pg_locks WHERE mode = 'AccessExclusiveLock' AND "
    locks += "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    with ThreadPoolExecutor(1) as pool, psycopg.connect(url) as request:
        request.execute("SELECT 1 FROM hall_count")
        restoring = pool.submit(restore)
        eventually(lambda: ("hall_count",) in request.execute(locks).fetchall(), seconds=60)
        request.execute("SELECT 1 FROM hall_player, hall_play, hall_entry, django_session")
        request.commit()
        assert restoring.result().returncode == 0
