"""Peak memory while ten million strings stream to a file, beside the same command for one."""

import os
import subprocess
import sys
import tempfile
import time

RUNS = [
    ("sample", "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"),
    ("sample", "[a-z]{2}"),
    ("sample", r"(?=.*\d)(?=.*[A-Z])\w{8,64}"),
    ("list", "[a-z]{5}"),
]


def peak_megabytes(verb, pattern, count):
    command = [sys.executable, "-m", "puzzlehall", "strings", verb, pattern, "-n", str(count)]
    with tempfile.TemporaryFile() as file:
        _pid, status, usage = os.wait4(subprocess.Popen(command, stdout=file).pid, 0)
    assert status == 0
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


if __name__ == "__main__":
    for verb, pattern in RUNS:
        one, began = peak_megabytes(verb, pattern, 1), time.perf_counter()
        many = peak_megabytes(verb, pattern, 10**7)
        seconds = time.perf_counter() - began
        print(f"{verb} {pattern}: {many:.0f} MB in {seconds:.1f} s ({one:.0f} MB for one)")
