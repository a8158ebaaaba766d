import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from puzzlehall.workers import Busy, Pool, Stopped, has_priority
from tests.processes import WITHOUT_FORK, eventually, is_running, posix_only

ROOT = str(Path(__file__).parents[2])
TOO_LARGE = pytest.param(
    {"bytes": 10**9},
    "memory",
    marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory"),
)


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ROOT, prepend=os.pathsep)
    pool = Pool("tests.workers.jobs", queue=0)
    yield pool
    pool.close()


def job_under_way(folder):
    return int(eventually(lambda: os.listdir(folder))[0])  # noqa: PTH208


@posix_only
def test_each_job_starts_clean_and_sees_no_setting(pool):
    for _ in range(2):
        result = pool.run({}, seconds=20)
        assert result["calls"] == 1
        assert [name for name in result["environment"] if "PUZZLEHALL" in name] == []


@posix_only
@pytest.mark.parametrize(
    ("job", "code"), [({"sleep": 60}, "time"), TOO_LARGE, ({"of": 0}, "fault")]
)
def test_a_job_is_stopped_and_the_same_worker_does_the_next(pool, job, code):
    with pytest.raises(Stopped) as stopped:
        pool.run(job, seconds=1)
    pids = pool.pids
    assert stopped.value.code == code
    assert pool.run({"of": 4}, seconds=20)["inverse"] == 0.25
    assert pool.pids == pids


def test_a_killed_worker_is_replaced(pool):
    pool.run({}, seconds=20)
    [pid] = pool.pids
    psutil.Process(pid).kill()
    eventually(lambda: not is_running(pid))
    assert pool.run({}, seconds=20)["calls"] == 1


def test_a_full_queue_and_a_killed_job_are_no_fault_of_the_job(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(pool.run, {"sleep": 60, "note": str(tmp_path)}, seconds=60)
        child = job_under_way(tmp_path)
        with pytest.raises(Busy):
            pool.run({}, seconds=20)
        psutil.Process(child).kill()
        assert isinstance(slow.exception(), Busy)


def test_a_slow_job_cannot_take_the_worker_that_is_reserved(tmp_path, monkeypatch):
    def with_priority(job):
        has_priority.set(True)
        return pool.run(job, seconds=20)

    monkeypatch.setenv("PYTHONPATH", ROOT, prepend=os.pathsep)
    pool = Pool("tests.workers.jobs", reserved=1)
    with ThreadPoolExecutor() as threads, closing(pool):
        slow = threads.submit(pool.run, {"sleep": 60, "note": str(tmp_path)}, seconds=60)
        job_under_way(tmp_path)
        with pytest.raises(Busy):
            pool.run({}, seconds=20, patience=0.1)
        answers = threads.map(with_priority, [{"of": 2}, {"of": 4}])
        assert [each["inverse"] for each in answers] == [0.5, 0.25]
        assert not slow.done()


def test_a_worker_gets_what_mathics_reads_on_windows(pool, monkeypatch):
    monkeypatch.setenv("APPDATA", "somewhere")
    assert "APPDATA" in pool.run({}, seconds=20)["environment"]


def asking(code, *paths):
    """A process that runs this code with a pool."""
    code = f"from puzzlehall.workers import *; pool = Pool('tests.workers.jobs')\n{code}"
    path = os.pathsep.join([*map(str, paths), ROOT, os.environ.get("PYTHONPATH", ROOT)])
    environment = os.environ | {"PYTHONPATH": path}
    return subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE)


@pytest.mark.parametrize(("paths", "seconds"), [([], 60), ([WITHOUT_FORK], 2)])
def test_a_job_ends_even_if_the_process_that_asked_for_it_is_killed(tmp_path, paths, seconds):
    job = {"sleep": 60, "note": str(tmp_path)}
    with asking(
        f"pool.run({job}, seconds={seconds if os.name == 'posix' else 2})", *paths
    ) as asker:
        child = job_under_way(tmp_path)
        asker.kill()
    assert eventually(lambda: not is_running(child))


def test_without_fork_a_job_is_stopped_and_a_new_worker_does_the_next():
    code = """
try: pool.run({"sleep": 60}, seconds=0.2)
except Stopped as stopped: print(stopped.code)
print([pool.run({}, seconds=20)["calls"] for _ in range(2)])
"""
    assert asking(code, WITHOUT_FORK).communicate(timeout=60)[0].split() == [b"time", b"[1,", b"2]"]
