"""A game that the hall has never heard of, in tests/hilo, is registered by one line."""

import re
from importlib import reload
from pathlib import Path

import pytest
from django.core.cache import cache
from django.test import override_settings
from django.urls import clear_url_caches
from django.utils import timezone

import puzzlehall
from puzzlehall.hall import plugins
from puzzlehall.hall.models import Daily, Play
from puzzlehall.project import urls
from puzzlehall.rules import JsonGame, Puzzle, Rules
from tests.hilo.rules import Guess, HiLo, Settings, State, View
from tests.web import school


def load_urls_and_pages():
    reload(urls)
    clear_url_caches()
    cache.clear()


@pytest.fixture
def hilo(settings):
    with override_settings(INSTALLED_APPS=[*settings.INSTALLED_APPS, "tests.hilo"]):
        load_urls_and_pages()
        yield plugins.game("hilo")
    load_urls_and_pages()


def play_at(url):
    return Play.objects.get(token=url.split("/")[-2])


def guess(client, url, *offsets):
    """Guesses the secret plus each of these, and returns the last page."""
    for offset in offsets:
        play = play_at(url)
        fields = {"number": play.move_count, "guess": play.puzzle["secret"] + offset}
        page = client.post(url, fields, follow=True)
    return page


def test_it_is_played_resumed_and_ranked(hilo, owner, outsider):
    assert "Find a number in seven guesses." in owner.get("/").text
    url = owner.post("/hilo/").url
    assert "It is lower than" in guess(owner, url, 1).text
    assert "Type a whole number." in owner.post(url, {"number": 1, "guess": "x"}).text
    assert "1 misses" in owner.get("/").text
    assert outsider.get(url).status_code == 404
    assert "It was" in guess(owner, url, 0).text
    assert "owner" in outsider.get("/leaderboards/?board=hilo").text
    assert "Higher or lower · 1 to 100" in owner.get("/profile/").text
    assert [each["game"] for each in owner.get("/accounts/download/").json()["plays"]] == ["hilo"]


def test_it_has_a_daily_puzzle(hilo, owner, outsider):
    mine, theirs = (
        each.post(f"/daily/{timezone.localdate()}/hilo/").url for each in (owner, outsider)
    )
    assert play_at(mine).puzzle == play_at(theirs).puzzle
    guess(owner, mine, 1, 0)
    card = owner.get("/daily/").context["cards"][-1]
    assert (card["room"], card["streak"], card["rows"][0].figures) == (hilo, 1, [2])


def test_it_is_assigned_and_marked(hilo, client_of):
    teacher = client_of(school.teacher("teacher"))
    klass, [ada] = school.class_of(teacher.player, "Ada")
    assert "+ Higher or lower" in teacher.get(f"/classes/class/{klass.token}/assign/").text
    fields = {"part": "hilo_0", "hilo_0-count": 2, "is_test": "on", "is_varied": "on"}
    assignment, pupil = set_work(teacher, klass, fields), client_of(ada)
    url, play = school.begin(pupil, assignment)
    page = guess(pupil, url, 0)
    assert ("Next puzzle" in page.text, "It was" in page.text) == (True, False)
    guess(pupil, school.begin(pupil, assignment, 1)[0], *range(1, 8))
    results = f"/classes/assignment/{assignment.token}/"
    assert "Ada" in teacher.get(results).text
    assert ",finished,50," in teacher.get(f"{results}results.csv").text
    assert teacher.get(f"{results}results.xlsx").status_code == 200
    assert "Higher or lower" in teacher.get(f"/classes/record/{play.token}/").text


def set_work(teacher, klass, fields):
    teacher.post(
        f"/classes/class/{klass.token}/assign/", {"title": "Monday", "save": "set"} | fields
    )
    return klass.assignments.latest("pk")


class StricterHiLo(HiLo):
    version = 2
    most_guesses = 2


def test_an_upgrade_leaves_plays_dailies_and_tests_under_their_own_rules(
    hilo, owner, outsider, client_of, monkeypatch
):
    teacher, daily = client_of(school.teacher("teacher")), f"/daily/{timezone.localdate()}/hilo/"
    klass, [ada] = school.class_of(teacher.player, "Ada")
    fields, pupil = {"part": "hilo_0", "hilo_0-count": 1, "is_varied": "on"}, client_of(ada)
    begun, test = owner.post("/hilo/").url, set_work(teacher, klass, fields)
    owner.post(daily)

    monkeypatch.setattr(hilo, "versions", (*hilo.versions, JsonGame(StricterHiLo())))

    def status_after_two_misses(client, url):
        guess(client, url, 1, 2)
        return play_at(url).rules_version, play_at(url).status

    assert status_after_two_misses(owner, begun) == (1, "open")
    assert status_after_two_misses(outsider, outsider.post(daily).url) == (1, "open")
    assert status_after_two_misses(pupil, school.begin(pupil, test)[0]) == (1, "open")
    assert status_after_two_misses(owner, owner.post("/hilo/").url) == (2, "lost")
    later = set_work(teacher, klass, fields)
    assert status_after_two_misses(pupil, school.begin(pupil, later)[0]) == (2, "lost")


def test_rules_that_are_not_installed_are_named_and_change_nothing(hilo, owner):
    url, today = owner.post("/hilo/").url, timezone.localdate()
    Play.objects.update(rules_version=2)
    Daily.objects.create(day=today, game="hilo", rules_version=2, puzzles=[[{}, 1]])
    assert "newer Puzzlehall" in owner.get(url, follow=True).text
    assert "newer Puzzlehall" in owner.post(f"/daily/{today}/hilo/", follow=True).text
    assert [play.status for play in Play.objects.all()] == ["open"]


def test_shared_code_names_no_game():
    """The import linter cannot see a name in a string or a template, and this can."""
    source, names = Path(puzzlehall.__file__).parent, "|".join(plugins.installed())
    pattern = re.compile(rf"""["'/]({names})["'/:.]|Algeble|LuckyDivisor""")
    files = [
        path
        for folder in ("hall", "web", "project")
        for path in (source / folder).rglob("*.*")
        if path.suffix in (".py", ".html", ".js") and "migrations" not in path.parts
    ]
    assert len(files) > 100
    assert [path.name for path in files if pattern.search(path.read_text())] == []


def test_rules_whose_types_cannot_be_read_are_refused_before_any_play():
    class Guessing(Rules[Settings, Puzzle, Guess, State, View]):
        name, version = "guessing", 1
        boards = deal = identify = start = admit = apply = view = outcome = None

    class Indirect(Guessing[int]):
        pass

    with pytest.raises(TypeError, match="Indirect must name its five types"):
        JsonGame(Indirect())
