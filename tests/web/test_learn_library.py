"""The courses in a teacher's library: writing exercises, picking them, and setting lessons."""

import json
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzlehall.blanks.course import running
from puzzlehall.blanks.course.lessons import find_lesson
from puzzlehall.games.learn.plugin import plugin
from puzzlehall.hall import players
from puzzlehall.hall.models import Assignment, Play
from puzzlehall.hall.school import library
from puzzlehall.workers import Busy
from tests.web import school
from tests.web.test_learn import send, solve

WOLFRAM = {"track": "wolfram", "code": "??Total??[{1, 2, 4}]"}


@pytest.fixture
def teacher(client_of):
    return client_of(school.teacher("teacher"))


@pytest.fixture
def piece(teacher):
    return piece_of(teacher)


def piece_of(client, **content):
    return library.store(library.new_piece(client.player, title="Mine", **content))


def write(client, piece, url=None, **fields):
    return client.post(url or f"/learn/work/{piece.token}/write/", school.WRITTEN | fields)


def pick(client, piece, address):
    return client.post(f"/learn/work/{piece.token}/pick/", {"add": address}, follow=True)


def settings_in(work):
    return [plugin.settings_of(task) for task in work.tasks.all()]


def exercises_of(work):
    return [each.exercise for each in settings_in(work)]


def set_for_a_pupil(client_of, piece):
    klass, [ada] = school.class_of(piece.author, "Ada")
    return client_of(ada), library.set_for(piece, {klass: None})[0]


def exported(client, piece):
    return json.loads(client.get(f"/library/work/{piece.token}/export/").getvalue())


def import_file(client, filed):
    file = SimpleUploadedFile("work.json", json.dumps(filed).encode())
    return client.post("/library/import/", {"file": file})


def test_an_exercise_is_checked_then_saved_once_and_solved(client_of, teacher, piece):
    fields = {"caption": "Count <b>letters</b>.", "topic": "Loops", "hint": "It is short."}
    page = write(teacher, piece, **fields)
    assert (page.context["preview"]["wanted"]["text"], piece.tasks.count()) == ("3", 0)
    for _press in range(2):
        editor = teacher.get(write(teacher, piece, save="", **fields).url).text
    task = piece.tasks.get()
    assert (plugin.edit_url(task) in editor, "<b>letters" in editor) == (True, False)
    assert plugin.topic_title(task.topic) == "Python: Loops"
    pupil, work = set_for_a_pupil(client_of, piece)
    url, play = school.begin(pupil, work)
    assert "Read the lesson" not in pupil.get(url).text
    assert "It is short." in send(pupil, url, kind="hint").text
    assert send(pupil, url, "max").context["gave"]["text"] == "t"
    assert "You got there!" in send(pupil, url, "len").text
    assert "Count &lt;b&gt;" in teacher.get(f"/classes/assignment/{work.token}/").text
    assert teacher.get(f"/classes/record/{play.token}/").context["solution"]
    assert pupil.get("/learn/python/").context["course"]["current"]["number"] == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"choices": "max\r\nmin", "hint": "Short.", "why": "It counts.", "topic": "Text"},
        {"kind": "predict", "code": "print(1)\nprint(2)", "wrong_1": "2\r\n1", "wrong_3": "3"},
        {"kind": "order", "code": "n = 1\nn += 1\nprint(n)"},
        {"kind": "write", "code": "f = abs", "after_1": "print(f(-1))", "after_2": "print(f(2))"},
    ],
    ids=["blank", "predict", "order", "write"],
)
def test_each_kind_is_rewritten_in_place_exported_and_played(client_of, teacher, piece, fields):
    write(teacher, piece, save="", **fields)
    pick(teacher, piece, "python/printing")
    before, url = piece.tasks.first().settings, plugin.edit_url(piece.tasks.first())
    typed = teacher.get(url).context["form"].initial | {"caption": "Anew.", "save": ""}
    assert teacher.post(url, typed).url.endswith("#puzzle-1")
    before["exercise"]["caption"] = "Anew."
    assert piece.tasks.first().settings == before
    copy = Assignment.objects.get(
        token=import_file(teacher, exported(teacher, piece)).url.split("/")[-2]
    )
    assert settings_in(copy) == settings_in(piece)
    pupil, work = set_for_a_pupil(client_of, copy)
    assert "Right!" in solve(pupil, school.begin(pupil, work)[0]).text


@pytest.mark.parametrize(
    ("fields", "fault"),
    [({"code": "print(??x??)"}, "NameError"), ({"kind": "x"}, "valid choice"), (WOLFRAM, "leave")],
)
def test_a_fault_stores_nothing_and_loses_nothing(teacher, piece, fields, fault):
    page = write(teacher, piece, save="", why="Kept words.", **fields)
    assert (page.status_code, piece.tasks.count(), "Kept words." in page.text) == (422, 0, True)
    assert fault in page.context["findings"].faults[0]


def test_a_rewrite_of_what_another_tab_changed_is_kept_to_be_added(teacher, piece):
    write(teacher, piece, save="")
    url = plugin.edit_url(piece.tasks.get())
    write(teacher, piece, url, save="", caption="First tab.")
    page = write(teacher, piece, url, save="", caption="Second tab.")
    assert ("another tab" in page.text, "Second tab." in page.text) == (True, True)
    write(teacher, piece, page.context["action"], save="", caption="Second tab.")
    assert [each.caption for each in exercises_of(piece)] == ["First tab.", "Second tab."]


def test_a_busy_engine_loses_nothing_and_hides_no_page(teacher, piece, monkeypatch):
    def be_busy(*_arguments, **_options):
        raise Busy

    write(teacher, piece, save="")
    running.result_of.cache_clear()
    monkeypatch.setattr(running, "run", be_busy)
    page = write(teacher, piece, save="", caption="Kept words.").text
    assert ("busy" in page, "Kept words." in page) == (True, True)
    assert "too busy" in teacher.get(f"/library/work/{piece.token}/").text


def test_wolfram_needs_leave_to_write_or_import_but_not_to_copy(host, teacher, piece):
    write(host, shared := piece_of(host, is_shared=True), save="", **WOLFRAM)
    teacher.post(f"/library/work/{shared.token}/act/", {"action": "copy"})
    copy, filed = Assignment.objects.latest("pk"), exported(host, shared)
    assert (copy.author, exercises_of(copy)) == (teacher.player, exercises_of(shared))
    rewrite = plugin.edit_url(copy.tasks.get())
    assert write(teacher, copy, rewrite, **WOLFRAM).context["findings"].result is None
    assert "s leave" in import_file(teacher, filed).text
    players.set_trusted(teacher.player, True)
    assert import_file(teacher, filed).status_code == 302
    assert write(teacher, piece, save="", **WOLFRAM).status_code == 302
    filed["tasks"][0]["settings"]["exercise"]["code"] = "«Length»[$Path]"
    assert "not among the pure" in import_file(teacher, filed).text


def test_a_file_is_a_courses_only_if_this_hall_has_the_same_exercise(teacher, piece):
    pick(
        teacher, piece, f"wolfram/arithmetic/{find_lesson('wolfram', 'arithmetic').exercises[0].id}"
    )
    filed = exported(teacher, piece)
    claimed = filed["tasks"][0]["settings"]
    claimed |= {"tries": -1, "purpose": "placement", "helps": []}
    assert import_file(teacher, filed).status_code == 302
    assert Assignment.objects.latest("pk").tasks.get().settings == piece.tasks.get().settings
    claimed["exercise"]["code"] = "2 «+» 3"
    assert "s leave" in import_file(teacher, filed).text
    claimed |= {"track": "python", "lesson": "printing"}
    assert "prints nothing" in import_file(teacher, filed).text
    claimed["exercise"]["code"] = "print(2 «+» 3)"
    import_file(teacher, filed)
    assert plugin.settings_of(Assignment.objects.latest("pk").tasks.get()).is_written
    claimed["track"] = "../python"
    assert "does not have" in import_file(teacher, filed).text


def test_exercises_are_searched_and_picked_up_to_the_limit(teacher, piece):
    url = f"/learn/work/{piece.token}/pick/"
    found = teacher.get(url, {"within": "python", "q": "APPEND"}).context["rows"][0][0]
    assert "append" in found.exercise.answers
    assert "No exercise has" in teacher.get(url, {"within": "wolfram", "q": "print("}).text
    for _press in range(2):
        pick(teacher, piece, found.address)
    assert exercises_of(piece) == [found.exercise]
    assert "✓ Added" in teacher.get(url, {"within": found.address}).text
    pick(teacher, piece, f"python/{found.lesson.slug}")
    assert Counter(exercises_of(piece)) == Counter(found.lesson.exercises)
    assert "30 puzzles" in pick(teacher, piece, "python/printing").text
    assert "no such exercise" in pick(teacher, piece, "python").text
    assert piece.tasks.count() == len(found.lesson.exercises)


def test_a_swap_stays_in_its_lesson_and_says_when_it_cannot(teacher, piece):
    def swap(task):
        url = f"/library/work/{piece.token}/puzzles/{task.pk}/"
        return teacher.post(url, {"swap": ""}, follow=True).text

    first, *others = find_lesson("python", "printing").exercises
    pick(teacher, piece, f"python/printing/{first.id}")
    swap(piece.tasks.get())
    [new] = exercises_of(piece)
    assert (new in others, new.kind) == (True, first.kind)
    pick(teacher, piece, "python/printing")
    assert "no other exercise left" in swap(piece.tasks.first())
    write(teacher, piece, save="")
    assert "A teacher wrote" in swap(piece.tasks.last())


def test_a_lesson_is_set_from_its_page_and_read_from_the_work(client_of, teacher, outsider):
    page, lesson = "/learn/python/for/", find_lesson("python", "for")
    assert ["Set this lesson" in it.get(page).text for it in (teacher, outsider)] == [True, False]
    urls = {teacher.post(f"{page}set/").url for _press in range(2)}
    piece = Assignment.objects.get()
    assert (urls, exercises_of(piece)) == ({f"/library/work/{piece.token}/set/"}, lesson.exercises)
    assert plugin.topic_title(piece.tasks.first().topic) == "Python: Loops"
    assert plugin.question_of(piece.tasks.first()) == "Hang a sign down the side of a tall…"
    pupil, work = set_for_a_pupil(client_of, piece)
    url, _play = school.begin(pupil, work)
    assert f"{url}lesson/" in pupil.get(url).text
    assert len(pupil.get(f"{url}lesson/").context["parts"]) == len(lesson.parts)
    assert teacher.post("/learn/ruby/for/set/").status_code == 404


def test_a_test_offers_no_lesson_and_asks_before_giving_up(client_of, teacher):
    pick(teacher, piece := piece_of(teacher, is_test=True), "python/printing")
    pupil, work = set_for_a_pupil(client_of, piece)
    url, _play = school.begin(pupil, work)
    exercise, _tag, dialog = pupil.get(url).text.partition("<dialog")
    assert ['value="reveal"' in each for each in (exercise, dialog)] == [False, True]
    assert ("Read the lesson" in exercise, pupil.get(f"{url}lesson/").status_code) == (False, 404)
    send(pupil, url, kind="reveal")
    assert Play.objects.get().status == "lost"


@pytest.mark.parametrize(
    ("slug", "kinds"),
    [
        ("python-first-homework", {"blank": 6, "predict": 3, "order": 1}),
        ("python-loops-and-lists", {"blank": 5, "predict": 2, "order": 1, "write": 2}),
        ("wolfram-first-lesson", {"blank": 9, "predict": 3}),
    ],
)
def test_a_ready_piece_is_what_its_summary_says(teacher, slug, kinds):
    page = teacher.post(f"/library/ready/{slug}/", follow=True)
    assert Counter(each.kind for each in exercises_of(Assignment.objects.get())) == kinds
    assert page.text.count('class="learn-preview"') == sum(kinds.values())


def test_an_exercise_whose_answer_was_shown_cannot_be_tried_again(client_of, teacher, piece):
    pick(teacher, piece, "python/printing")
    pupil, work = set_for_a_pupil(client_of, piece)
    url = school.begin(pupil, work)[0]
    assert "It will earn no marks" in pupil.get(url).text
    pupil.post(url, {"number": 0, "kind": "reveal"})
    assert "Try another" not in pupil.get(f"/classes/work/{work.token}/").text
    assert (school.begin(pupil, work)[0], Play.objects.count()) == (url, 1)
