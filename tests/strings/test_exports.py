from collections import defaultdict
from math import exp
from xml.etree import ElementTree

import pytest

from puzzlehall import strings
from puzzlehall.strings.making import from_text

AWKWARD = strings.sequence(
    strings.from_regex(r'["<\t\r ]{1,2}(?<! )'), strings.choice({"&\n": 2, "": 1})
)


def labels(machine, kind="output"):
    picture = ElementTree.fromstring(machine.export("svg"))
    return [each.text for each in picture.iterfind(f".//{{*}}text[@class='{kind}']")]


@pytest.mark.parametrize(
    "machine", [AWKWARD, strings.from_regex(""), strings.from_regex("(a|bc)*")]
)
def test_the_table_reads_back_as_the_same_machine(machine):
    assert from_text(machine.export("tsv")).most_likely(40) == machine.most_likely(40)


def test_openfst_paths_weigh_what_their_strings_do():
    *lines, final = [line.split("\t") for line in AWKWARD.export("openfst").splitlines()]
    chances, walks = defaultdict(float), [(lines[0][0], "", 0.0)]
    for state, text, cost in walks:
        if [state] == final:
            chances[text] += exp(-cost)
        for source, target, label, _same, its_cost in lines:
            if source == state:
                walks.append((target, text + chr(int(label)).strip("\0"), cost + float(its_cost)))
    assert chances == pytest.approx({text: float(p) for text, p in AWKWARD.most_likely(99)})


def test_dot_quotes_its_labels():
    assert '0 -> 1 [label="\\"\\\\ 75%"];' in strings.choice({'"\\': 3, "b": 1}).export("dot")


def test_the_picture_keeps_outputs_as_text_and_joins_forced_runs():
    assert "&\\n" in labels(AWKWARD)
    assert labels(strings.from_regex(r"id-\d{6}")) == ["id-[0-9]{6}"]


def test_the_picture_names_the_slots():
    assert labels(strings.squigby(), "part")[:7] == ["s", "k", "w", "i", "g", "b", "ee"]


def test_a_huge_machine_is_drawn_in_part():
    assert labels(strings.from_regex(".{1,1000000}"), "more")
