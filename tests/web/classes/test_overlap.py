"""A class's tests and its practice share no exercise, and a test gives none of its own away."""

from datetime import timedelta

import pytest
from django.utils import timezone

from puzzlehall.games.blanks import addresses, exercises
from puzzlehall.hall.models import Assignment, Play, plays_set_by
from puzzlehall.web.rooms import game_room
from tests.web.school import act, assign, begin, form_of

pytestmark = pytest.mark.usefixtures("catalog")
KINDS = [("on", ""), ("", "on")]


@pytest.fixture
def six_exercises(catalog, monkeypatch):
    """The topic has only six, so that any that may be shared soon is."""
    examples = map(catalog.example, catalog.ids("python", "Basics"))
    sharp = [each.id for each in examples if any(blank.sharp for blank in each.blanks.values())]
    monkeypatch.setattr(type(catalog), "ids", lambda *_choice: sharp[:6])


def keys_of(assignment):
    rows = (*assignment.tasks.all(), *plays_set_by(assignment.pk))
    return {each.puzzle_key for each in rows}


@pytest.mark.usefixtures("six_exercises")
@pytest.mark.parametrize(("first", "second"), KINDS)
def test_each_kind_is_dealt_clear_of_the_other(teacher, klass, first, second):
    earlier = assign(teacher, klass, "blanks", is_test=first, blanks_count=3, save="try")
    later = assign(teacher, klass, "blanks", is_test=second, blanks_count=3)
    assert len(keys_of(earlier) | keys_of(later)) == 6
    form = form_of("blanks", is_test=second, blanks_count=4)
    page = teacher.post(f"/classes/class/{klass.token}/assign/", form)
    assert "never share an exercise" in page.text
    act(teacher, earlier, "release")
    assign(teacher, klass, "blanks", is_test=second, blanks_count=4)


@pytest.mark.usefixtures("six_exercises")
def test_variants_and_other_goes_keep_clear_too(teacher, klass, ada, emmy):
    test = assign(teacher, klass, "blanks", is_test="on", is_varied="on", blanks_count=2)
    practice = assign(teacher, klass, "blanks", blanks_count=2)
    for pupil in (ada, emmy):
        for place in (0, 1):
            begin(pupil, test, place)
            for _go in range(4):
                pupil.post(begin(pupil, practice, place)[0], {"number": 0, "kind": "reveal"})
        tested, practised = (
            {play.puzzle_key for play in plays_set_by(work.pk).filter(player=pupil.player)}
            | {task.puzzle_key for task in work.tasks.all()}
            for work in (test, practice)
        )
        assert tested.isdisjoint(practised)
    assert Play.objects.count() == 20


def test_another_go_at_algeble_is_never_at_a_tests_equation(teacher, klass, ada):
    assign(teacher, klass, "algeble", is_test="on", algeble_pasted="12*34+56", save="try")
    practice = assign(teacher, klass, "algeble", algeble_pasted="3+807-45\n12*34+56")
    ada.post(begin(ada, practice)[0], {"number": 0, "kind": "surrender"})
    assert begin(ada, practice)[1].puzzle["secret"] != "12*34+56"


@pytest.mark.parametrize("phase", ["draft", "coming", "open", "closed"])
def test_set_work_is_never_locked_and_a_test_to_come_hides_nothing(teacher, klass, ada, phase):
    task = (practice := assign(teacher, klass, "blanks")).tasks.get()
    free = addresses.url_of(
        exercises.begin(ada.player, game_room("blanks").settings_of(task), task.seed)
    )
    test = assign(teacher, klass, "blanks", is_test="on")
    test.tasks.update(settings=task.settings, seed=task.seed, puzzle_key=task.puzzle_key)
    changes = {
        "draft": {"is_draft": True},
        "coming": {"opens_at": timezone.now() + timedelta(days=1)},
        "closed": {"closes_at": timezone.now()},
    }
    Assignment.objects.filter(pk=test.pk).update(**changes.get(phase, {}))
    assert ada.get(begin(ada, practice)[0]).status_code == 200
    assert ada.get(free).status_code == (200 if phase in ("draft", "coming") else 403)


def test_a_released_test_stays_closed_when_the_clock_is_set_back(teacher, klass, ada, emmy, clock):
    test = assign(teacher, klass, "algeble", is_test="on")
    url, play = begin(ada, test)
    clock(hours=1)
    act(teacher, test, "release")
    clock(minutes=-30)
    ada.post(url, {"number": 0, "kind": "surrender"})
    act(teacher, test, "open")
    teacher.post(f"/classes/assignment/{test.token}/edit/", {"title": "Tuesday"})
    test.refresh_from_db()
    assert (test.phase, test.title, begin(emmy, test)[1]) == ("closed", "Tuesday", None)
    assert Play.objects.get(pk=play.pk).move_count == 0
    assert ada.get("/accounts/download/").status_code == 200
