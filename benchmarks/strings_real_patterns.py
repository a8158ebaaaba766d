"""The patterns in the API descriptions that botocore ships, sampled here and by exrex and rstr.

It needs `make .venv/has-peers`. A pattern counts as served if 20 samples all match, and take
under 2 s of CPU. Each library parses a pattern once.
"""

import gzip
import json
import random
import re
import signal
import statistics
import sys
import time
import warnings
from collections import Counter
from contextlib import redirect_stdout, suppress
from pathlib import Path

import botocore
import exrex
import rstr

from puzzlehall import strings

SAMPLES, SECONDS = 20, 2
RSTR = rstr.Xeger(random)  # the generator that exrex uses


def by_machine(pattern):
    return strings.from_regex(pattern).sample(SAMPLES, seed=1)


def by_exrex(pattern):
    """What `exrex.getone` does, without parsing for every string."""
    parsed = exrex.parse(pattern)
    return [exrex._randone(parsed) for _ in range(SAMPLES)]


def by_rstr(pattern):
    """What `rstr.xeger` does, without parsing for every string."""
    parsed, samples = re._parser.parse(pattern), []
    for _ in range(SAMPLES):
        RSTR._cache, RSTR._emitted = {}, False
        samples.append(RSTR._build_string(parsed))
    return samples


DRAWERS = {"here": by_machine, "exrex": by_exrex, "rstr": by_rstr}


def real_patterns():
    found = set()
    for path in Path(botocore.__file__).parent.glob("data/*/*/service-2.json.gz"):
        shapes = json.loads(gzip.decompress(path.read_bytes()))["shapes"]
        found |= {shape["pattern"] for shape in shapes.values() if "pattern" in shape}
    for pattern in sorted(found):
        with suppress(re.error):  # many are in Java's dialect
            yield re.compile(pattern)


def time_out(*_signal):
    raise TimeoutError


def verdict_on(draw, pattern):
    """The verdict, the seconds of CPU that drawing took, and the samples' mean length."""
    random.seed(1)
    began, samples = time.thread_time(), None
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        with redirect_stdout(None):  # exrex prints its complaints
            samples = draw(pattern.pattern)
        seconds, length = time.thread_time() - began, statistics.fmean(map(len, samples))
        return "served" if all(map(pattern.fullmatch, samples)) else "wrong", seconds, length
    except Exception as error:
        if samples:  # it was `re` that ran out of time, which is no fault of the library's
            return "unchecked", seconds, length
        verdict = "slow" if isinstance(error, TimeoutError) else "refused"
        return verdict, time.thread_time() - began, 0
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main():
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGPROF, time_out)
    groups = {"with a lookaround": [], "others": []}
    for pattern in real_patterns():
        looks = re.search(r"\(\?<?[=!]", pattern.pattern)
        groups["with a lookaround" if looks else "others"].append(pattern)
    print("botocore", botocore.__version__)
    for group, patterns in groups.items():
        print(f"{group}: {len(patterns)} patterns")
        for name, draw in DRAWERS.items():
            results = [verdict_on(draw, pattern) for pattern in patterns]
            verdicts, times = Counter(each[0] for each in results), [each[1] for each in results]
            print(
                f"  {name:6} {verdicts['served'] / len(patterns):.1%} served {dict(verdicts)}; "
                f"median {statistics.median(times) * 1000:.2f} ms, worst {max(times):.2f} s; "
                f"median length {statistics.median(each[2] for each in results):.0f}"
            )
            for pattern, (verdict, seconds, _length) in zip(patterns, results, strict=True):
                if name == "here" and (verdict != "served" or seconds > 0.4):
                    print(f"    {verdict} {seconds:.2f} {pattern.pattern[:200]!a}", file=sys.stderr)


if __name__ == "__main__":
    main()
