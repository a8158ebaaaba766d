import pytest

from puzzlehall import strings
from puzzlehall.strings.making import from_text
from tests.strings.support import table

STRAY = table(("START", 1, "ha", "mid"), ("start", 2, "ho", "mid"), ("mid", 1, "!", "end"))
WARNING = (
    "Row 3: the state “start” cannot be reached, so its rows are never used. "
    "Is it the same as “START” in row 2? Names must match exactly."
)


def test_the_library_warns_and_still_loads_the_table(tmp_path):
    (tmp_path / "table.tsv").write_text(STRAY)
    with pytest.warns(strings.TableWarning) as caught:
        machine = strings.from_table(tmp_path / "table.tsv")
    assert [(str(each.message), each.filename) for each in caught] == [(WARNING, __file__)]
    assert (list(machine), machine.warnings) == (["ha!"], (WARNING,))


@pytest.mark.parametrize(
    ("links", "row", "cause"),
    [
        ("go>mdi mid>last last>end", 3, "same as “mdi” in row 2"),
        ("café>end cafe\u0301>end", 3, "same as “café” in row 2"),
        ("s1>s2 s2>end s3>end", 4, "may be missing. The start is “s1”"),
        ("a>end b>c c>b c>end", 3, "may be missing"),
        ("go>mid go>Mid. mid>end", 3, "it is an end. Is it meant to be “mid”"),
    ],
)
def test_a_slip_gets_one_warning_with_its_row_and_likely_cause(links, row, cause):
    rows = [link.replace(">", " 1 x ").split() for link in links.split()]
    [warning] = from_text(table(*rows)).warnings
    assert warning.startswith(f"Row {row}:")
    assert cause in warning


def test_sound_tables_get_no_warning():
    both_cases = table(("a", 1, "x", "A"), ("A", 1, "y", "a"), ("A", 1, "", "end"))
    assert not from_text(both_cases, alphabet="x").warnings
    assert not from_text(strings.squigby().export("tsv")).warnings


def test_warnings_are_few():
    assert len(from_text(table(*((n, 1, "x", "end") for n in range(1000)))).warnings) == 5
