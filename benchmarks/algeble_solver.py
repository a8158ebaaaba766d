"""The whole `solve` command on a single clue, beside brute force in C. It needs `cc`.

Usage: algeble_solver.py [PROGRAM], where a program can stand in for algeble_brute_force.c.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from puzzlehall import algeble

CASES = 30  # at each length


def run(*command):
    """Its output, its seconds and its peak megabytes."""
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return output, time.perf_counter() - began, usage.ru_maxrss / 1000


def one_case(program, length, secret, entry):
    marks = algeble.clue(secret, entry)
    counts, theirs, _peak = run(program, length, entry, algeble.check(entry).value, marks)
    hall = sys.executable, "-m", "puzzlehall", "algeble", "solve", "--json"
    output, ours, peak = run(*hall, "--length", length, f"{entry}:{marks}")
    found = json.loads(output)
    assert [found["expressions"], found["results"]] == list(map(int, counts.split()))
    began = time.perf_counter()
    algeble.solve(length, [(entry, marks)])
    return theirs, ours, time.perf_counter() - began, peak


def measure(program):
    for length in (9, 10):
        secrets, entries = (islice(algeble.generate(length, seed), CASES) for seed in (1, 2))
        cases = [one_case(program, length, *pair) for pair in zip(secrets, entries, strict=True)]
        theirs, ours, inner, peaks = zip(*cases, strict=True)
        print(
            f"length {length}: C takes {sum(theirs) / CASES:.2f} s"
            f" ({min(theirs):.2f} to {max(theirs):.2f});"
            f" the command {sum(ours) / CASES:.2f} s (at most {max(ours):.2f}),"
            f" {sum(theirs) / sum(ours):.1f} times as fast, in at most {max(peaks):.0f} MB;"
            f" the library call {sum(inner) / CASES:.3f} s, {sum(theirs) / sum(inner):.1f} times"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        program = sys.argv[1] if sys.argv[1:] else Path(folder, "brute-force")
        if not sys.argv[1:]:
            source = Path(__file__).with_name("algeble_brute_force.c")
            subprocess.run(["cc", "-O2", "-o", program, source], check=True)
        measure(program)
