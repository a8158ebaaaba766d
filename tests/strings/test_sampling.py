import json
import re
import sys
from collections import Counter
from fractions import Fraction
from importlib.util import find_spec
from itertools import islice

import pytest

from puzzlehall import strings
from puzzlehall.strings import StringsError, from_regex
from puzzlehall.strings.making import from_text
from puzzlehall.strings.sampling import walking
from tests.strings.support import table

MACHINES = {
    "uuid": lambda: from_regex("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}"),
    "lookarounds": lambda: from_regex(r"(?=.*\d)(?!.*aa)[a-c\d]{2,}\b"),
    "empty": lambda: from_regex(""),
    "wide": lambda: from_regex("[\u4e00-\u5000😀-😎]{1,3}é?"),
    "newlines": lambda: from_regex(r"[\n\0a]{0,4}"),
    "bounded": lambda: from_regex("(ab|c)*", max_length=5),
    "spellings": strings.squigby,
    "heavy weights": lambda: strings.choice({"a": 10**30, "bb": 3 * 10**30 + 1, "": 10**29}),
    "many arcs": lambda: strings.choice({f"w{n}": 1 + n % 7 for n in range(400)}),
    "long texts": lambda: strings.choice({"x" * 70: 1, "</script>": 9}),
    "a minimum": lambda: from_regex("(ab|c)+d?", min_length=9),
    "uniform": lambda: strings.Machine(
        from_regex(r"[a-z]{1,9}(\.\d{1,3})?").automaton.uniform_graph
    ),
    "cycles": lambda: from_text(
        table((0, 3, "", 1), (0, 1, "a", 0), (1, 2, "", 0), (1, 1, "a", 2), (1, 1, "b", 1))
    ),
}


@pytest.fixture(params=MACHINES)
def machine(request):
    return MACHINES[request.param]()


def test_bulk_single_and_traced_walks_give_the_same_strings(machine, monkeypatch):
    monkeypatch.setattr(walking, "_WORTH_LOADING_IT", 0)
    monkeypatch.setattr(walking, "_WORTH_NUMPY", 0)
    if find_spec("numpy"):
        monkeypatch.setattr("puzzlehall.strings.sampling.bulk.LANES", 5)
    traced = [text for text, _arcs in islice(walking.traced(machine.automaton.steps, 7), 6000)]
    assert machine.sample(6000, seed=7) == traced
    assert [machine.sample(count, seed=7) for count in (0, 1, 9)] == [[], traced[:1], traced[:9]]
    assert list(islice(machine.stream(seed=7), 6000)) == traced


def test_samples_follow_the_exact_probabilities(machine):
    assert machine.audit(machine.sample(30_000, seed=1)).passed


@pytest.mark.parametrize("seed", [0, -5, 2**70 + 1])
def test_the_exported_javascript_gives_the_same_strings_and_odds(machine, seed):
    quickjs = pytest.importorskip("quickjs")
    script = machine.export("js")
    assert "</script" not in script
    context = quickjs.Context()
    context.eval(re.sub(r"(?m)^export ", "", script))
    samples = machine.sample(600, seed=seed)
    assert json.loads(context.eval(f"JSON.stringify(sample(600, {seed}n))")) == samples
    for text in [*samples[:5], "nope"]:
        chance = context.eval(f"probability({json.dumps(text)})")
        assert chance == pytest.approx(float(machine.probability(text)), rel=1e-9, abs=0)


def test_a_long_chain_of_empty_arcs_is_sampled_in_bulk():
    rows = [(0, 1, "b", 1), *((n, 1, "" if n else "a", n + 1) for n in range(1100))]
    assert set(from_text(table(*rows)).sample(600_000, seed=1)) == {"a", "b"}


def test_a_seed_gives_the_same_strings_everywhere():
    assert from_regex(r"[a-z]{2,5}-\d+").sample(3, seed=1) == ["mx-08", "fovh-3955", "ejks-89"]


def test_without_a_seed_runs_differ():
    machine = from_regex("[a-z]{30}")
    assert machine.sample() != machine.sample()


def test_uniform_samples_ignore_the_weights():
    counts = Counter(from_regex("b{0,60}").sample(12_200, seed=1, uniform=True))
    assert len(counts) == 61
    assert 140 < min(counts.values()) <= max(counts.values()) < 260
    assert 60 < from_regex("x|[0-9]{2}").sample(10_100, seed=1, uniform=True).count("x") < 140


@pytest.mark.parametrize("pattern", ["[a-z]{1,40}", "x|[0-9]{30}|[一-龥]{2}y?"])
def test_every_string_has_exactly_the_same_chance_however_many_there_are(pattern):
    machine = from_regex(pattern)
    even = strings.Machine(machine.automaton.uniform_graph)
    texts = [*machine.edge_cases(), *machine.sample(20, seed=1)]
    assert {even.probability(text) for text in texts} == {Fraction(1, machine.count())}
    assert machine.sample(50, seed=1, uniform=True) == even.sample(50, seed=1)


def test_very_long_strings_are_drawn_uniformly_too():
    machine = from_regex("a{1200}|b{1200}[cde]")
    assert 70 < machine.sample(400, seed=1, uniform=True).count("a" * 1200) < 130
    assert machine.sample(uniform=True)[0] in machine
    assert sorted(machine.sample(4, uniform=True, unique=True)) == sorted(machine)


def test_single_samples_without_a_seed_follow_the_odds():
    machine = from_regex("a|[bc]{70}")
    assert 800 < sum(machine.sample() == ["a"] for _ in range(2000)) < 1200
    assert all(len(machine.sample(uniform=True)[0]) == 70 for _ in range(50))


def test_a_long_uniform_run_without_repeats_extends_a_shorter_one():
    machine = from_regex("[a-z]{1,3}")
    everything = machine.sample(machine.count(), seed=1, uniform=True, unique=True)
    assert sorted(everything) == sorted(machine)
    for count in (1, 13, 9139, 9140, 17_900):
        assert machine.sample(count, seed=1, uniform=True, unique=True) == everything[:count]


def test_a_uniform_run_without_repeats_is_the_same_without_numpy(monkeypatch):
    pytest.importorskip("numpy")
    with_numpy = from_regex("[a-z]{2}").sample(676, seed=1, uniform=True, unique=True)
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.setattr(walking, "_has_numpy", lambda: False)
    assert from_regex("[a-z]{2}").sample(676, seed=1, uniform=True, unique=True) == with_numpy


def test_each_place_in_a_uniform_run_without_repeats_is_fair():
    machine = from_regex("b{0,19}")
    runs = [machine.sample(20, seed, uniform=True, unique=True) for seed in range(1000)]
    for place in (0, 3, 4, 9, 10, 19):
        counts = Counter(run[place] for run in runs)
        assert len(counts) == 20
        assert 25 < min(counts.values()) <= max(counts.values()) < 80


def test_uniform_needs_an_end_to_the_strings():
    with pytest.raises(StringsError, match="maximum length"):
        from_regex("a*").sample(uniform=True)


@pytest.mark.parametrize("uniform", [False, True])
def test_unique_samples_reach_even_the_rarest(uniform):
    machine = from_regex("b{0,60}")
    everything = machine.sample(61, seed=1, uniform=uniform, unique=True)
    assert sorted(everything) == list(machine)
    assert machine.sample(50, seed=1, uniform=uniform, unique=True) == everything[:50]
    assert list(machine.stream(seed=1, uniform=uniform, unique=True)) == everything
    with pytest.raises(StringsError, match="only 61"):
        machine.sample(62, uniform=uniform, unique=True)


def test_rare_strings_keep_their_odds_once_the_common_one_is_taken():
    machine = strings.choice({"common": 10**12, "a": 3, "b": 1})
    seconds = Counter(machine.sample(2, seed=seed, unique=True)[1] for seed in range(400))
    assert 265 < seconds["a"] < 335


def test_an_irregular_pattern_samples_without_repeats_and_within_a_length():
    samples = from_regex(r"(\w+)=\1", max_length=7).sample(200, seed=1, unique=True)
    assert len(set(samples)) == 200
    assert max(map(len, samples)) == 7


def test_a_negative_number_of_samples_is_refused():
    with pytest.raises(StringsError, match="negative"):
        from_regex("a").sample(-1)


def test_an_irregular_pattern_reaches_a_long_minimum():
    samples = from_regex(r"(\w+) \1", min_length=100, max_length=110).sample(20, seed=1)
    assert all(re.fullmatch(r"(\w{50,54}) \1", text) for text in samples)
