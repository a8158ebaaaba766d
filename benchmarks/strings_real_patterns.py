"""The patterns in the API descriptions that botocore ships, sampled here and by exrex and rstr.

It needs `make .venv/has-peers`. A pattern counts as served if 20 samples all match within 2 s.
"""

import gzip
import json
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
DRAWERS = {
    "here": lambda pattern: strings.from_regex(pattern).sample(SAMPLES, seed=1),
    "exrex": lambda pattern: [exrex.getone(pattern) for _ in range(SAMPLES)],
    "rstr": lambda pattern: [rstr.xeger(pattern) for _ in range(SAMPLES)],
}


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
    began = time.perf_counter()
    signal.alarm(SECONDS)
    try:
        with redirect_stdout(None):  # exrex prints its complaints
            samples = draw(pattern.pattern)
        seconds = time.perf_counter() - began
        return "served" if all(map(pattern.fullmatch, samples)) else "wrong", seconds
    except Exception as error:
        verdict = "slow" if isinstance(error, TimeoutError) else "refused"
        return verdict, time.perf_counter() - began
    finally:
        signal.alarm(0)


def main():
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGALRM, time_out)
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
                f"median {statistics.median(times) * 1000:.1f} ms, worst {max(times):.2f} s"
            )
            for pattern, (verdict, seconds) in zip(patterns, results, strict=True):
                if name == "here" and (verdict != "served" or seconds > 0.4):
                    print(f"    {verdict} {seconds:.2f} {pattern.pattern[:200]!a}", file=sys.stderr)


if __name__ == "__main__":
    main()
