"""Microseconds a string, beside exrex and intxeger. The peers come from `make .venv/has-peers`."""

import re
import time

import exrex
import intxeger

from puzzlehall import strings

OCTET = r"(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
PATTERNS = {
    "UUID": r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}",
    "e-mail": r"[a-z]{3,10}(\.[a-z]{3,10})?@[a-z]{3,10}\.(com|org|net)",
    "IPv4": rf"({OCTET}\.){{3}}{OCTET}",
    "date": r"(19|20)[0-9]{2}-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])",
}
ROUNDS = 5


def ways_to_draw(pattern):
    """Each is timed from the pattern's text, so compiling is included."""

    def singly(count):
        machine = strings.from_regex(pattern)
        return [machine.sample(1)[0] for _ in range(count)]

    return {
        "bulk": (lambda count: strings.from_regex(pattern).sample(count), 1_000_000),
        "singly": (singly, 20_000),
        "intxeger": (lambda count: intxeger.build(pattern).sample(count), 20_000),
        "exrex": (lambda count: [exrex.getone(pattern) for _ in range(count)], 3000),
    }


def cost_of(pattern, draw, count):
    began = time.perf_counter()
    samples = draw(count)
    cost = (time.perf_counter() - began) / count * 1e6
    assert len(samples) == count
    assert all(re.fullmatch(pattern, sample) for sample in samples[:: count // 1000])
    return cost


if __name__ == "__main__":
    for name, pattern in PATTERNS.items():
        ways = ways_to_draw(pattern)
        rounds = [{way: cost_of(pattern, *ways[way]) for way in ways} for _ in range(ROUNDS)]
        best = {way: min(each[way] for each in rounds) for way in ways}
        print(f"{name}:", ", ".join(f"{way} {cost:.2f}" for way, cost in best.items()))
        print(
            f"  in bulk {best['intxeger'] / best['bulk']:.0f} times intxeger and "
            f"{best['exrex'] / best['bulk']:.0f} times exrex; "
            f"singly {best['exrex'] / best['singly']:.1f} times exrex"
        )
