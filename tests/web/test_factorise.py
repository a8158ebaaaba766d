"""Both forms of Factorise, through their pages."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from puzzlehall.divisor.factorise import falling
from puzzlehall.divisor.factorise.levels import FallingSettings, Settings
from puzzlehall.hall import plays, plugins
from puzzlehall.hall.models import Entry, Play
from tests.divisor.support import calm_moves, parts_of
from tests.web import school

FORMS = ["calm", "factorise"]


def play_at(url):
    return Play.objects.get(token=url.split("/")[-2])


def calm_round(client, *numbers, level=1):
    play = plays.start(client.player, "calm", Settings(level, numbers), ranked=False)
    return f"/calm/play/{play.token}/"


def answer(client, url, *primes):
    for prime in primes:
        page = client.post(url, {"number": play_at(url).move_count, "prime": prime}, follow=True)
    return page


def bots_replay(url):
    """Gives the play a known seed, and time to have been played."""
    begun = timezone.now() - timedelta(minutes=20)
    Play.objects.filter(pk=play_at(url).pk).update(seed=1, puzzle={"seed": 1}, started_at=begun)
    return falling.replay_by_bot(FallingSettings(**play_at(url).settings), 1)


def hand_in(client, url, replay, **changes):
    return client.post(f"{url}result/", json.dumps(replay.as_json() | changes), "text/plain")


def win(client, url):
    """Returns the ending."""
    if (play := play_at(url)).game == "calm":
        return answer(client, url, *(move["prime"] for move in calm_moves(play)))
    return hand_in(client, url, bots_replay(url))


@pytest.mark.parametrize("game", FORMS)
@pytest.mark.parametrize(("level", "board"), [(1, "factors"), (7, "hcf"), (9, "lcm")])
def test_a_won_level_reaches_its_board_and_earns_stars(owner, game, level, board):
    ending = win(owner, owner.post(f"/{game}/new/", {"level": level}).url)
    assert "Number 1 on the leaderboard" in ending.text
    assert ending.context["next_level"] == level + 1
    assert {entry.board for entry in Entry.objects.all()} == {f"{game}-{board}"}
    assert owner.get(f"/{game}/").context["levels"][level - 1][2] == ending.context["stars"] > 0


@pytest.mark.parametrize("game", FORMS)
def test_play_goes_on_to_the_next_level(owner, game):
    win(owner, owner.post(f"/{game}/new/").url)
    assert play_at(owner.post(f"/{game}/new/").url).settings["level"] == 2


@pytest.mark.parametrize("level", ["0", "11", "x", ""])
def test_an_unknown_level_is_refused(client, level):
    assert "levels 1 to 10" in client.post("/calm/new/", {"level": level}, follow=True).text
    assert not Play.objects.exists()


@pytest.mark.parametrize("game", FORMS)
def test_a_challenge_is_the_same_round_and_its_ending_compares(owner, outsider, game):
    first = owner.post(f"/{game}/new/").url
    ending = win(owner, first)
    link = ending.context["challenge_link"]
    assert link in ending.text
    second = outsider.post(link).url
    assert play_at(second).puzzle == play_at(first).puzzle
    ending = win(outsider, second).text
    assert "unranked, because its puzzle came from a link" in ending
    assert "First attempts" in ending
    assert f'action="/challenges/{play_at(second).token}/"' in ending


@pytest.mark.parametrize("game", FORMS)
def test_the_daily_round_is_the_same_for_all_and_has_a_board(owner, outsider, game):
    mine, theirs = (
        each.post(f"/daily/{timezone.localdate()}/{game}/").url for each in (owner, outsider)
    )
    assert play_at(mine).puzzle == play_at(theirs).puzzle
    assert "Copy to share" in win(owner, mine).text
    assert Entry.objects.get().play == play_at(mine)


@pytest.mark.parametrize("asked", ["slow", "untimed", "practice"])
def test_practice_says_that_it_is_unranked_and_can_be_repeated(owner, asked):
    ending = win(owner, owner.post("/factorise/new/", {asked: ""}).url).text
    assert "Practice is unranked." in ending
    assert f'name="{asked}"' in ending
    assert not Entry.objects.exists()


def test_a_falling_round_is_kept_number_by_number_and_a_false_score_is_refused(owner):
    url = owner.post("/factorise/new/").url
    replay = bots_replay(url)
    part = parts_of(replay)[1]
    assert hand_in(owner, url, replay, inputs=part).status_code == 204
    assert owner.get(url).context["game"]["inputs"] == part
    assert len(owner.get("/factorise/").context["cells"]) == 2
    assert "claims a score of 9999" in hand_in(owner, url, replay, score=9999).text
    hand_in(owner, url, replay)
    download = owner.get(f"/factorise/replay/{play_at(url).token}/download/").json()
    assert download == json.loads(json.dumps(replay.as_json()))


def test_a_mistake_shows_the_remainder_and_the_rule(owner):
    page = answer(owner, calm_round(owner, (60,)), 2, 2, 2).text
    assert "15 ÷ 2 leaves 1." in page
    assert "2 divides a number that ends in 0, 2, 4, 6 or 8." in page
    assert "Which prime divides 15?" in page


def test_a_pair_is_asked_for_in_words_that_fit_what_is_left(owner):
    url = calm_round(owner, (4, 6), level=9)
    assert "Which prime divides 4 or 6?" in owner.get(url).text
    assert "Which prime divides 2?" in answer(owner, url, 2, 3).text
    url = calm_round(owner, (6, 18), level=7)
    assert "6 and 18 still share a prime." in answer(owner, url, "none").text
    assert "1 ÷ 3 leaves 1." in answer(owner, url, 2, 3, 3).text


def test_practice_brings_back_a_missed_number_in_either_form(owner):
    answer(owner, calm_round(owner, (143,), (66,)), 7, 11, 13, 2, 3, 11)
    cells = owner.get("/calm/").context["cells"]
    assert [(cell.number, cell.heat) for cell in cells] == [(66, "secure"), (143, "missed")]
    assert "missed last time" in owner.get("/profile/").text
    for game in FORMS:
        numbers = play_at(owner.post(f"/{game}/new/", {"practice": ""}).url).settings["numbers"]
        assert ([143] in numbers, [66] in numbers) == (True, False)


@pytest.fixture
def lesson(client_of):
    """A teacher's client, their class, and its two pupils' clients."""
    teacher = school.teacher("teacher")
    klass, pupils = school.class_of(teacher, "Ada <b>", "Cy")
    return client_of(teacher), klass, *map(client_of, pupils)


def test_marked_work_is_calm_unless_the_teacher_chooses_otherwise(lesson):
    teacher, klass, *_pupils = lesson
    page = teacher.get(f"/classes/class/{klass.token}/assign/").text
    assert 'value="calm" formnovalidate>+ LuckyDivisor</button>' in page


def test_a_teacher_sets_66_and_sees_the_marks_the_mistakes_and_a_heat_map(lesson):
    teacher, klass, ada, cy = lesson
    assignment = school.assign(teacher, klass, "calm", calm_numbers="20 66")
    url, _play = school.begin(ada, assignment)
    answer(ada, url, 2, 2, 5, 7, 2, 3, 11)
    answer(cy, school.begin(cy, assignment)[0], 2, 2, 5)
    assert plugins.game("calm").credit(assignment.tasks.get(), play_at(url)) == 0.75
    results = teacher.get(f"/classes/assignment/{assignment.token}/").text
    assert "3 marks" in results
    assert "66 = 2 × 3 × 11" in results
    assert "66&nbsp;÷&nbsp;7" in teacher.get(f"/classes/record/{play_at(url).token}/").text
    link = f"/factorise/class/{klass.token}/"
    assert link in teacher.get(f"/classes/class/{klass.token}/").text
    page = teacher.get(link)
    assert page.context["columns"] == [(66, 1, 1), (20, 2, 0)]
    assert [[cell and cell.heat for cell in cells] for _pupil, cells in page.context["rows"]] == [
        ["missed", "secure"],
        [None, "secure"],
    ]
    assert "Ada <b>" not in page.text


@pytest.mark.parametrize("game", FORMS)
def test_a_teacher_sets_pairs(lesson, game):
    teacher, klass, ada, _cy = lesson
    fields = {f"{game}_level": 7, f"{game}_numbers": "12 and 18, 66 and 44"}
    assignment = school.assign(teacher, klass, game, **fields)
    url, play = school.begin(ada, assignment)
    assert play.settings["numbers"] == [[12, 18], [66, 44]]
    win(ada, url)
    assert plugins.game(game).credit(assignment.tasks.get(), play_at(url)) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"calm_numbers": "12, 34"}, "34 cannot be set"),
        ({"calm_numbers": "12, <x>"}, "“&lt;x&gt;” is not a whole number"),
        ({"calm_numbers": "12 18 20", "calm_level": 7}, "takes a pair"),
        ({"calm_most": 501}, "500"),
    ],
)
def test_numbers_that_cannot_be_set_are_refused_with_the_cause(lesson, fields, cause):
    teacher, klass, *_pupils = lesson
    page = teacher.post(f"/classes/class/{klass.token}/assign/", school.form_of("calm", **fields))
    assert (page.status_code, cause in page.text) == (422, True)
