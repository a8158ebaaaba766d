"""What a host relies on: several machines, the doctor, the log and a clean stop."""

import json
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import psutil
import pytest

from tests.algeble.support import entry_for
from tests.postgres import Postgres
from tests.processes import (
    Server,
    Visitor,
    complaint,
    environment_for,
    eventually,
    is_running,
    posix_only,
    puzzlehall,
    stored,
    workers_of,
)

KEY = "a-key-for-tests-" * 4


def doctor(home, **settings):
    done = puzzlehall("doctor", "--json", env=environment_for(home, **settings))
    checks = {each["subject"]: each for each in json.loads(done.stdout)["checks"]}
    return done.returncode, {
        name: each["detail"] for name, each in checks.items() if each["verdict"] == "fault"
    }


def machine(folder, built_home, **settings):
    folder.mkdir(exist_ok=True)
    shutil.copy(built_home / "catalog.sqlite3", folder)
    return Server(folder, **settings)


def test_two_machines_share_only_the_database_and_the_key(tmp_path, postgres, built_home):
    shared = {"database_url": postgres.new_database(), "secret_key": KEY}
    with ThreadPoolExecutor(2) as pool:  # both find it empty, and migrate it
        one, two = pool.map(lambda name: machine(tmp_path / name, built_home, **shared), "ab")
    with one, two:
        visitor = Visitor(one.url)
        visitor.get("/")
        page = visitor.post("/algeble/new/", mode="standard", length=8)
        paths = [visitor.url.replace(one.url, each.url) for each in (one, two)]
        move = {
            "number": 0,
            "kind": "entry",
            "text": entry_for(int(page.partition('id="target">')[2][:3])),
        }
        with ThreadPoolExecutor(8) as pool:
            assert all(
                "Round 2 of" in page
                for page in pool.map(lambda path: visitor.post(path, **move), paths * 4)
            )

        here, there = (each.home / "equations/3.txt" for each in (one, two))
        here.write_text("3+807-45")
        eventually(there.exists)
        assert "list 3" in visitor.get(f"{two.url}algeble/custom/")
        there.unlink()
        eventually(lambda: not here.exists())
    assert "WARNING" not in one.log + two.log
    with machine(tmp_path / "c", built_home, database_url=shared["database_url"]) as stray:
        pass
    assert "another key" in stray.log


@posix_only
def test_an_outage_gets_a_page_and_one_line_and_then_is_over(home, built_home, postgres):
    with (
        Postgres(durable=False) as own,
        machine(home, built_home, database_url=own.new_database()) as server,
    ):
        visitor = Visitor(server.url)
        visitor.get("/leaderboards/")
        own.stop()
        with pytest.raises(HTTPError) as failed:
            visitor.get("/leaderboards/")
        assert (failed.value.code, b"try again" in failed.value.read()) == (503, True)
        own.start()
        assert [visitor.get("/healthz") for _turn in range(5)] == ["ok\n"] * 5
    assert "GET /leaderboards/: the database failed" in server.log
    assert ("Traceback" in server.log, "hush" in server.log + server.greeting) == (False, False)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://hall:hush@127.0.0.1/hall", "must be like"),
        ("postgresql://hall:a@hush@127.0.0.1/hall", "malformed"),
        ("postgresql://hall:a/hush@127.0.0.1/hall", "malformed"),
        ("postgresql://hall:hush%zz@127.0.0.1/hall", "malformed"),
        ("postgresql://hall:hush@127.0.0.1:{port}/postgres", "password authentication failed"),
    ],
)
def test_a_wrong_database_url_is_named_without_its_password(home, postgres, url, cause):
    environment = environment_for(home, database_url=url.format(port=postgres.port))
    line = complaint(puzzlehall("serve", "--port", 0, env=environment))
    assert (cause in line, "hush" in line) == (True, False)


def test_the_log_names_routes_and_never_a_code_or_a_token(home, built_home):
    with machine(home, built_home, log_level="debug") as server:
        visitor = Visitor(server.url)
        visitor.get("/classes/join/CDF-HJK-MNP/")
        stored(home, "DROP TABLE hall_invitation")
        with pytest.raises(HTTPError):
            visitor.get(server.invitation)
    assert "GET /classes/join/<str:code>/: 200" in server.log
    assert "ERROR GET /accounts/invitation/<slug:invitation>/" in server.log
    assert not any(secret in server.log for secret in ("HJK", server.invitation.split("/")[-2]))


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_leaves_no_worker_behind_even_while_they_start(home, stop):
    with Server(home, "--workers", 2, builds=True) as server:
        family = eventually(lambda: len(found := workers_of(server.process.pid)) > 3 and found)
        # Python's resource tracker is no worker, and ends only once its parent has.
        children = psutil.Process(server.process.pid).children()
        [tracker] = (each.pid for each in children if "resource_tracker" in str(each.cmdline()))
        server.process.send_signal(stop)
        assert server.process.wait(20) == 0
        assert [pid for pid in family if pid != tracker and is_running(pid)] == []
        eventually(lambda: not is_running(tracker))
    assert ("Traceback" in server.log, "WARNING" in server.log) == (False, False)


def test_the_doctor_passes_a_sound_hall_and_djangos_deployment_check(home, database_url):
    puzzlehall("algeble", env=environment_for(home, database_url=database_url))
    assert doctor(home, database_url=database_url, site_url="https://example.org/hall") == (0, {})


def test_the_doctor_names_each_fault(home):
    puzzlehall("algeble")
    with (home / "hall.sqlite3").open("r+b") as file:
        file.seek(-20_000, 2)
        file.write(b"\xff" * 20_000)
    status, faults = doctor(home, secret_key="short")
    assert (status, sorted(faults)) == (1, ["database", "secret key"])
    assert "SITE_URL" in doctor(home, site_url="example.org")[1]["settings"]


def test_a_stopped_hall_is_whole_in_its_one_file(home, built_home):
    puzzlehall("algeble", typed="1\n1\n8\n")
    assert not (home / "hall.sqlite3-wal").exists()
    with machine(home, built_home) as server:
        visitor = Visitor(server.url)
        visitor.get("/")
        visitor.post("/divisor/new/")
    assert not (home / "hall.sqlite3-wal").exists()
