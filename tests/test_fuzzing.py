"""The quick, seeded part of benchmarks/fuzz.py."""

import pytest

from tests import fuzzing
from tests.web import school


@pytest.mark.parametrize("name", fuzzing.parsers())
def test_a_parser_takes_or_refuses_whatever_it_is_given(name):
    assert {fuzzing.fuzz(name, seed) for seed in range(150)} == {True, False}


def test_a_mangled_link_is_never_the_halls_fault(db, client_of):
    client = client_of(school.teacher("teacher"))
    links = fuzzing.links_for(client)
    assert {fuzzing.fuzz_link(client, links, seed) for seed in range(200)} >= {200, 404}
