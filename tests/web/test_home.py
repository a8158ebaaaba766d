"""The home page, for each kind of visitor."""

import re
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from puzzlehall.blanks.course.lessons import course
from puzzlehall.games.blanks import exercises
from puzzlehall.games.learn import learners
from puzzlehall.hall import daily, plays
from puzzlehall.hall.models import Assignment, Play
from puzzlehall.hall.school import classes, enrolment
from tests.divisor.support import calm_moves
from tests.hall.subjects import right_answer_to
from tests.web import school
from tests.web.live.room import Room


def reminders_of(client):
    return [each for _room, each in client.get("/").context["reminders"]]


def play_after(client, reminder):
    url = client.post(reminder.url, reminder.posted).url
    return Play.objects.get(token=url.split("/")[-2])


def finish_calm(play, slips=()):
    for move in (*slips, *calm_moves(play)):
        plays.move(play, play.move_count, move)


def test_a_newcomer_costs_no_query_and_every_link_leads_somewhere(
    client, catalog, django_assert_num_queries
):
    with django_assert_num_queries(0):
        page = client.get("/").text
    assert page.index("Play Algeble") < page.index("Learn Python") < page.index("Today")
    for link in set(re.findall(r'<a [^>]*href="(/[^"#]*)', page)):
        assert client.get(link).status_code == 200, link


def test_the_daily_tiles_show_how_the_day_and_the_streak_stand(owner, outsider, clock):
    def first_tile(client=owner):
        tile = re.search(r'<button class="daily.*?</button>', client.get("/").text, re.S)[0]
        return " ".join(re.sub(r"<[^>]*>", " ", tile).split())

    assert first_tile() == "Algeble New today"
    play = daily.start_or_resume(owner.player, timezone.localdate(), "calm")
    assert first_tile() == "Calm Factorise Under way"
    finish_calm(play)
    assert first_tile() == "Calm Factorise ✓ Played 1 1 day in a row"
    assert first_tile(outsider) == "Algeble New today"
    clock(days=1)
    assert first_tile() == "Calm Factorise Keep it going 1 1 day in a row"
    assert f"/daily/{timezone.localdate()}/calm/" in owner.get("/").text
    clock(days=1)
    assert first_tile() == "Algeble New today"


def test_a_learner_is_led_to_their_lesson_and_their_reviews(owner, clock):
    lesson = course("python")[0]
    missed, solved = (
        learners.start_or_resume(owner.player, "python", lesson, each, "lesson")
        for each in lesson.exercises[:2]
    )
    assert reminders_of(owner) == []  # The open exercises are listed instead.
    plays.move(missed, 0, {"kind": "reveal"})
    plays.move(solved, 0, {"kind": "answer", "answers": right_answer_to(solved)})
    clock(days=2)
    going_on, review = reminders_of(owner)
    assert (going_on.note, review.note) == ("Lesson 1 of 32", "1 review is due")
    assert play_after(owner, review).puzzle_key.startswith("python-review-")


def test_a_missed_symbol_comes_back(owner, catalog, clock):
    missed = exercises.begin(owner.player, *exercises.draw(owner.player, "python", "", "easy"))
    plays.move(missed, 0, {"kind": "reveal"})
    clock(days=2)
    [review] = reminders_of(owner)
    owner.post(review.url, review.posted)
    again = Play.objects.exclude(pk=missed.pk).get()
    assert again.puzzle["hidden"][0]["name"] == missed.puzzle["hidden"][0]["name"]


def test_numbers_come_back_once_in_the_form_that_was_played_last(owner, clock):
    owner.post("/factorise/new/")
    owner.post("/calm/new/", {"level": 2})
    finish_calm(Play.objects.get(game="calm"))
    clock(days=30)
    [review] = reminders_of(owner)
    practice = play_after(owner, review)
    assert (practice.game, bool(practice.settings["numbers"])) == ("calm", True)


def test_a_pupil_sees_just_the_work_that_waits_for_them(client_of):
    teacher = client_of(school.teacher("teacher"))
    klass, [ada, cy] = school.class_of(teacher.player, "Ada", "Cy")
    titles = ("Soon", "Later", "Whenever", "Done", "Closed", "Coming", "For Cy")
    work = {each: school.assign(teacher, klass, "calm", title=each) for each in titles}
    school.assign(teacher, school.class_of(teacher.player, "Di")[0], "calm", title="Elsewhere")
    now, day = timezone.now(), timedelta(days=1)
    for title, fields in {
        "Soon": {"due_at": now + day},
        "Later": {"closes_at": now + 2 * day},
        "Closed": {"closes_at": now},
        "Coming": {"opens_at": now + day},
        "For Cy": {"is_for_all": False},
    }.items():
        Assignment.objects.filter(title=title).update(**fields)
    work["For Cy"].chosen.add(cy.pk)
    school.factorise(client_of(ada), work["Done"], (2, 3, 11, 2, 2, 5))
    room = Room(teacher, **{"offer": "factors", "class": klass.token})
    page = client_of(ada).get("/")
    assert [each.title for each, _grade in page.context["work"]] == ["Soon", "Later", "Whenever"]
    assert "All your work" in page.text
    assert f"/live/join/{room.token}/" in page.text
    assert "2 more to do" in client_of(cy).get("/").text


def test_a_pupils_queries_do_not_grow_with_their_work(client_of):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert "Monday" in pupil.get("/").text
        return len(queries)

    teacher = client_of(school.teacher("teacher"))
    klass, [ada] = school.class_of(teacher.player, "Ada")
    pupil = client_of(ada)
    school.factorise(pupil, school.assign(teacher, klass, "calm"), [2])
    few = count()
    other = classes.create(teacher.player, "Club")
    other.enrolments.create(pupil=ada.pupil)
    enrolment.enrol(other, ["Cy"])
    for each, game in ((klass, "calm"), (other, "junior"), (other, "equation")):
        school.factorise(pupil, school.assign(teacher, each, "calm"), [2])
        daily.start_or_resume(ada, timezone.localdate(), game)
        Room(teacher, **{"offer": "factors", "class": each.token})
    assert count() == few <= 13


def test_a_teacher_sees_their_own_classes(client_of):
    teacher, stranger = map(school.teacher, ("teacher", "stranger"))
    school.class_of(teacher, "Ada", "Cy")
    classes.create(stranger, "9Z")
    page = client_of(teacher).get("/").text
    assert ("7B" in page, "2 pupils" in page, "9Z" in page) == (True, True, False)
