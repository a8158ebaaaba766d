"""Threads that share a machine get what one thread would."""

import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from threading import Barrier

import pytest

from puzzlehall import strings
from puzzlehall.strings import from_regex
from puzzlehall.strings.sampling import steps

THREADS = 4
MACHINES = {
    "addresses": lambda: from_regex(r"[a-z]{1,8}(\.[a-z]{1,4}){0,2}@x\.(com|org)"),
    "lookarounds": lambda: from_regex(r"(?=.*\d)(?!.*aa)[a-c\d]+(?<!b)", max_length=7),
    "combined": lambda: strings.repeat(strings.choice({"one": 2, "only": 1, "two": 1}), 1, 5),
}
QUESTIONS = {
    "sample": lambda machine: machine.sample(100, seed=1),
    "uniform": lambda machine: machine.sample(10, seed=1, uniform=True),
    "unique": lambda machine: machine.sample(50, seed=1, unique=True),
    "count": lambda machine: (machine.count_by_length(), machine.count(), machine.longest()),
    "rank": lambda machine: [(text := machine.nth(300)), machine.rank(text), text in machine],
    "order": lambda machine: list(islice(machine, 300)),
    "odds": lambda machine: (machine.most_likely(3), round(machine.entropy(), 9)),
    "export": lambda machine: machine.export("dot"),
}


@pytest.fixture(autouse=True)
def hasty_switching():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def at_once(function, arguments):
    """The function's result for each argument, from threads that start together."""
    start = Barrier(len(arguments))

    def run(argument):
        start.wait()
        return function(argument)

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("kind", MACHINES)
def test_threads_ask_a_fresh_machine_the_same_question(kind, question):
    make, ask = MACHINES[kind], QUESTIONS[question]
    alone = ask(make())
    for _ in range(4):
        machine = make()
        assert at_once(ask, [machine] * THREADS) == [alone] * THREADS
        assert ask(machine) == alone


@pytest.mark.parametrize("kind", MACHINES)
def test_threads_ask_different_questions_of_machines_with_a_part_in_common(kind):
    def answers(mapping):
        part = MACHINES[kind]()
        machines = [part, strings.choice([part, "!"]), strings.sequence(part, "!")]
        asked = [(ask, machine) for ask in QUESTIONS.values() for machine in machines]
        return list(mapping(lambda each: each[0](each[1]), asked))

    assert answers(at_once) == answers(map)


def test_threads_sample_while_a_machine_forgets_its_steps(monkeypatch):
    monkeypatch.setattr(steps, "_REMEMBERED", 40)
    machine = from_regex("[a-z]{60}")
    alone = machine.sample(100, seed=1)
    assert at_once(lambda seed: machine.sample(100, seed), [1] * THREADS) == [alone] * THREADS


@pytest.mark.parametrize(
    "iterate",
    [
        lambda: from_regex("[a-z]{8}").stream(60_000, seed=1),
        lambda: from_regex("[a-z]{8}").stream(1000, seed=1, uniform=True),
        lambda: from_regex("[a-z]{2}").stream(600, seed=1, unique=True),
        lambda: from_regex(r"(\w+)=\1").stream(200, seed=1),
        lambda: iter(from_regex("[a-z]{1,3}")),
    ],
    ids=["by weight", "uniform", "unique", "checked", "in order"],
)
def test_threads_on_one_iterator_get_each_string_once(iterate):
    shares = at_once(list, [iterate()] * THREADS)
    assert sorted(text for share in shares for text in share) == sorted(iterate())


def test_threads_that_parse_patterns_leave_the_programs_warnings_on():
    before = list(warnings.filters)
    for _ in range(10):
        at_once(from_regex, ["(ab|c)" * 50] * THREADS)
        assert warnings.filters == before
