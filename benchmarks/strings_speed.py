"""Microseconds of CPU a string, beside exrex and intxeger. They come from `make .venv/has-peers`.

Both sides of a comparison start from the pattern's text, and draw the same number of strings. They
draw with the same odds too, except that intxeger cannot draw by weight. Every run compiles afresh.
"""

import gc
import random
import re
import sys
import time

import exrex
import intxeger

from puzzlehall import strings
from puzzlehall.strings import patterns

# exrex gives a repeat's lengths even odds, and a machine does not. They agree on an alternation's.
WORD = "(" + "|".join(f"[a-z]{{{length}}}" for length in range(3, 11)) + ")"
OCTET = r"(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
PATTERNS = {
    "UUID": r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}",
    "e-mail": rf"{WORD}(\.{WORD})?@{WORD}\.(com|org|net)",
    "IPv4": rf"({OCTET}\.){{3}}{OCTET}",
    "date": r"(19|20)[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])",
}
ROUNDS = 5


def by_weight(pattern, count):
    return strings.from_regex(pattern).sample(count)


def in_a_loop(pattern, count):
    return [strings.from_regex(pattern).sample()[0] for _ in range(count)]


def uniformly(pattern, count):
    return strings.from_regex(pattern).sample(count, uniform=True)


def without_repeats(pattern, count):
    return strings.from_regex(pattern).sample(count, uniform=True, unique=True)


def exrex_getone(pattern, count):
    return [exrex.getone(pattern) for _ in range(count)]


def exrex_parsed_once(pattern, count):
    """`exrex.getone` is these two calls, and so parses the pattern for every string."""
    parsed = exrex.parse(pattern)
    return [exrex._randone(parsed) for _ in range(count)]


def intxeger_get(pattern, count):
    generator = intxeger.build(pattern)
    return [generator.get(random.randrange(generator.length)) for _ in range(count)]


def intxeger_sample(pattern, count):
    return intxeger.build(pattern).sample(count)


COMPARISONS = [
    (uniformly, intxeger_get, 60_000),
    (without_repeats, intxeger_sample, 60_000),
    (without_repeats, intxeger_sample, 10),
    (by_weight, intxeger_get, 60_000),
    (in_a_loop, exrex_getone, 10_000),
    (in_a_loop, exrex_getone, 100),
    (by_weight, exrex_parsed_once, 100_000),
    (by_weight, exrex_parsed_once, 1000),
    (by_weight, exrex_parsed_once, 10),
]


def check_that_the_odds_agree(pattern):
    machine = strings.from_regex(pattern)
    random.seed(1)
    assert machine.audit(exrex_parsed_once(pattern, 10_000)).passed
    assert intxeger.build(pattern).length == machine.count()


def cost_of(draw, pattern, count):
    calls = max(1, 200 // count)  # so that a short run is long enough to time
    gc.collect()
    began = time.process_time()
    for _ in range(calls):
        patterns._kept.cache_clear()
        samples = draw(pattern, count)
    cost = (time.process_time() - began) / calls / count * 1e6
    assert len(samples) == count
    assert all(re.fullmatch(pattern, sample) for sample in samples[:: max(1, count // 1000)])
    return cost


def main():
    if "--without-numpy" in sys.argv:
        sys.modules["numpy"] = None
    for pattern in PATTERNS.values():
        check_that_the_odds_agree(pattern)
    for ours, theirs, count in COMPARISONS:
        print(f"{count:,} strings, {ours.__name__} against {theirs.__name__}")
        for name, pattern in PATTERNS.items():
            rounds = [
                [cost_of(draw, pattern, count) for draw in (ours, theirs)] for _ in range(ROUNDS)
            ]
            here, peer = map(min, zip(*rounds, strict=True))
            print(f"  {name:6} {here:7.2f} against {peer:7.2f}: {peer / here:.2f} times its speed")


if __name__ == "__main__":
    main()
