import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from puzzlehall.workers import Busy, Pool, Stopped
from tests.processes import eventually, is_running

ROOT = str(Path(__file__).parents[2])


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ROOT)
    pool = Pool("tests.workers.jobs", queue=0)
    yield pool
    pool.close()


def job_under_way(folder):
    return int(eventually(lambda: os.listdir(folder))[0])  # noqa: PTH208


def test_each_job_starts_clean_and_sees_no_setting(pool):
    for _ in range(2):
        result = pool.run({}, seconds=20)
        assert result["calls"] == 1
        assert [name for name in result["environment"] if "PUZZLEHALL" in name] == []


@pytest.mark.parametrize(
    ("job", "code"), [({"sleep": 60}, "time"), ({"bytes": 10**9}, "memory"), ({"of": 0}, "fault")]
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
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: not is_running(pid))
    assert pool.run({}, seconds=20)["calls"] == 1


def test_a_full_queue_and_a_killed_job_are_no_fault_of_the_job(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(pool.run, {"sleep": 60, "note": str(tmp_path)}, seconds=60)
        child = job_under_way(tmp_path)
        with pytest.raises(Busy):
            pool.run({}, seconds=20)
        os.kill(child, signal.SIGKILL)
        assert isinstance(slow.exception(), Busy)


def test_a_job_ends_with_the_process_that_asked_for_it(tmp_path):
    job = {"sleep": 60, "note": str(tmp_path)}
    code = f"from puzzlehall.workers import Pool; Pool('tests.workers.jobs').run({job}, seconds=60)"
    with subprocess.Popen([sys.executable, "-c", code], env={"PYTHONPATH": ROOT}) as asker:
        child = job_under_way(tmp_path)
        asker.kill()
    assert eventually(lambda: not is_running(child))
