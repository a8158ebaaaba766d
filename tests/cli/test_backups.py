import json
import shutil
import sqlite3
import stat
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.algeble.support import entry_for
from tests.hall.support import PASSWORD
from tests.processes import (
    Server,
    Visitor,
    complaint,
    environment_for,
    posix_only,
    puzzlehall,
    stored,
)

KEPT = Path(__file__).parents[1] / "stored"


def run(home, *arguments, typed=b"", **settings):
    return puzzlehall(*arguments, typed=typed, env=environment_for(home, **settings))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tables_in(backup, tmp_path):
    with zipfile.ZipFile(backup) as archive:
        file = archive.extract("hall.sqlite3", tmp_path / f"{backup.name}-unpacked")
    with closing(sqlite3.connect(file)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: sorted(
                repr([canonical(cell) for cell in row])
                for row in database.execute(f"SELECT * FROM {name}")
            )
            for (name,) in names
            if name.startswith(("hall_", "django_session")) and name != "hall_shared"
        }


def canonical(cell):
    """PostgreSQL keeps no order among JSON's keys."""
    return json.dumps(json.loads(cell), sort_keys=True) if str(cell)[:1] in "[{" and cell else cell


@pytest.fixture
def backup(tmp_path):
    return Path(shutil.copy(KEPT / "1/backup.zip", tmp_path))


@posix_only
def test_a_hall_moves_to_postgresql_and_back_without_losing_a_cell(postgres, tmp_path):
    backup = max(KEPT.glob("*/backup.zip"))  # The newest has rows in every table.
    steps = {"first": "", "second": postgres.new_database(), "third": ""}
    for name, url in steps.items():
        assert run(tmp_path / name, "restore", backup, "--yes", database_url=url).returncode == 0
        backup = tmp_path / f"{name}.zip"
        assert run(tmp_path / name, "backup", backup, database_url=url).returncode == 0
    first, second, third = (tables_in(tmp_path / f"{name}.zip", tmp_path) for name in steps)
    assert first == second == third
    assert all(rows for name, rows in first.items() if name != "hall_count")
    for name in ("secret-key", "equations/1.txt", "packs/own.txt"):
        assert (tmp_path / "third" / name).read_bytes() == (tmp_path / "first" / name).read_bytes()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_backup_and_restore_while_the_hall_serves(home, tmp_path, database_url):
    with Server(home, database_url=database_url) as server, ThreadPoolExecutor(1) as pool:
        visitor = Visitor(server.url)
        visitor.get("/")
        visitor.post("/algeble/new/", mode="standard", length=8)
        game, busy = visitor.url, Visitor(server.url)
        taking = pool.submit(run, home, "backup", tmp_path / "b.zip", database_url=database_url)
        busy.get("/")
        while not taking.done():
            busy.post("/accounts/delete/")
            busy.get("/")
            busy.post("/divisor/new/")
        assert taking.result().returncode == 0
        target = int(visitor.get(game).partition('id="target">')[2][:3])
        assert "Round 2 of" in visitor.post(game, number=0, kind="entry", text=entry_for(target))
        assert (
            run(
                home, "restore", tmp_path / "b.zip", typed="y\n", database_url=database_url
            ).returncode
            == 0
        )
        assert "Round 1 of" in visitor.get(game)
        assert "Welcome" in visitor.post("/accounts/sign-up/", name="new", new_password=PASSWORD)
    [kept] = home.glob("backups/*-before-restore.zip")
    assert "'new'" not in str(tables_in(kept, tmp_path))
    assert "ERROR" not in server.log


def rewritten(backup, change):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(members, manifest)
    with zipfile.ZipFile(backup, "w") as archive:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)


def escaping(members, manifest):
    members["../outside.txt"] = members["secret-key"]
    manifest["sha256"]["../outside.txt"] = manifest["sha256"]["secret-key"]


DAMAGE = {
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-100]),
    "empty": lambda file: file.write_bytes(b""),
    "a byte wrong": lambda file: file.write_bytes(
        file.read_bytes()[:999] + b"!" + file.read_bytes()[1000:]
    ),
    "a member missing": lambda file: rewritten(
        file, lambda members, _: members.pop("packs/own.txt")
    ),
    "a member changed": lambda file: rewritten(
        file, lambda members, _: members.update({"secret-key": "x"})
    ),
    "a path that escapes": lambda file: rewritten(file, escaping),
    "newer": lambda file: rewritten(file, lambda _, manifest: manifest.update(format=2)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_is_refused_before_anything_is_touched(home, backup, damage):
    DAMAGE[damage](backup)
    assert ("newer" if damage == "newer" else "damaged") in complaint(
        run(home, "restore", backup, "--yes")
    )
    assert not home.exists()


def test_a_restore_asks_first(home, backup):
    puzzlehall("algeble")
    before = files_in(home)
    assert [run(home, "restore", backup, typed=typed).returncode for typed in ("", "n\n")] == [1, 1]
    assert files_in(home) == before


def test_a_damaged_database_is_set_aside_by_a_restore(home, backup):
    home.mkdir()
    (home / "hall.sqlite3").write_text("not a database" * 99)
    assert run(home, "restore", "-", "--yes", typed=backup.read_bytes()).returncode == 0
    assert stored(home, "SELECT count(*) > 0 FROM hall_play") == [(1,)]
    assert [path.read_text()[:5] for path in home.glob("*.damaged-*")] == ["not a"]


def test_a_backup_does_not_overwrite_the_hall_or_leave_half_a_file(home, tmp_path):
    puzzlehall("algeble")
    for name in ("hall.sqlite3", "hall.sqlite3-wal", "secret-key"):
        assert "part of the hall" in complaint(run(home, "backup", home / name))
    assert "Cannot write" in complaint(run(home, "backup", tmp_path / "missing/b.zip"))


def test_sqlite_is_backed_up_before_a_migration(home, tmp_path):
    puzzlehall("algeble", typed="1\n1\n8\n")
    go_back = "-m django migrate hall 0001 --settings puzzlehall.project.settings"
    subprocess.run([sys.executable, *go_back.split()], check=True, capture_output=True)
    assert "backed up" in puzzlehall("algeble").stderr
    [kept] = home.glob("backups/*-before-upgrade.zip")
    assert "hall_daily" not in tables_in(kept, tmp_path)
    assert run(tmp_path / "again", "restore", kept, "--yes").returncode == 0
    assert stored(tmp_path / "again", "SELECT count(*), min(place) FROM hall_play") == [(1, 0)]


def test_a_backup_of_newer_data_is_refused(home, tmp_path):
    puzzlehall("algeble")
    stored(home, "INSERT INTO django_migrations VALUES (999, 'hall', '9999_later', '2030-01-01')")
    run(home, "backup", tmp_path / "b.zip")
    assert "newer" in complaint(run(tmp_path / "other", "restore", tmp_path / "b.zip", "--yes"))


def test_the_wrong_data_folder_does_not_overwrite_a_good_backup(home, backup):
    before = backup.read_bytes()
    assert "no hall" in complaint(run(home, "backup", backup))
    assert backup.read_bytes() == before


def test_a_backup_with_another_key_than_the_servers_is_refused(home, tmp_path, postgres):
    url = postgres.new_database()
    with Server(home, database_url=url):
        pass
    assert "secret key" in complaint(
        run(tmp_path / "elsewhere", "backup", tmp_path / "b.zip", database_url=url)
    )


def test_a_running_server_takes_up_a_restored_key(home, backup):
    session = json.loads((KEPT / "1/facts.json").read_text())["sessions"]["guest"]
    with Server(home) as server:
        run(home, "restore", backup, "--yes")
        assert "History" in Visitor(server.url, session).get("/profile/")


def test_packs_with_odd_names_are_backed_up(home, tmp_path):
    (home / "packs").mkdir(parents=True)
    for name in ("Year 7: lists.txt", "caf\udce9.txt"):
        (home / "packs" / name).write_text("track: python")
    assert "lists and packs: 2" in run(home, "backup", tmp_path / "b.zip").stderr
    run(tmp_path / "other", "restore", tmp_path / "b.zip", "--yes")
    assert len(list((tmp_path / "other/packs").iterdir())) == 2


def test_a_restore_reaches_the_files_of_other_machines(backup, tmp_path, postgres):
    shared = {"database_url": postgres.new_database(), "secret_key": "k" * 50}
    (tmp_path / "b/equations").mkdir(parents=True)
    (tmp_path / "b/equations/2.txt").write_text("3+807-45")
    run(tmp_path / "b", "backup", tmp_path / "first.zip", **shared)
    run(tmp_path / "a", "restore", backup, "--yes", **shared)
    run(tmp_path / "b", "backup", tmp_path / "second.zip", **shared)
    assert sorted(path.name for path in (tmp_path / "b/equations").iterdir()) == [
        "1.txt",
        "2.txt.replaced",
    ]
