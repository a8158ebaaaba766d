from fractions import Fraction
from itertools import islice
from math import inf

import pytest

from puzzlehall import strings
from puzzlehall.strings import StringsError
from puzzlehall.strings.making import from_text
from tests.strings.support import table

CLEAN = {"ab": Fraction(3, 4), "é b": Fraction(1, 4)}


@pytest.mark.parametrize(
    "text",
    [
        "from\tweight\toutput\tto\n0\t3\ta\t1\n0\t1\té \t1\n1\t1\tb\t2\n",
        'To,Output,FROM,Weight,Note\r\n1,a,0,1.5,x\r\n1,"é ",0,.5\r\n2,b,1,1e3\r\n',
        "My table;;;\n;;;\nFrom;Weight;Output;To\ns;0,75;a;m\n;;;\ns;0,25;é ;m\n\nm;1;b;end",
        "sep=,\nfrom, weight, output, to\n0, 75%, a, 1\n0, 25 %, é , 1\n# next\n1, 100%, b, 2\n",
        "from;weight;output;to\n0;1.500;a;1\n0;500;é ;1\n1;0,5;b;2",
        table((0, "1,500", "a", 1), (0, 500, "é ", 1), (1, 0.5, "b", 2)),
        table((0, "1.500", "a", 1), (0, 0.5, "é ", 1), (1, 1, "b", 2)),
        'from,weight,output,to\n0,"3,000.0",a,1\n0,1000,é ,1\n1,1/3,b,2\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_tables_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "table.csv").write_bytes(text.encode(encoding))
    if encoding == "cp1252":
        pytest.importorskip("chardet")
    assert dict(strings.from_table(tmp_path / "table.csv").most_likely(9)) == CLEAN


def test_a_bare_quotation_mark_in_tsv_is_an_output():
    assert list(from_text(table((0, 1, '"', 1), (1, 1, "a", 2), (2, 1, '"', 3)))) == ['"a"']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Row 1: a table needs a header"),
        ("title\nfrom,weight,to\n0,1,1", "Row 2: the column “output” is missing"),
        (table(), "Row 2: the table has no rows"),
        *(
            (table((0, 1, "a", 1), (0, bad, "b", 1)), "Row 3: the weight")
            for bad in (0, -1, "nan", "1e9999")
        ),
        (table((0, "1,000", "a", 1)), "Row 2: “1,000” could have"),
        (table((0, "50%", "a", 1), (0, 0.5, "b", 1)), "Row 3: its state mixes"),
        (table((0, 1, "a")), "Row 2: its “to” is empty"),
        ("from,weight,output,to\n0,0,5,a,1", "Row 2: it has more cells"),
        ('from,weight,output,to\n0,1,a,1\n1,1,"b,2', "Row 3: its quoting"),
        (
            table((0, 1, "a", 9), (0, 1, "b", 1), (1, 1, "c", 1)),
            "Row 4: the state “1” cannot reach",
        ),
    ],
)
def test_a_bad_table_names_its_row(text, message):
    with pytest.raises(StringsError, match=message):
        from_text(text)


def test_a_missing_file_is_the_librarys_own_error(tmp_path):
    with pytest.raises(StringsError, match="No such file"):
        strings.from_table(tmp_path / "none.tsv")


def test_cycles_and_several_paths_are_summed_exactly():
    # Each round, half of the walks give an a, a quarter stop, and a quarter come round empty.
    machine = from_text(table((0, 2, "a", 0), (0, 1, "", 1), (0, 1, "", "end"), (1, 1, "", 0)))
    wanted = [("a" * n, Fraction(1, 3) * Fraction(2, 3) ** n) for n in range(4)]
    assert machine.most_likely(4) == wanted
    assert (machine.count(), list(islice(machine, 2))) == (inf, ["", "a"])
    assert machine.entropy() == pytest.approx(2.754887502)
    with pytest.raises(StringsError, match="maximum length"):
        machine.least_likely()


def test_the_likeliest_string_need_not_have_the_likeliest_path():
    rows = (0, 4, "x", 9), (0, 3, "ab", 9), (0, 3, "a", 1), (1, 1, "b", 9)
    assert from_text(table(*rows)).most_likely() == [("ab", Fraction(3, 5))]


def test_an_alphabet_and_a_length_narrow_a_table():
    text = table((0, 1, "a", 0), (0, 1, "bb", 1), (0, 1, "c", 1))
    machine = from_text(text, alphabet="ab", max_length=3)
    assert machine.most_likely(9) == [("bb", Fraction(1, 2)), ("abb", Fraction(1, 2))]
    with pytest.raises(StringsError, match="matches nothing"):
        from_text(text, alphabet="a")


def test_slots_in_each_of_their_forms():
    machine = from_text(
        'a = ["x", "y"]\nb = "-?"\n[c]\n"" = 0.1\npattern = 0.3\n[d]\npattern = "[01]"'
    )
    assert machine.count() == 16
    assert machine.probability("x-pattern0") == Fraction(3, 32)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no slot"),
        ("[a]\nx = 1\nx = 2\n", "line 3"),
        ("[a]\nx = 0", "Slot “a”: The weight of “x”"),
        ("[a]\nx = inf", "not a positive number"),
        ("[a]\nx = true", "not a positive number"),
        ("[a]\nx.y = 1", "quotation marks"),
        ("[a]", "Slot “a”: It needs"),
        ('a = "("', "Slot “a”: Bad pattern at position 0"),
    ],
)
def test_bad_slots_name_the_cause(text, message):
    with pytest.raises(StringsError, match=message):
        strings.from_slots(text)


def test_machines_combine():
    digit = strings.from_regex(r"(?!5)[4-6]")
    machine = strings.sequence(strings.choice({"#": 3, digit: 1}), strings.repeat(digit, 1, 2), "!")
    assert machine.count() == 18
    assert machine.probability("#46!") == Fraction(3, 4) * Fraction(1, 2) * Fraction(1, 4)
    assert strings.repeat("ab").most_likely(3) == strings.from_regex("(ab)*").most_likely(3)


def test_the_spellings():
    machine = strings.squigby()
    assert machine.count() > 3_400_000_000
    assert machine.most_likely()[0][0] == "Squigby!"
    assert all(text.endswith("!") for text in machine.sample(100, seed=1))
