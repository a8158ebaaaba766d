"""How soon the command answers, beside an interpreter that does nothing."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 11
HALL = [sys.executable, "-m", "puzzlehall"]


def seconds_until(words, command, home):
    began = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | {"PUZZLEHALL_HOME": home}, **pipes) as process:
        next(line for line in process.stdout if words in line)
        seconds = time.perf_counter() - began
        process.communicate()
    return seconds


def one_run():
    with tempfile.TemporaryDirectory() as home:
        return {
            "bare Python": seconds_until(b"ok", [sys.executable, "-c", "print('ok')"], home),
            "--help": seconds_until(b"Commands", [*HALL, "--help"], home),
            "menu, first start": seconds_until(b"Choose >", [*HALL, "algeble"], home),
            "menu": seconds_until(b"Choose >", [*HALL, "algeble"], home),
        }


if __name__ == "__main__":
    runs = [one_run() for _ in range(RUNS)]
    medians = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    for name, seconds in medians.items():
        print(
            f"{name:18} {seconds:.3f} s  {seconds / medians['bare Python']:5.1f} times bare Python"
        )
