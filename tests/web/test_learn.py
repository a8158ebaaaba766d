from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzlehall.blanks.course.game import GAME
from puzzlehall.blanks.course.lessons import course, exercises_in
from puzzlehall.blanks.course.progress import units_of
from puzzlehall.games.learn import learners
from puzzlehall.hall import players
from puzzlehall.hall.models import Play
from tests.hall.subjects import right_answer_to
from tests.web import school

PYTHON = course("python")


def play_at(url):
    return Play.objects.get(token=url.split("/")[-2])


def exercise_at(url):
    return GAME.read_settings(play_at(url).settings).exercise


def send(client, url, *answers, kind="answer"):
    fields = {"number": play_at(url).move_count, "kind": kind, "answer": answers}
    return client.post(url, fields, follow=True)


def solve(client, url):
    return send(client, url, *right_answer_to(play_at(url)))


def go_on(client, track="python", **fields):
    """Presses "Keep going", and then "Your turn" if that leads to notes."""
    url = client.post(f"/learn/{track}/next/", fields).url
    if "/play/" not in url and (lesson := client.get(url).context).get("is_unfinished"):
        return go_on(client, track, lesson=lesson["lesson"].slug, step="read")
    return url


def begin(client, track, wanted):
    """Starts the first exercise of a course for which `wanted` is true."""
    lesson, exercise = next(each for each in exercises_in(track) if wanted(each[1]))
    play = learners.start_or_resume(client.player, track, lesson, exercise, "lesson")
    return f"/learn/play/{play.token}/"


@pytest.mark.parametrize("track", ["python", "wolfram"])
def test_a_newcomer_goes_through_a_lesson_to_its_stars_with_no_catalog(client, home, track):
    first, second = course(track)[:2]
    assert f"/learn/{track}/next/" in client.get("/").text
    assert client.post(f"/learn/{track}/next/").url == f"/learn/{track}/{first.slug}/"
    for exercise in first.exercises:
        url = go_on(client, track, lesson=first.slug)
        assert (exercise_at(url), go_on(client, track)) == (exercise, url)
        assert "Right!" in solve(client, url).text
    page = client.get(go_on(client, track, lesson=first.slug))
    assert ("3 of 3 stars" in page.text, page.context["following"]["lesson"]) == (True, second)
    assert "Go on with lesson 2" in client.get(f"/learn/{track}/").text
    assert exercise_at(go_on(client, track)) == second.exercises[0]


def test_each_part_shows_its_notes_before_its_exercises(owner):
    for _exercise in PYTHON[0].parts[0].exercises:
        solve(owner, go_on(owner))
    assert owner.post("/learn/python/next/", follow=True).context["part"] == 2


def test_a_missed_exercise_comes_back_among_the_others_and_can_earn_its_star(owner):
    with time_machine.travel(timezone.now() - timedelta(minutes=5)):
        send(owner, missed := go_on(owner), kind="reveal")
        for _each in range(2):
            solve(owner, go_on(owner))
    review = go_on(owner)
    assert (exercise_at(review), review != missed) == (exercise_at(missed), True)
    solve(owner, review)
    assert learners.progress_of(owner.player, "python").standing(PYTHON[0])[:2] == (3, 3)
    assert exercise_at(go_on(owner)) == PYTHON[0].exercises[3]


def test_redoing_what_was_missed_comes_to_an_end(owner):
    slug, stars = PYTHON[0].slug, lambda: owner.get(url).context["row"]["standing"].stars
    for number in range(len(PYTHON[0].exercises)):
        url = go_on(owner, lesson=slug, step="read")
        send(owner, url, kind="reveal") if number < 2 else solve(owner, url)
    assert stars() == 2
    send(owner, go_on(owner, lesson=slug, step="redo"), kind="reveal")
    solve(owner, go_on(owner, lesson=slug, step="again"))
    assert (go_on(owner, lesson=slug, step="again"), stars()) == (f"/learn/python/{slug}/", 3)


@pytest.mark.parametrize(("answers", "unit"), [("xx", 0), ("+x++xx", 3), ("+" * 7, 7)])
@pytest.mark.parametrize("track", ["python", "wolfram"])
def test_the_placement_check_skips_what_is_known(owner, track, answers, unit):
    url = owner.post(f"/learn/{track}/placement/").url
    for answer in answers:
        page = owner.get(url)
        assert ("data-bank" in page.text, "Hint" in page.text) == (False, False)
        solve(owner, url) if answer == "+" else send(owner, url, kind="reveal")
        url = owner.post(f"/learn/{track}/placement/", {"answered": ""}).url
    start = units_of(course(track))[unit][0]
    assert (url, owner.get(url).context["course"]["current"]["lesson"]) == (
        f"/learn/{track}/",
        start,
    )
    assert exercise_at(go_on(owner, track)) == start.exercises[0]


def test_a_wrong_name_shows_what_it_gave_and_a_slip_costs_nothing(owner):
    url = begin(owner, "wolfram", lambda each: each.answers == ["Total"])
    assert "Did you mean Total?" in send(owner, url, "totl").text
    assert "not among the pure" in send(owner, url, "Run").text
    assert "one name or sign" in send(owner, url, "Run[x]").text
    assert play_at(url).move_count == 0
    page = send(owner, url, "Length").context
    assert page["gave"] != page["wanted"]
    assert "already tried" in send(owner, url, "Length").text
    assert 'value="To"' in send(owner, url, "To", kind="hint").text


def test_a_wrong_picture_is_drawn_but_not_stored(owner):
    url = begin(
        owner, "wolfram", lambda each: each.code.startswith("«BarChart»") and len(each.answers) == 1
    )
    page = send(owner, url, "PieChart").context
    assert page["wanted"]["picture"] != page["gave"]["picture"] != ""
    assert "<svg" not in str(play_at(url).moves)


def test_written_code_must_pass_the_hidden_cases(owner):
    url = begin(
        owner, "python", lambda each: each.kind == "write" and each.before and not each.after
    )
    exercise, page = exercise_at(url), owner.get(url)
    assert exercise.before[1] not in page.text
    assert send(owner, url, "print(6 * 7)", kind="run").context["gave"]["text"] == "42"
    assert play_at(url).move_count == 0
    assert "Nothing was printed" in send(owner, url, "6 * 7").text
    assert "is set for you" in send(owner, url, f"{exercise.before[0]}\n{exercise.whole}").text
    page = send(owner, url, f"print({page.context['wanted']['text']!r})")
    assert ("works for the first case" in page.text, play_at(url).status) == (True, "open")
    page = send(owner, url, "print(“<b>” +")
    assert ("SyntaxError" in page.text, "<b>" in page.text) == (True, False)
    assert "another way" in send(owner, url, f"# Mine.\r\n{exercise.whole}").text


@pytest.mark.parametrize("kind", ["blank", "predict", "order", "write"])
@pytest.mark.parametrize("answers", [[], [""], ["0", "0", "0"], ["-1"], ["9" * 5000], ["\0"]])
def test_a_malformed_answer_wins_nothing(owner, kind, answers):
    url = begin(owner, "python", lambda each: each.kind == kind)
    assert send(owner, url, *answers).status_code in (200, 422)
    assert play_at(url).status == "open"


def test_try_it_runs_only_what_is_posted(client):
    assert "result" not in client.get("/learn/try/", {"code": "6 * 7"}).context
    assert client.post("/learn/try/", {"code": "6 * 7"}).context["result"]["text"] == "42"
    assert "5,000" in client.post("/learn/try/", {"code": "#" * 6000}).text


def test_a_guests_progress_follows_them_into_an_account(client_of, owner):
    guest = client_of(players.new_guest())
    solve(guest, go_on(guest))
    players.adopt(owner.player, guest.player)
    assert exercise_at(go_on(owner)) == PYTHON[0].exercises[1]
    assert owner.get("/accounts/download/").json()["plays"][0]["view"]["solution"]
    assert "lessons finished" in owner.get("/profile/").text


def test_a_lesson_is_set_as_a_test_and_kept_from_the_course_meanwhile(client_of, outsider):
    teacher, opened = client_of(school.teacher("teacher")), go_on(outsider)
    klass, [ada] = school.class_of(teacher.player, "Ada")
    test, pupil = school.assign(teacher, klass, "learn", is_test="on"), client_of(ada)
    assert test.tasks.count() == len(PYTHON[0].exercises)
    assert outsider.get(opened).status_code == 403
    assert exercise_at(go_on(pupil)) == PYTHON[1].exercises[0]
    for place, exercise in enumerate(PYTHON[0].exercises):
        url, play = school.begin(pupil, test, place)
        assert "Hint" not in pupil.get(url).text
        page = solve(pupil, url) if place else send(pupil, url, kind="reveal")
        assert ("solution" in page.context, exercise_at(url)) == (False, exercise)
    results = f"/classes/assignment/{test.token}/"
    assert "Puzzle 1" in teacher.get(results).text
    assert teacher.get(f"{results}moves.csv").text.count(",right") == test.tasks.count() - 1
    assert teacher.get(f"/classes/record/{play.token}/").context["solution"]
    school.act(teacher, test, "release")
    assert learners.progress_of(ada, "python").standing(PYTHON[0]).is_complete


def test_a_prediction_has_its_hint(owner):
    url = begin(owner, "wolfram", lambda each: each.kind == "predict" and each.hint)
    assert send(owner, url, kind="hint").context["view"].hint == exercise_at(url).hint


def test_a_far_longer_wrong_result_is_cut_with_a_sign(owner):
    url = begin(owner, "python", lambda each: each.kind == "write")
    gave = send(owner, url, "print(list(range(400)))").context["gave"]["text"]
    assert (gave[-1], len(gave) < 600) == ("…", True)
