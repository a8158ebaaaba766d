"""Measures times, and on Linux the CPU time and the memory of processes."""

import os
import re
import statistics
import time
from contextlib import suppress
from pathlib import Path


def millis_of(deed):
    began = time.perf_counter()
    deed()
    return (time.perf_counter() - began) * 1000


def median_millis(deed, repeats):
    return statistics.median(millis_of(deed) for _each in range(repeats))


def p99(times):
    return statistics.quantiles(times, n=100, method="inclusive")[-1] if times[1:] else times[0]


def baseline_millis():
    """CPU time for a fixed sum. A shared machine's speed can halve from one run to the next."""
    began = time.thread_time()
    sum(range(100_000))
    return 1000 * (time.thread_time() - began)


def cpu_seconds(pids):
    """It counts all their threads."""
    total = 0
    for pid in pids:
        with suppress(OSError):  # It has just ended.
            files = Path(f"/proc/{pid}/task").glob("*/schedstat")
            total += sum(int(file.read_text().split()[0]) for file in files)
    return total / 1e9


def stolen_seconds():
    """The time that a virtual machine's host has given its cores to others."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def megabytes(pids):
    """Shared pages are counted once."""
    total = 0
    for pid in pids:
        with suppress(OSError, TypeError):  # It has just ended.
            rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
            total += int(re.search(r"Pss: +(\d+)", rollup)[1])
    return total / 1000
