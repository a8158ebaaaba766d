import json
import shutil

import pytest

from puzzlehall.blanks.catalog import Catalog
from puzzlehall.blanks.course.lessons import exercises_in
from tests.processes import complaint, puzzlehall

PACK = """Track: Python
category: Week 1

# The longest word.
max(["fig", "plum"], key=len)

open("notes.txt")

# It fails.
1 / len([])

[1] + [2]

track: cobol
"""


@pytest.fixture
def built(home, built_home):
    home.mkdir()
    return Catalog(shutil.copy(built_home / "catalog.sqlite3", home / "catalog.sqlite3"))


def test_judge_answers_each_line_and_names_those_that_it_cannot_read():
    asked = [
        {"code": "max([3, 1, 2])", "answers": {"max": each}} for each in ("len", "min", "eval")
    ]
    lines = "\n".join(map(json.dumps, asked))
    done = puzzlehall("blanks", "judge", "--track", "python", "-", typed=lines)
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == [
        "right",
        "wrong",
        "refused",
    ]
    assert done.returncode == 0
    assert "Line 4" in complaint(
        puzzlehall("blanks", "judge", "--track", "python", "-", typed=lines + "\n[]")
    )


def test_a_pack_adds_its_sound_exercises_and_reports_the_others(built, tmp_path):
    file = tmp_path / "my pack.txt"
    file.write_bytes(PACK.replace("\n", "\r\n").encode("utf-16"))
    done = puzzlehall("blanks", "pack", file, "--json")
    report = json.loads(done.stdout)
    causes = {7: "open is not among", 10: "ZeroDivisionError", 12: "Nothing can be", 14: "track is"}
    assert (done.returncode, report["added"]) == (1, 1)
    assert [
        each["line"] for each in report["faults"] if causes[each["line"]] in each["cause"]
    ] == list(causes)
    [example] = map(built.example, built.ids("python", "Week 1"))
    assert (example.caption, set(example.blanks)) == ("The longest word.", {"max", "len"})

    file.write_text("track: python\ncategory: Week 2\nsum([4, 5])")
    assert puzzlehall("blanks", "pack", file).returncode == 0
    counts = json.loads(puzzlehall("blanks", "catalog", "--json").stdout)["python"]
    assert (counts.get("Week 1"), counts["Week 2"]) == (None, 1)


def test_an_empty_pack(home):
    assert "no exercise" in complaint(puzzlehall("blanks", "pack", "-"))


def test_list_has_the_course_and_the_whole_catalog(built):
    done = puzzlehall("blanks", "list", "--track", "python", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    course = [exercise.whole for _lesson, exercise in exercises_in("python")]
    assert [each["code"] for each in lines] == course + [e.code for e in built.playable("python")]
    assert all(each["result"] and isinstance(each["answers"], list) for each in lines)
    assert any("numpy" in each["code"] for each in lines)


@pytest.mark.parametrize("track", ["python", "wolfram"])
def test_course_gives_every_exercise_in_order_without_a_catalog(home, track):
    done = puzzlehall("blanks", "course", "--track", track, "--json")
    lessons = json.loads(done.stdout)["lessons"]
    exercises = [each for lesson in lessons for each in lesson["exercises"]]
    assert [each["caption"] for each in exercises] == [e.caption for _, e in exercises_in(track)]
    assert all(each["result"] and "«" not in each["code"] for each in exercises)
    assert all(each["answers"] for each in exercises if each["kind"] == "blank")
    titles = puzzlehall("blanks", "course", "--track", track).stdout.splitlines()
    assert len(titles) == len(lessons)
    assert not (home / "catalog.sqlite3").exists()
