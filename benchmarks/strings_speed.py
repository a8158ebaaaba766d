"""Microseconds of CPU a string, beside exrex and intxeger. They come from `make .venv/has-peers`.

Both sides of a comparison start from the pattern's text, parse it once, and draw the same number of
strings with the same odds.
"""

import random
import re
import time

import exrex
import intxeger

from puzzlehall import strings

# exrex gives a repeat's lengths even odds, and a machine does not. They agree on an alternation's.
WORD = "(" + "|".join(f"[a-z]{{{length}}}" for length in range(3, 11)) + ")"
OCTET = r"(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
PATTERNS = {
    "UUID": r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}",
    "e-mail": rf"{WORD}(\.{WORD})?@{WORD}\.(com|org|net)",
    "IPv4": rf"({OCTET}\.){{3}}{OCTET}",
    "date": r"(19|20)[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])",
}
ROUNDS = 3


def by_weight(pattern, count):
    return strings.from_regex(pattern).sample(count)


def singly(pattern, count):
    machine = strings.from_regex(pattern)
    return [machine.sample(1)[0] for _ in range(count)]


def uniformly(pattern, count):
    """Without repeats, as intxeger's samples are."""
    return strings.from_regex(pattern).sample(count, uniform=True, unique=True)


def by_exrex(pattern, count):
    """`exrex.getone` is these two calls, and so parses the pattern for every string."""
    parsed = exrex.parse(pattern)
    return [exrex._randone(parsed) for _ in range(count)]


def by_intxeger(pattern, count):
    return intxeger.build(pattern).sample(count)


COMPARISONS = [
    (by_weight, by_exrex, 10),
    (by_weight, by_exrex, 1000),
    (by_weight, by_exrex, 100_000),
    (singly, by_exrex, 10_000),
    (uniformly, by_intxeger, 10),
    (uniformly, by_intxeger, 10_000),
]


def check_that_the_odds_agree(pattern):
    machine = strings.from_regex(pattern)
    random.seed(1)
    assert machine.audit(by_exrex(pattern, 10_000)).passed
    assert intxeger.build(pattern).length == machine.count()


def cost_of(draw, pattern, count):
    calls = max(1, 200 // count)  # so that a short run is long enough to time
    began = time.process_time()
    for _ in range(calls):
        samples = draw(pattern, count)
    cost = (time.process_time() - began) / calls / count * 1e6
    assert len(samples) == count
    assert all(re.fullmatch(pattern, sample) for sample in samples[:: max(1, count // 1000)])
    return cost


def main():
    for pattern in PATTERNS.values():
        check_that_the_odds_agree(pattern)
    for ours, theirs, count in COMPARISONS:
        print(f"{count:,} strings, {ours.__name__} against {theirs.__name__}")
        for name, pattern in PATTERNS.items():
            rounds = [
                [cost_of(draw, pattern, count) for draw in (ours, theirs)] for _ in range(ROUNDS)
            ]
            here, peer = map(min, zip(*rounds, strict=True))
            verdict = "as fast" if here < peer else "slower"
            ratio = max(here, peer) / min(here, peer)
            print(f"  {name:6} {here:7.2f} against {peer:7.2f}: {ratio:.1f} times {verdict}")


if __name__ == "__main__":
    main()
