"""Pickles, random.Random, Faker and Hypothesis."""

import pickle
import random
import re
from types import MappingProxyType

import pytest

from puzzlehall import strings
from puzzlehall.strings import from_regex
from puzzlehall.strings.making import from_text
from tests.strings.support import table

MACHINES = {
    "pattern": lambda: from_regex("[a-z]+", iter("abc"), 9, min_length=4),
    "compiled": lambda: from_regex(re.compile("[a-c]{3}", re.IGNORECASE)),
    "inexact": lambda: from_regex(r"(\w+)=\1"),
    "schema": lambda: strings.from_schema({"pattern": "^a", "maxLength": 4}),
    "table": lambda: from_text(table((0, 3, "ha", 0), (0, 1, "!", 1)), min_length=3),
    "slots": lambda: strings.from_slots({"a": MappingProxyType({"x": 0.1, "y": 2}), "b": "[0-9]"}),
    "spellings": strings.squigby,
    "parts": lambda: strings.sequence(strings.choice({from_regex("a+"): 2, "b": 1}), "!"),
    "repeat": lambda: strings.repeat(from_regex("[ab]"), 1, 4),
    "sets": lambda: from_regex("[ab]{3}") - "aaa" & from_regex("a.*") | "z",
}


@pytest.mark.parametrize("kind", MACHINES)
def test_a_pickled_machine_gives_the_same_samples(kind):
    machine = MACHINES[kind]()
    samples = machine.sample(30, seed=1)
    once = pickle.loads(pickle.dumps(machine))
    assert pickle.loads(pickle.dumps(once)).sample(30, seed=1) == samples


def test_a_pickle_does_not_follow_later_changes_to_the_slots():
    slots = {"a": ["x"]}
    machine = strings.from_slots(slots)
    slots["a"].append("y")
    assert list(pickle.loads(pickle.dumps(machine))) == ["x"]


def test_a_generator_as_the_seed_moves_on_and_repeats():
    machine = from_regex("[a-z]{12}")

    def three(generator):
        return [machine.sample(1, generator), machine.sample(1, generator), generator.random()]

    first = three(random.Random(5))
    assert first == three(random.Random(5)) != three(random.Random(6))
    assert first[0] != first[1]


def test_machines_for_one_pattern_share_their_work_but_are_separate_parts():
    machines = [from_regex("kept[ab]") for _ in range(3)]
    assert machines[0].automaton is not machines[1].automaton is machines[2].automaton
    parts = {machines[1]: 1, machines[2]: 1, "x": 2}
    assert strings.choice(parts).probability("x") == 0.5


def test_faker_follows_its_own_seed():
    faker = pytest.importorskip("faker")
    from puzzlehall.strings.faker import StringsProvider

    def drawn():
        fake = faker.Faker()
        fake.add_provider(StringsProvider)
        fake.seed_instance(4)
        return [
            *(fake.unique.from_regex(r"[A-C]\d") for _ in range(20)),
            fake.from_schema({"pattern": r"^[A-C]\d$"}),
        ]

    assert drawn() == drawn()
    assert all(re.fullmatch(r"[A-C]\d", text) for text in drawn())


@pytest.mark.parametrize(
    ("pattern", "condition", "smallest"),
    [
        (r"(?=.*\d)(?=.*[A-Z])\w{4,}", lambda text: True, "000A"),
        (r"[a-z]{1,255}@(org|io)", lambda text: len(text) > 7, "aaaa@org"),
        (r"zz|[b-y]{3}", lambda text: text.endswith("x"), "bbx"),
    ],
)
def test_hypothesis_shrinks_to_the_first_string_that_fails(pattern, condition, smallest):
    hypothesis = pytest.importorskip("hypothesis")
    from puzzlehall.strings.hypothesis import matching

    def fails(text):
        assert re.fullmatch(pattern, text)
        return condition(text)

    settings = hypothesis.settings(database=None, max_examples=500)
    found = hypothesis.find(matching(pattern), fails, settings=settings, random=random.Random(1))
    assert found == smallest
