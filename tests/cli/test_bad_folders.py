"""A data folder that is full or read-only, or whose files have been emptied or damaged."""

import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from puzzlehall.games.blanks import catalog_store
from puzzlehall.hall import database
from puzzlehall.hall import home as data_folder
from tests.processes import COMMAND, complaint, environment_for, eventually, puzzlehall, stored

BACKUP = Path(__file__).parents[1] / "stored/1/backup.zip"
# Root ignores file modes, so the folder is put on a small disk that only one command can see.
ON_ITS_OWN_DISK = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
MOUNT = 'mount -t tmpfs -o size=4m disk "$PUZZLEHALL_HOME"'
SPOIL = {
    "full": 'cat /dev/zero > "$PUZZLEHALL_HOME/filler" 2> /dev/null || true',
    "read-only": 'mount -o remount,ro,bind "$PUZZLEHALL_HOME"',
}


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    trial = [*ON_ITS_OWN_DISK, MOUNT]
    if not shutil.which("unshare") or subprocess.call(trial, env=environment_for(folder)):
        pytest.skip("this system gives a process no mounts of its own")
    return folder


def crash_after(home, statement):
    """Leaves the statement's commit in the journal alone."""
    script = (
        "import os, sqlite3, sys; (d := sqlite3.connect(sys.argv[1])).executescript(sys.argv[2]); "
    )
    subprocess.run([sys.executable, "-c", script + "os._exit(0)", home / "hall.sqlite3", statement])
    (home / "hall.sqlite3-shm").unlink()
    assert (home / "hall.sqlite3-wal").stat().st_size


@pytest.mark.parametrize("fault", SPOIL)
def test_a_full_or_read_only_folder_is_backed_up_elsewhere(
    home, disk, tmp_path, database_url, fault
):
    puzzlehall("restore", BACKUP, "--yes", env=environment_for(home, database_url=database_url))
    if not database_url:
        crash_after(home, "UPDATE hall_player SET name = 'latest'")
    (home / "equations/2.txt").write_text("3+807-45")
    (tmp_path / "other").mkdir()
    script = (
        f'{MOUNT}; cp -a "$0/." "$PUZZLEHALL_HOME"; {SPOIL[fault]}; "$@" - > piped.zip; "$@" b.zip'
    )
    done = subprocess.run(
        [*ON_ITS_OWN_DISK, script, home, *COMMAND, "backup"],
        env=environment_for(disk, database_url=database_url),
        cwd=tmp_path / "other",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert sorted(each.name for each in (tmp_path / "other").iterdir()) == ["b.zip", "piped.zip"]
    for file in (tmp_path / "other").iterdir():
        with zipfile.ZipFile(file) as backup, zipfile.ZipFile(BACKUP) as original:
            assert {*backup.namelist()} == {*original.namelist(), "equations/2.txt"}
            backup.extract("hall.sqlite3", tmp_path / file.stem)
        names = {name for (name,) in stored(tmp_path / file.stem, "SELECT name FROM hall_player")}
        assert len(names) > 1 if database_url else names == {"latest"}


def test_an_empty_database_file_is_refused_until_it_is_restored(home, tmp_path):
    home.mkdir()
    (home / "hall.sqlite3").touch()
    for command in (["algeble"], ["backup", tmp_path / "b.zip"]):
        assert "hall.sqlite3 is empty" in complaint(puzzlehall(*command))
    assert puzzlehall("restore", BACKUP, "--yes").returncode == 0
    assert stored(home, "SELECT count(*) > 0 FROM hall_play") == [(1,)]


def test_an_empty_file_that_the_url_names_becomes_a_hall_with_a_warning(home, tmp_path):
    (file := tmp_path / "named").touch()
    done = puzzlehall("algeble", env=environment_for(home, database_url=f"sqlite:///{file}"))
    assert (done.returncode, "is a new hall" in done.stderr) == (0, True)


def overwrite(path, place, data):
    with path.open("r+b") as file:
        file.seek(place)
        file.write(data)


DAMAGE = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "a page wrong": lambda path: overwrite(path, 40_960, b"\xff" * 4096),
    "a row garbled": lambda path: overwrite(path, path.read_bytes().rindex(b'{"id": '), b"!"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_catalog_that_is_lost_while_serving_is_built_again(home, built_home, monkeypatch, damage):
    def build(catalog, track, _packs):
        """Stands in for the minutes that the real one takes."""
        begun.append((track.name, catalog.progress(track.name)[0] > 0))

    home.mkdir()
    shutil.copy(built_home / "catalog.sqlite3", home)
    monkeypatch.setattr(catalog_store.building, "build", build)
    begun, watcher = [], catalog_store.CatalogWatcher()
    watcher.check()
    eventually(lambda: len(begun) == 2)
    watcher.check()
    DAMAGE[damage](catalog_store.catalog().path)
    eventually(lambda: watcher.check() or len(set(begun)) == 4)
    for builder in watcher._builders.values():  # Otherwise it could run into the next test.
        builder.join()
    assert sorted(each for each in begun if each[1]) == [("python", True), ("wolfram", True)]


def test_sqlite_is_asked_to_flush_the_drives_own_cache(tmp_path):
    with closing(sqlite3.connect(tmp_path / "hall")) as opened:
        opened.executescript(database.on_sqlite(tmp_path / "hall")["OPTIONS"]["init_command"])
        pragmas = "synchronous", "fullfsync", "checkpoint_fullfsync"
        assert [opened.execute(f"PRAGMA {each}").fetchone()[0] for each in pragmas] == [2, 1, 1]


def test_as_on_windows_a_file_gets_a_name_it_can_have_and_waits_for_readers(home, monkeypatch):
    def replace(draft, path):
        if refusals:
            raise refusals.pop()
        return draft.rename(path)

    home.mkdir()
    refusals = [PermissionError()] * 2
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(Path, "replace", replace)
        for name in ("Year 7: lists?", "Con", "constants"):
            data_folder.put_own_file(f"packs/{name}.txt", b"track: python")
    names = {each.stem for each in (home / "packs").iterdir()}
    assert names == {"Year 7_ lists_", "_Con", "constants"}
