import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from puzzlehall.algeble.shapes import shape_of
from puzzlehall.games.blanks import addresses, exercises
from puzzlehall.hall.models import Assignment, Entry, Play
from puzzlehall.web.rooms import game_room
from tests.algeble.support import entry_for
from tests.web.school import act, assign, begin, factorise, form_of, guess, puzzles_of

pytestmark = pytest.mark.usefixtures("catalog")
GAMES = "algeble", "blanks", "divisor"


def entering(client, url, play):
    play.refresh_from_db()
    entry = entry_for(play.puzzle["targets"][play.move_count])
    before = play.move_count
    client.post(url, {"number": before, "kind": "entry", "text": entry})
    play.refresh_from_db()
    return play.move_count > before


def test_all_get_the_same_puzzles_in_order(teacher, klass, ada, emmy):
    assignment = assign(teacher, klass, *GAMES)
    for place, game in enumerate(GAMES):
        mine, hers = (begin(each, assignment, place)[1] for each in (ada, emmy))
        assert (mine.game, mine.puzzle, mine.settings) == (game, hers.puzzle, hers.settings)
        assert begin(ada, assignment, place)[1] == mine


def test_variants_differ_and_are_alike_in_what_makes_them_hard(teacher, klass, ada, emmy):
    assignment = assign(teacher, klass, *GAMES, is_varied="on", blanks_count=4, algeble_length=10)
    mine, hers = ([begin(each, assignment, n)[1] for n in range(6)] for each in (ada, emmy))
    secrets = [plays[0].puzzle["secret"] for plays in (mine, hers)]
    assert (len(set(secrets)), len(set(map(shape_of, secrets)))) == (2, 1)
    keys = [[play.puzzle_key for play in plays[1:5]] for plays in (mine, hers)]
    assert (keys[0] != keys[1], len(set(keys[0]))) == (True, 4)
    assert {play.settings["level"] for play in mine[1:5]} == {"easy"}
    assert (mine[5].settings, mine[5].seed != hers[5].seed) == (hers[5].settings, True)


def test_a_teachers_own_equations_are_set_in_order(teacher, klass, ada):
    own = {"algeble_count": "", "algeble_pasted": "3+807-45 = 765\n1000-2*25"}
    assignment = assign(teacher, klass, "algeble", **own)
    assert [begin(ada, assignment, n)[1].puzzle["secret"] for n in (0, 1)] == [
        "3+807-45",
        "1000-2*25",
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"algeble_pasted": "3+807-45\n1+2"}, "Line 2"),
        ({"algeble_pasted": "3+807-45", "algeble_count": 2}, "has only 1"),
        ({"algeble_pasted": "3+807-45", "is_varied": "on"}, "two or more of each length"),
        ({"divisor_numbers": "6, 14"}, "“14” does not suit"),
        ({"divisor_numbers": "６，12、14"}, "“14” does not suit"),
        ({"algeble_count": 30}, "from 1 to 30 puzzles"),
        ({"closes_at": "2020-01-01T10:00"}, "has passed"),
        ({"opens_at": "2120-01-02T10:00", "closes_at": "2120-01-01T10:00"}, "after it opens"),
        ({"opens_at": "0001-01-01T00:00"}, "Check the year"),
        ({"part": []}, "from 1 to 30 puzzles"),
    ],
)
def test_a_faulty_assignment_names_its_fault(teacher, klass, fields, cause):
    page = teacher.post(f"/classes/class/{klass.token}/assign/", form_of(*GAMES, **fields))
    assert (page.status_code, cause in page.text, Assignment.objects.count()) == (422, True, 0)


def test_sections_are_added_reordered_and_removed_without_losing_what_was_typed(teacher, klass):
    def sections(**button):
        form = form_of("algeble", "divisor", save="", algeble_rounds=7, **button)
        page = teacher.post(f"/classes/class/{klass.token}/assign/", form)
        assert 'value="7"' in page.text
        return [each.plugin.name for each in page.context["sections"]]

    assert sections(add="blanks") == ["algeble", "divisor", "blanks"]
    assert sections(**{"raise": "divisor_0"}) == ["divisor", "algeble"]
    assert sections(remove="divisor_0") == ["algeble"]


def test_a_teacher_tries_a_draft_that_pupils_cannot_see(teacher, klass, ada):
    assignment = assign(teacher, klass, "algeble", save="try", is_test="on")
    url, play = begin(teacher, assignment)
    assert f"It is {play.puzzle['result']}" in guess(teacher, url, play.puzzle["result"]).text
    assert ada.get(f"/classes/work/{assignment.token}/").status_code == 404
    assert teacher.get(f"/classes/assignment/{assignment.token}/").context["sat"] == 0
    act(teacher, assignment, "publish")
    assert begin(ada, assignment)[1].puzzle == play.puzzle


def test_a_class_s_draft_is_changed_in_the_editor_and_keeps_its_upload(teacher, klass):
    upload = SimpleUploadedFile("own.txt", b"3+807-45")
    draft = assign(teacher, klass, "algeble", "divisor", save="try", algeble_file=upload)
    [tried, run], editor = puzzles_of(draft), f"/library/work/{draft.token}/"
    teacher.post(f"{editor}puzzles/{draft.tasks.last().pk}/", {"swap": ""})
    act(teacher, draft, "publish")
    kept, swapped = puzzles_of(Assignment.objects.get(is_draft=False))
    assert (kept, kept[-1], swapped != run) == (tried, ["3+807-45"], True)


def test_a_draft_whose_closing_time_has_passed_is_not_set(teacher, klass, clock):
    closes = f"{timezone.localtime() + timedelta(hours=1):%Y-%m-%dT%H:%M}"
    draft = assign(teacher, klass, "algeble", save="try", closes_at=closes)
    clock(hours=2)
    assert "closing time has passed" in teacher.get(act(teacher, draft, "publish").url).text
    assert Assignment.objects.get().is_draft


def test_a_puzzle_that_was_never_reached_shows_its_answer_after_release(teacher, klass, ada):
    test = assign(teacher, klass, "algeble", "calm", is_test="on")
    begin(ada, test)
    work = f"/classes/work/{test.token}/"
    assert ada.get(f"{work}1/answer/").status_code == 404
    act(teacher, test, "release")
    assert f"{work}1/answer/" in ada.get(work).text
    assert "66 = 2 × 3 × 11" in ada.get(f"{work}1/answer/").text


def test_finished_work_is_not_called_open(teacher, klass, ada):
    work = assign(teacher, klass, "calm")
    assert ">Open<" in ada.get("/classes/").text
    factorise(ada, work, (2, 3, 11, 2, 2, 5))
    page = ada.get("/classes/").text
    assert (">Open<" in page, "finished" in page, "Look back" in page) == (False, True, True)


def test_a_personal_link_opens_on_a_welcome(client, ada):
    page = client.get(f"/classes/join/{ada.player.pupil.card}/").text
    assert ("Welcome" in page, "Join your class" in page) == (True, False)


def test_work_is_taken_only_between_its_opening_and_closing_times(teacher, klass, ada, clock):
    opens, closes = (timezone.localtime(timezone.now() + timedelta(days=n)) for n in (1, 3))
    times = {"opens_at": f"{opens:%Y-%m-%dT%H:%M}", "closes_at": f"{closes:%Y-%m-%dT%H:%M}"}
    assignment = assign(teacher, klass, "algeble", **times)
    assert begin(ada, assignment)[1] is None
    clock(days=2)
    url, play = begin(ada, assignment)
    assert entering(ada, url, play)
    clock(days=2)
    assert not entering(ada, url, play)
    assert "Time is up" in ada.get(url, follow=True).text
    assert ada.get(f"/classes/record/{play.token}/").context["secret"].value == "???"
    act(teacher, assignment, "release")
    assert (
        ada.get(f"/classes/record/{play.token}/").context["secret"].value == play.puzzle["result"]
    )


@pytest.mark.parametrize(("extra", "minutes"), [(0, 10), (50, 15), ("", None)])
def test_the_limit_runs_from_a_pupils_own_start(teacher, klass, ada, clock, extra, minutes):
    assignment = assign(teacher, klass, "algeble", is_test="on", minutes=10, algeble_count=2)
    clock(hours=1)
    url, play = begin(ada, assignment)
    details = {"real_name": "Ada", "extra_percent": extra}
    teacher.post(f"/classes/class/{klass.token}/pupils/{ada.player.pk}/", details)
    clock(minutes=minutes or 600, seconds=-20)
    assert entering(ada, url, play)
    left = ada.get(f"/classes/work/{assignment.token}/clock/").json()["seconds"]
    assert left is None if minutes is None else 0 < left <= 20
    clock(seconds=20)
    assert entering(ada, url, play) == bool(begin(ada, assignment, 1)[1]) == (minutes is None)


def test_practice_allows_hints_and_another_go_and_a_test_neither(teacher, klass, ada):
    for is_test in ("", "on"):
        assignment = assign(teacher, klass, "algeble", "blanks", is_test=is_test)
        url, play = begin(ada, assignment)
        assert ("Add to the target" in ada.post(url, {"hint": "recipe"}).text) != bool(is_test)
        ada.post(url, {"number": 0, "kind": "surrender"})
        assert (begin(ada, assignment)[1].puzzle == play.puzzle) == bool(is_test)
        url, _play = begin(ada, assignment, 1)
        hinted = ada.post(url, {"number": 0, "kind": "hint"}, follow=True).context["view"]
        assert hinted.hints == (not is_test)
    assert not Entry.objects.exists()


def test_algebles_answer_is_withheld_everywhere_until_it_is_released(teacher, klass, ada):
    assignment = assign(teacher, klass, "algeble", is_test="on", algeble_pasted="3+807-45")
    url, play = begin(ada, assignment)
    entering(ada, url, play)
    guess(ada, url, 100)
    paths = [url, f"{url}review/", f"/classes/record/{play.token}/", "/accounts/download/"]

    def telling():
        pages = [ada.get(path, follow=True).text for path in (*paths, "/profile/", "/classes/")]
        words = "3+807-45", "= 765", "was 765", ": 765,", play.puzzle_key
        return [any(word in page for word in words) for page in pages]

    assert not any(telling())
    act(teacher, assignment, "close")
    assert not any(telling())
    act(teacher, assignment, "release")
    assert telling()[:4] == [True] * 4
    act(teacher, assignment, "open")
    assert Assignment.objects.get().phase == "closed"


def test_a_blanks_answer_is_withheld_everywhere_until_it_is_released(
    teacher, klass, ada, client, clock, catalog
):
    assignment = assign(teacher, klass, "blanks", is_test="on")
    task = assignment.tasks.get()
    earlier = exercises.begin(ada.player, game_room("blanks").settings_of(task), task.seed)
    url, play = begin(ada, assignment)
    [hidden], example = play.puzzle["hidden"], task.settings["example"]
    ending = ada.post(url, {"number": 0, "kind": "reveal"}, follow=True)
    record = f"/classes/record/{play.token}/"
    assert ending.context["view"].solution is ada.get(record).context["view"].solution is None
    assert teacher.get(record).context["view"].solution
    clock(days=3)

    def in_reference(visitor):
        page = visitor.get(f"/blanks/reference/python/{hidden['title']}/")
        shown = ["".join(span.text for span, _ in each[1]) for each in page.context["examples"]]
        return example["code"] in shown

    symbol = next(each for each in catalog.symbols("python") if each.title == hidden["title"])
    is_listed = example["id"] in [each.id for each in catalog.examples_using("python", symbol)[:8]]
    assert (in_reference(ada), in_reference(client), exercises.due(ada.player, "python")) == (
        False,
        False,
        [],
    )
    assert {each.get(addresses.url_of(earlier)).status_code for each in (ada, client)} == {403}
    act(teacher, assignment, "release")
    assert ada.get(url).context["view"].solution
    assert (in_reference(client), exercises.due(ada.player, "python")) == (
        is_listed,
        [hidden["name"]],
    )


def test_free_play_never_draws_an_open_tests_example(teacher, klass, ada, catalog):
    category, count = min(catalog.counts("python").items(), key=lambda each: each[1])
    topic = {"blanks_topic": f"python/{category}", "blanks_count": 3, "blanks_level": "medium"}
    sealed = {
        task.puzzle_key
        for task in assign(teacher, klass, "blanks", is_test="on", **topic).tasks.all()
    }
    for _draw in range(count):
        ada.post("/blanks/new/", {"track": "python", "level": "medium", "category": category})
    drawn = set(Play.objects.values_list("puzzle_key", flat=True))
    assert (len(drawn), drawn & sealed) == (count - 3, set())


def test_an_uploaded_list_survives_the_form_being_drawn_again(teacher, klass):
    form = form_of(
        "algeble", save="", add="divisor", algeble_file=SimpleUploadedFile("own.txt", b"3+807-45")
    )
    assert "3+807-45</textarea>" in teacher.post(f"/classes/class/{klass.token}/assign/", form).text


def test_another_go_is_never_at_a_secret_that_was_shown_or_is_to_come(teacher, klass, ada):
    own = {"algeble_pasted": "3+807-45\n12*34+56", "algeble_count": 2}
    assignment = assign(teacher, klass, "algeble", **own)
    ada.post(begin(ada, assignment)[0], {"number": 0, "kind": "surrender"})
    assert begin(ada, assignment)[1].puzzle["secret"] not in ("3+807-45", "12*34+56")


def test_earlier_practice_shows_no_answer_while_a_test_is_open(teacher, klass, ada):
    url, _play = begin(ada, assign(teacher, klass, "algeble", algeble_pasted="3+807-45"))
    assert "was 765" in ada.post(url, {"number": 0, "kind": "surrender"}, follow=True).text
    assign(teacher, klass, "algeble", is_test="on", algeble_pasted="3+807-45")
    assert (ada.get(url).context["view"].result, ada.get(f"{url}review/").status_code) == (
        None,
        302,
    )


def test_a_blank_in_a_test_has_three_tries(teacher, klass, ada):
    url, play = begin(ada, assign(teacher, klass, "blanks", is_test="on"))
    wrong = [
        name for name in ("chr", "hex", "oct", "ord") if name != play.puzzle["hidden"][0]["name"]
    ]
    pages = [ada.post(url, {"number": n, "answer": wrong[n]}, follow=True) for n in range(3)]
    assert [page.context["view"].phase for page in pages] == ["open", "open", "revealed"]


def test_an_edit_changes_only_what_was_changed(teacher, klass, ada):
    assignment = assign(teacher, klass, "algeble", is_test="on")
    url, opened = f"/classes/assignment/{assignment.token}/edit/", assignment.opens_at
    inputs = re.findall(r'name="([\w-]+)"(?: value="(.*?)")?', teacher.get(url).text)
    form = {name: value for name, value in inputs if name != "delete"}
    begin(ada, assignment)
    assert "have begun" in teacher.post(url, form | {"opens_at": "2120-01-01T10:00"}).text
    act(teacher, assignment, "close")
    teacher.post(url, form | {"title": "Tuesday"})
    edited = Assignment.objects.get()
    assert (edited.title, edited.phase, edited.opens_at) == ("Tuesday", "closed", opened)


def test_a_waiting_pupils_poll_is_empty_until_there_is_something_new(teacher, klass, ada, clock):
    seen = {"X-Stamp": ada.get("/classes/").context["stamp"]}
    for _cached_or_not in range(2):
        assert ada.get("/classes/", headers=seen).status_code == 204
        clock(seconds=3)
    assign(teacher, klass, "algeble")
    assert "Monday" in ada.get("/classes/", headers=seen).text
