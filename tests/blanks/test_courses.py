"""What the two courses hold. Every exercise is run, and those in Python on CPython too."""

from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from puzzlehall.blanks.course import dealing, running
from puzzlehall.blanks.course.lessons import Example, Exercise, Lesson, Part, course, exercises_in
from puzzlehall.blanks.course.progress import Progress, units_of
from puzzlehall.blanks.course.terms import is_operator
from puzzlehall.blanks.examples import MASK, mentions
from puzzlehall.blanks.tracks import TRACKS
from scripts import course_faults
from scripts.check_course import differences_from_cpython, faults_in

EVERYDAY = Path(__file__).with_name("everyday.txt").read_text().split()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("track", "lesson"),
    [
        pytest.param(track, each, id=f"{track}-{each.slug}")
        for track in TRACKS
        for each in course(track)
    ],
)
def test_a_lesson_runs_and_uses_nothing_untaught(track, lesson):
    assert faults_in(track, lesson) == []


@pytest.mark.parametrize("track", TRACKS)
def test_a_course_is_whole(track):
    lessons, exercises = course(track), [each for _lesson, each in exercises_in(track)]
    assert len({lesson.slug for lesson in lessons} - {"next", "placement"}) == len(lessons) >= 24
    assert len({each.id for each in exercises}) == len(exercises) >= 500
    assert len({each.caption for each in exercises}) == len(exercises)
    assert all(each.why for each in exercises)
    assert {each.kind for each in exercises} >= {"blank", "predict", "order"}


def test_the_everyday_symbols_are_asked_for_twice():
    asked = Counter(name for _lesson, each in exercises_in("wolfram") for name in each.answers)
    assert sum(asked[name] >= 2 for name in EVERYDAY) >= 0.95 * len(EVERYDAY) > 150


@pytest.mark.parametrize("track", TRACKS)
def test_every_blank_has_a_bank_to_choose_from_and_a_hint_that_keeps_its_name(track):
    for lesson, exercise in exercises_in(track):
        helps = dealing.settings_for(track, lesson, exercise).helps
        for answer, each in zip(exercise.answers, helps, strict=True):
            assert each.rivals and answer not in each.rivals, exercise.code  # noqa: PT018
            assert not mentions(each.summary, f"`{answer}`"), exercise.code
            assert not each.summary or len(each.summary.replace(MASK, "").split()) > 3


def lesson_of(*exercises, examples=("print(len('a'))",)):
    part = Part("", tuple(map(Example, examples)), exercises)
    return Lesson("trial", "", "", {"print": "", "len": "", '" "': ""}, (part,))


SOUND = Exercise("Count the letters.", "print(«len»('abc'))")


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"code": "print(«len»('abc'.upper()))"}, "upper is untaught"),
        ({"code": "print(«len»('abc') + 1)"}, "+ is untaught"),
        ({"code": "print(«len»(5))"}, "TypeError"),
        ({"caption": "Use `len`."}, "given away"),
        ({"code": "print('a') if 'a' else «len»('a')"}, "no effect"),
        ({"code": "«len»('a')"}, "no result"),
        ({"code": "print(len('abc'))", "kind": "predict", "wrong": ("3", "2")}, "all different"),
    ],
)
def test_the_checks_find_a_faulty_exercise(changes, fault):
    assert list(course_faults.faults_of_lesson("python", lesson_of(SOUND), [])) == []
    faults = course_faults.faults_of_lesson(
        "python", lesson_of(replace(SOUND, **changes), SOUND), []
    )
    assert fault in " ".join(faults)


def test_a_term_is_untaught_until_an_example_has_shown_it():
    faults = course_faults.faults_of_lesson("python", lesson_of(SOUND, examples=["print('a')"]), [])
    assert "len is untaught" in " ".join(faults)


def test_a_difference_from_cpython_is_found():
    assert list(differences_from_cpython(lesson_of(examples=["x = [1]\ndel x[0]\nprint(x)"])))


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("N[Pi]", "3.14159"),
        ("N[Pi, 10]", "3.141592654"),
        ("0.1 + 0.2", "0.3"),
        ("2.5", "2.5"),
        ('{"1.23456789", x}', '{"1.23456789", x}'),
        ('Quantity[2, "Hours"]', 'Quantity[2, "Hours"]'),
    ],
)
def test_a_wolfram_result_is_shown_as_it_would_be_typed(code, shown):
    assert running.run("wolfram", code).text == shown


def test_pictures_are_told_apart():
    codes = ["Red", "Blue", "BarChart[{1, 2}]", "BarChart[{2, 1}]", "PieChart[{1, 2}]"]
    results = [running.run("wolfram", code) for code in codes]
    assert all(each.picture.startswith("<svg") for each in results)
    assert len({each.digest for each in results}) == len(codes)


@pytest.mark.parametrize("track", TRACKS)
def test_no_placement_question_can_be_guessed_from_a_bank_of_operators(track):
    progress = Progress(course(track), [])
    for unit in range(len(units_of(course(track)))):
        asked = [each.answers[0] for _lesson, each in progress.placement_questions(unit)]
        assert asked
        assert [each for each in asked if is_operator(track, each)] == []
