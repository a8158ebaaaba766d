import csv
import io
from datetime import timedelta

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from puzzlehall.hall.models import Attempt, Play, Task
from puzzlehall.hall.school import enrolment, gradebook, marks
from puzzlehall.hall.school.grades import Status
from puzzlehall.hall.school.rosters import ListedPupil
from tests.web.school import act, assign, begin, factorise, guess

RIGHT, ONE_SLIP = (2, 3, 11, 2, 2, 5), (5, 2, 3, 11, 2, 2, 5)  # The numbers are 66 and 20.


def hours_on(hours):
    return f"{timezone.localtime() + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


def grades_in(teacher, klass):
    rows = gradebook.of_class(klass, teacher.player).rows
    return {row.name: [(each.status, each.percent) for each in row.grades] for row in rows}


def override(teacher, work, pupil, **asked):
    return teacher.post(f"/gradebook/mark/{work.token}/{pupil.player.pk}/", asked)


@pytest.mark.parametrize(("share", "percent"), [(3 / 8, 38), (5 / 8, 63), (0.285, 29), (1 / 3, 33)])
def test_halves_round_up(share, percent):
    assert marks.percent_of(share) == percent


def test_a_mark_is_stored_as_it_is_earned(teacher, klass, ada):
    work = assign(teacher, klass, "calm", "equation")
    factorise(ada, work, ONE_SLIP[:4])
    assert Attempt.objects.get().marks == [[0.25, False], [0, False]]
    factorise(ada, work, ONE_SLIP[4:])
    assert Attempt.objects.get().marks == [[0.75, True], [0, False]]


def test_work_is_missing_once_due_and_late_if_done_after(teacher, klass, ada, emmy, clock):
    work = assign(teacher, klass, "calm", due_at=hours_on(2))
    factorise(ada, work, ONE_SLIP)
    assert list(grades_in(teacher, klass).values()) == [[("done", 75)], [("to-do", None)]]
    clock(hours=3)
    enrolment.enrol(klass, ["Newcomer"])
    _ada, missing, newcomer = grades_in(teacher, klass).values()
    assert (missing, newcomer) == ([("missing", 0)], [("not-set", None)])
    factorise(emmy, work, RIGHT)
    rows = gradebook.of_class(klass, teacher.player).rows
    assert [(row.average, row.late) for row in rows] == [(75, 0), (100, 1), (None, 0)]
    assert "100%<small>late</small>" in teacher.get(f"/gradebook/class/{klass.token}/").text


def test_begun_work_counts_only_once_its_time_is_over(teacher, klass, ada, clock):
    factorise(ada, assign(teacher, klass, "calm", minutes=5), RIGHT[:3])
    assert grades_in(teacher, klass)["Ada Byron"] == [(Status.BEGUN, None)]
    clock(minutes=6)
    assert grades_in(teacher, klass)["Ada Byron"] == [(Status.UNFINISHED, 50)]


def test_an_override_replaces_a_mark_until_it_is_removed(teacher, klass, ada, emmy):
    work = assign(teacher, klass, "calm")
    factorise(ada, work, ONE_SLIP)
    act(teacher, work, "close")
    override(teacher, work, ada, percent=90, note="A slip of the <finger>")
    override(teacher, work, emmy, is_excused="on", note="Ill")
    assert list(grades_in(teacher, klass).values()) == [[("done", 90)], [("excused", None)]]
    own = ada.get("/gradebook/").text
    assert ("90%" in own, "of the &lt;finger&gt;" in own, "Emmy" in own) == (True, True, False)
    assert "Give a mark" in override(teacher, work, ada, note="No mark").text
    assert override(teacher, work, ada, percent=101).status_code == 422
    override(teacher, work, ada, remove="")
    assert grades_in(teacher, klass)["Ada Byron"] == [("done", 75)]


def test_a_note_with_tabs_still_fits_its_column(teacher, klass, ada):
    work = assign(teacher, klass, "calm")
    override(teacher, work, ada, percent=90, note="a\t" * 149 + "bc")
    assert work.overrides.get().note == "a " * 149 + "bc"


@pytest.mark.parametrize(("counts_best", "percent"), [("True", 75), ("False", 0)])
def test_the_teacher_chooses_which_go_counts(teacher, klass, ada, counts_best, percent):
    work = assign(teacher, klass, "calm", counts_best=counts_best)
    factorise(ada, work, ONE_SLIP)
    Play.objects.update(status=Play.Status.LOST)
    warned = "replaces this one" in ada.get(f"/classes/work/{work.token}/").text
    begin(ada, work)
    assert (marks.percent_earned(Attempt.objects.get()), warned) == (percent, not percent)
    other = {"title": "Monday", "counts_best": percent == 0, "initial-counts_best": counts_best}
    teacher.post(f"/classes/assignment/{work.token}/edit/", other)
    assert marks.percent_earned(Attempt.objects.get()) == 75 - percent


def test_mastery_adds_up_a_topic_across_pieces(teacher, klass, ada):
    factorise(ada, assign(teacher, klass, "calm"), ONE_SLIP)
    second = assign(teacher, klass, "calm", "algeble", "equation")
    factorise(ada, second, RIGHT)
    url, play = begin(ada, second, 1)
    guess(ada, url, play.puzzle["targets"][0])
    page = teacher.get(f"/gradebook/class/{klass.token}/topics/")
    assert page.context["columns"] == [("Algeble", (0, 1)), ("Prime factors", (88, 2))]


def test_the_dates_choose_the_work(teacher, klass, clock):
    days = []
    for title in ("First", "Second", "Third"):
        assign(teacher, klass, "calm", title=title)
        days.append(timezone.localdate())
        clock(days=1)
    url = f"/gradebook/class/{klass.token}/"
    shown = teacher.get(url, {"first": days[1], "last": days[1]}).context["columns"]
    assert [work.title for work in shown] == ["Second"]
    assert "before the first day" in teacher.get(url, {"first": days[1], "last": days[0]}).text
    assert teacher.get(url, {"first": "0001-01-01", "last": "9999-12-31"}).status_code == 200


def test_the_downloads_carry_ids_and_addresses_as_text(teacher, klass, client_of):
    [pupil] = enrolment.enrol(klass, [ListedPupil("=Zed()", "00417", "Zed@example.org")])
    factorise(client_of(pupil.player), assign(teacher, klass, "calm"), ONE_SLIP)
    url = f"/gradebook/class/{klass.token}/gradebook"
    heading, *rows = csv.reader(io.StringIO(teacher.get(f"{url}.csv").content.decode("utf-8-sig")))
    assert heading[:3] + heading[-1:] == ["Name", "ID", "Email", f"Monday ({timezone.localdate()})"]
    assert ["'=Zed()", "00417", "zed@example.org", "75", "0", "0", "75"] in rows
    book = openpyxl.load_workbook(io.BytesIO(teacher.get(f"{url}.xlsx").content))
    assert ("=Zed()", "00417", "zed@example.org", 75, 0, 0, 75) in book["Marks"].values
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


@pytest.mark.parametrize("page", ["", "topics/", "reports/", "gradebook.xlsx"])
def test_the_queries_do_not_grow_with_the_term(teacher, klass, ada, client_of, page):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert teacher.get(f"/gradebook/class/{klass.token}/{page}").status_code == 200
        return len(queries)

    factorise(ada, assign(teacher, klass, "calm"), RIGHT[:1])
    few = count()
    pupils = [client_of(each.player) for each in enrolment.enrol(klass, ["Cy", "Di", "Ed"])]
    for pupil in pupils:
        work = assign(teacher, klass, "calm", "equation")
        factorise(pupil, work, RIGHT[:3])
        override(teacher, work, ada, percent=1)
    assert count() == few


def test_marks_and_topics_that_were_never_stored_are_worked_out_once(teacher, klass, ada):
    factorise(ada, assign(teacher, klass, "calm", "equation"), ONE_SLIP)
    stored = list(Attempt.objects.values()), list(Task.objects.values())
    Attempt.objects.update(marks=None, marked_at=None)
    Task.objects.update(topic=None)
    teacher.get(f"/gradebook/class/{klass.token}/")
    assert (list(Attempt.objects.values()), list(Task.objects.values())) == stored
