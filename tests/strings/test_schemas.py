from math import inf

import pytest

from puzzlehall import strings
from puzzlehall.strings import StringsError, from_schema


def test_a_pattern_may_match_anywhere_within_the_lengths():
    machine = from_schema({"type": "string", "pattern": "^a", "minLength": 2, "maxLength": 3.0})
    assert machine.count_by_length() == {2: 95, 3: 95**2}
    assert "a!" in machine


def test_a_schema_without_a_pattern_takes_any_text():
    assert from_schema({"maxLength": 1, "minLength": None}).count() == 96
    assert from_schema({"type": ["string", "null"]}).count() == inf


def test_listed_values_must_pass_the_other_keywords():
    schema = {"enum": ["één", "twee", "x", None, 3], "pattern": "^..", "maxLength": 3}
    assert list(from_schema(schema)) == ["één"]
    assert list(from_schema({"const": ""})) == [""]


def test_a_format_alone_gets_a_warning():
    with pytest.warns(strings.PatternWarning, match="“email” is ignored"):
        from_schema({"format": "email"})
    assert from_schema({}).warnings == ()


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ("^a", "JSON object"),
        ({"type": "integer"}, "“integer”, not “string”"),
        ({"properties": {}}, "“object”, not “string”"),
        ({"pattern": 3}, "“pattern” must be a string"),
        ({"minLength": "2"}, "“minLength” must be a whole number"),
        ({"maxLength": -1}, "“maxLength” must be a whole number"),
        ({"maxLength": False}, "“maxLength” must be a whole number"),
        ({"maxLength": inf}, "“maxLength” must be a whole number"),
        ({"minLength": 10**9}, "at most 100,000"),
        ({"minLength": 3, "maxLength": 2}, "minimum length is more than its maximum"),
        ({"pattern": "^a$", "minLength": 2}, "matches nothing"),
        ({"not": {"pattern": "a"}}, "“not” is not supported"),
        ({"$ref": "#/a"}, "“\\$ref” is not supported"),
        ({"enum": "a"}, "must be a list"),
        ({"enum": [1]}, "matches nothing"),
    ],
)
def test_a_bad_schema_is_refused_with_the_cause(schema, cause):
    with pytest.raises(StringsError, match=cause):
        from_schema(schema)
