"""The quick, seeded part of benchmarks/fuzz.py."""

import pytest

from tests import fuzzing, fuzzing_pages
from tests.web import school


@pytest.mark.parametrize("name", fuzzing.parsers())
def test_a_parser_takes_or_refuses_whatever_it_is_given(name):
    assert {fuzzing.fuzz(name, seed) for seed in range(150)} == {True, False}


def test_a_mangled_link_is_never_the_halls_fault(db, client_of):
    client = client_of(school.teacher("teacher"))
    links = fuzzing_pages.links_for(client)
    assert {fuzzing_pages.fuzz_link(client, links, seed) for seed in range(200)} >= {200, 404}


def test_a_mangled_form_is_never_the_halls_fault(db, client_of):
    client = client_of(school.teacher("teacher"))
    forms = fuzzing_pages.forms_for(client)
    assert {fuzzing_pages.status_of(client, *form) for form in forms} == {200}
    assert {fuzzing_pages.fuzz_form(client, forms, seed) for seed in range(100)} >= {200, 422}
