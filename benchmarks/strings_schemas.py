"""Patterns from JSON Schemas, sampled here and by exrex, and checked by the real engines.

    python benchmarks/strings_schemas.py FILE.jsonl

It needs `make .venv/has-peers`. Each line of the file has a `pattern`, and may have `minLength`,
`maxLength` and `dialect`. Without `dialect`, a line whose `source` mentions CRDs is RE2, and any
other is ECMAScript. A pattern counts as served if 20 samples take under 2 s of CPU, and each has an
allowed length and a match. exrex takes no lengths, so it is also judged without them.
"""

import json
import random
import re
import signal
import statistics
import sys
import time
import warnings
from collections import Counter
from contextlib import redirect_stdout
from math import inf
from pathlib import Path
from typing import NamedTuple

import re2
import regress
from strings_real_patterns import SAMPLES, SECONDS, by_exrex, time_out

from puzzlehall import strings


class Schema(NamedTuple):
    pattern: str
    dialect: str
    min_length: int = 0
    max_length: int | None = None


class Result(NamedTuple):
    verdict: str
    seconds: float
    reason: str = ""


def schemas_in(path):
    for line in filter(str.strip, path.read_text(encoding="utf-8").split("\n")):
        row = json.loads(line)
        dialect = row.get("dialect") or ("re2" if "CRD" in row.get("source", "") else "ecmascript")
        yield Schema(row["pattern"], dialect, row.get("minLength") or 0, row.get("maxLength"))


def finder(schema):
    if schema.dialect == "python":
        return re.compile(schema.pattern).search
    if schema.dialect == "re2":
        options = re2.Options()
        options.log_errors = False
        return re2.compile(schema.pattern, options).search
    try:
        return regress.Regex(schema.pattern, "u").find
    except regress.RegressError:
        return regress.Regex(schema.pattern).find


def here(schema):
    return strings.from_regex(**schema._asdict(), search=True).sample(SAMPLES, seed=1)


def exrex(schema):
    return by_exrex(schema.pattern)


def judged(draw, schema):
    random.seed(1)
    began = time.thread_time()
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        with redirect_stdout(None):  # exrex prints its complaints.
            samples = draw(schema)
    except Exception as error:
        verdict = "slow" if isinstance(error, TimeoutError) else "refused"
        return Result(verdict, time.thread_time() - began, str(error))
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    seconds, finds = time.thread_time() - began, finder(schema)
    longest = inf if schema.max_length is None else schema.max_length
    for text in samples:
        if not (schema.min_length <= len(text) <= longest and finds(text)):
            return Result("wrong", seconds, ascii(text))
    return Result("served", seconds)


def summary(name, results):
    verdicts, times = Counter(each.verdict for each in results), [each.seconds for each in results]
    counts = ", ".join(
        f"{verdicts[each]} {each}" for each in ("served", "refused", "wrong", "slow")
    )
    return (
        f"{name:18} {verdicts['served'] / len(results):6.1%}: {counts}; "
        f"median {statistics.median(times) * 1000:.2f} ms, worst {max(times):.2f} s"
    )


def main():
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGPROF, time_out)
    schemas = list(schemas_in(Path(sys.argv[1])))
    print(len(schemas), "patterns:", dict(Counter(each.dialect for each in schemas)))
    results = [judged(here, each) for each in schemas]
    print(summary("here", results))
    print(summary("exrex", [judged(exrex, each) for each in schemas]))
    unbounded = [Schema(each.pattern, each.dialect) for each in schemas]
    print(summary("exrex, any length", [judged(exrex, each) for each in unbounded]))
    for schema, (verdict, seconds, reason) in zip(schemas, results, strict=True):
        if verdict != "served" or seconds > 0.2:
            print(f"  {verdict} in {seconds:.2f} s: {schema!a:.300} {reason}")


if __name__ == "__main__":
    main()
