import io
import json
import zipfile

import openpyxl
import pytest

from puzzlehall.hall.school.rosters import LARGEST_FILE, read_roster
from puzzlehall.protocol import Refusal
from puzzlehall.sheets import read_sheets
from tests.processes import complaint, puzzlehall

CLASS = ["Ada Byron", "Émilie du Châtelet", "Ada Byron"]
PARTS = [("Ada", "Byron"), ("Émilie", "du Châtelet"), ("Ada", "Byron")]


def lines(head, row):
    body = [row.format(n=n, first=first, last=last) for n, (first, last) in enumerate(PARTS, 1)]
    return "\n".join([*filter(None, [head]), *body, ""])


LISTS = [
    lines("", "{first} {last}"),
    lines("", "  {n}. {first}   {last}\n"),
    lines("", "{last}, {first}"),
    lines("", "{first},{last}"),
    lines("", "{n}\t{first}\t{last}\tF\t7B"),
    lines("Class 7B", "{first} {last}"),
    lines("Name", "{first} {last}"),
    lines("STUDENT NAME;Group", "{last}, {first};7B"),
    lines("Id,Full name,Email", "{n},{first} {last},p{n}@example.org"),
    lines("Student,Name", "100{n},{first} {last}"),
    lines("Surname,Forename,Notes", '{last},{first},"sits\nat the front"'),
    lines("last_name\tfirst_name", "{last}\t{first}"),
    lines("Name;Vorname", "{last};{first}"),
    lines("Nom;Prénom", "{last};{first}"),
    lines("Name,Surname", "{first},{last}"),
    lines("Name,Surname", "{first} {last},{last}"),
    lines('"Last name, First name",Parent name', '"{last}, {first}",Someone Else'),
    lines("Pupil's first name,Pupil's last name,Username", "{first},{last},u{n}"),
    lines("sep=;\nFirst Name;Last Name", "{first};{last}"),
    lines("Students,,\nMaths, autumn term\n,,\n,First,Last", ",{first},{last}\n,,"),
    lines("Name", "{last}, {first}"),
    lines("First name,Second name,Surname", "{first},Mary,{last}"),
    lines("Name,Preferred first name", "{first} {last},Addy"),
    lines("Surname,Other names", "{last},{first}"),
    lines("", "{first} {last},House{n}x").replace("1x", "a").replace("2x", "b").replace("3x", "c"),
    lines("7B", "{n} {first} {last}"),
    lines("Mrs Somerville's class", "{first} {last}"),
    lines("Name of the student", "{first} {last}"),
    *(lines(title, "{first} {last}") for title in ("7B Maths", "Student list", "Names of pupils")),
    lines('"Last, First M.",Grade', '"{last}, {first}",7'),
    lines("Name Last,Name First", "{last},{first}"),
    lines("Name (last),Name (first)", "{last},{first}"),
    lines("Name:,7B Maths\nPupil,Form", "{first} {last},7B"),
    lines("", "{first} {last} <p{n}@example.org>"),
    "Ada Byron, Émilie du Châtelet, Ada Byron",
]


def read(data):
    data = data.encode() if isinstance(data, str) else data
    return read_roster(read_sheets(io.BytesIO(data), LARGEST_FILE))


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("The class")  # after an empty one
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("text", LISTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_way_of_saving_a_list_reads_the_same(text, encoding):
    for ending in ("\n", "\r\n"):
        roster = read(text.replace("\n", ending).encode(encoding))
        assert (roster.pupils, roster.problems) == (CLASS, [])


def test_a_workbook_reads_the_same():
    rows = [(n, last, first) for n, (first, last) in enumerate(PARTS)]
    roster = read(workbook(["Year 7"], [], ["No.", "Last name", "First name"], *rows))
    assert (roster.pupils, roster.problems, len(roster.notes)) == (CLASS, [], 1)


@pytest.mark.parametrize(
    "name", ["=1+1", "Candidate 1", "Tom Jones, Jr.", "李", "O'Neil", "<b>x</b>"]
)
def test_an_odd_name_is_kept_as_it_is(name):
    assert read(f'Name\n"{name}"').pupils == [name]


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        ("Name,Group\nAda,7\n\n,7", 4, "missing"),
        ("Ada\n1234", 2, "not a name"),
        ("Ada\nada@example.org", 2, "not a name"),
        ("Name\nAda\nTotal: 1", 3, "not a name"),
        ("Ada\n2 pupils", 2, "not a name"),
        ("Ada\nClass 7C", 2, "not a name"),
        ("Ada\n7C", 2, "not a name"),
        ("Name\nAda\nMales: 0 Females: 1", 3, "not a name"),
        ("Name,Form\nAda,7B\nLi, Ben,7B", 3, "more cells"),
        ('Name\n"Ben\nAda', 2, "not closed"),
        ("Ada\n" + "b" * 81, 2, "at most 80"),
        ("Ada\nB\x1b[2J", 2, "control"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_read(text, row, cause):
    roster = read(text)
    [problem] = roster.problems
    assert (roster.pupils, problem.row, cause in problem.reason) == (["Ada"], row, True)


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Byron,London\nEmmy,Noether,Erlangen",
        "Ada Byron\tEmmy Noether\nSofia Kovalevskaya\tMary Somerville",
        "Boys,Girls\nAlan Turing,Ada Byron\nDavid Hilbert,Emmy Noether",
        "No,Name,No,Name\n1,Ada,2,Emmy",
    ],
)
def test_columns_that_cannot_be_told_apart_are_not_guessed_at(text):
    roster = read(text)
    assert (roster.pupils, "column" in roster.problems[0].reason) == ([], True)


def test_a_pupil_is_not_taken_for_a_title_or_a_heading():
    assert read("Anna List\nAda\nChild\nEmmy").pupils == ["Anna List", "Ada", "Child", "Emmy"]


@pytest.mark.parametrize(
    ("text", "pupils"),
    [
        ("María\tGarcía López\nJuan\tPérez Ruiz", ["María García López", "Juan Pérez Ruiz"]),
        ("Ada May\tLi\nAl\tOz\nJo Ann\tWu", ["Ada May Li", "Al Oz", "Jo Ann Wu"]),
        ("Ada Byron\nTom Jones, Jr.", ["Ada Byron", "Tom Jones, Jr."]),
        ("1. Ann Page\n2. Jo Page", ["Ann Page", "Jo Page"]),
    ],
)
def test_without_headings_no_part_of_a_name_is_lost(text, pupils):
    assert (read(text).pupils, read(text).problems) == (pupils, [])


def test_a_workbooks_other_sheets_and_bare_formulas_are_spoken_of():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Exported today"])
    sheet = book.create_sheet("7B")
    for name in ("Name", "Ada", "=A2"):
        sheet.append([name])
    book.save(file)
    roster = read(file.getvalue())
    assert (roster.pupils, roster.problems[0].row) == (["Ada"], 3)
    assert roster.notes == ["Only the sheet “7B” is read."]


def test_what_is_past_a_limit_or_damaged_is_refused():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 11_000_000)
    cases = {
        "1,000 pupils": "Ada\n" * 1001,
        "damaged": workbook(["Ada"])[:-99],
        "as xlsx": b"\xd0\xcf\x11\xe0",
        "Unpacked": bomb.getvalue(),
    }
    for cause, data in cases.items():
        with pytest.raises(Refusal, match=cause):
            read(data)


def test_the_command_shows_the_reading_and_stores_nothing(home, tmp_path):
    (tmp_path / "class.xlsx").write_bytes(workbook(["Name"], ["Ada Byron"], [7]))
    found = json.loads(puzzlehall("roster", tmp_path / "class.xlsx", "--json").stdout)
    assert (found["pupils"], found["problems"][0]["row"]) == ([{"name": "Ada Byron"}], 3)
    empty = puzzlehall("roster", "-", "--json", typed="")
    assert (empty.returncode, "no pupil" in empty.stderr) == (1, True)
    assert "missing.csv" in complaint(puzzlehall("roster", "missing.csv"))
    assert not home.exists()
