"""Junior, Equation and the guided first game."""

import pytest
from django.utils import timezone

from puzzlehall.algeble.guide import PARTS
from puzzlehall.hall.models import Entry, Play
from tests.algeble.support import entry_for
from tests.web import school

NEW = {
    "equation": {"length": 6, "mode": "classic", "commuting": "on"},
    "junior": {"length": 5, "operators": ["+", "-"]},
}
BOARDS = {"equation": "equation-classic-6", "junior": "junior-add-5"}

each_game = pytest.mark.parametrize("game", NEW)


def newest():
    return Play.objects.latest("pk")


def start(client, game, **fields):
    return client.post(f"/{game}/", NEW[game] | fields).url


def send(client, url, kind, text=""):
    move = {"number": newest().move_count, "kind": kind, "text": text}
    return client.post(url, move, follow=True)


def win(client, url):
    play = newest()
    if play.game == "equation":
        return send(client, url, "entry", play.puzzle["secret"])
    send(client, url, "begin-guessing")
    return send(client, url, "guess", play.puzzle["result"])


@each_game
def test_a_newcomer_goes_from_algebles_lobby_to_the_leaderboard(client, game):
    assert f'href="/{game}/"' in client.get("/algeble/").text
    assert "Number 1 on the leaderboard" in win(client, start(client, game)).text
    assert newest().player.name in client.get("/leaderboards/", {"board": BOARDS[game]}).text


@each_game
def test_an_open_game_leaks_nothing(client, game):
    url = start(client, game, length=7)
    seen = "".join(client.get(each).text for each in (url, f"/{game}/", "/accounts/download/"))
    secret = newest().puzzle["secret"]
    for hidden in (secret, " ".join(secret), newest().puzzle_key, str(newest().seed)):
        assert hidden not in seen.replace("×", "*").replace("−", "-")


@pytest.mark.parametrize(
    ("game", "wrong", "cause"),
    [
        ("equation", {"length": 4}, "4 is not one of"),
        ("equation", {"mode": "easy"}, "easy is not one of"),
        ("junior", {"operators": []}, "at least one"),
        ("junior", {"pasted": "34+25\n<b>+1"}, "Line 2 (&lt;b&gt;+1)"),
    ],
)
def test_a_wrong_choice_is_named(client, game, wrong, cause):
    page = client.post(f"/{game}/", NEW[game] | wrong)
    assert (page.status_code, cause in page.text, Play.objects.exists()) == (422, True, False)


@each_game
def test_a_challenge_marks_a_game_in_which_the_coach_gave_an_entry(owner, outsider, game):
    link = win(owner, start(owner, game)).context["challenge_link"]
    original, url = newest(), outsider.post(link).url
    assert newest().puzzle == original.puzzle
    page = send(outsider, url, "entry", outsider.post(url, {"hint": "entry"}).context["suggested"])
    ending = page if newest().is_finished else win(outsider, url)
    assert [each.has_had_hint for each in ending.context["standings"].attempts] == [False, True]
    assert ("with hints" in ending.text, "came from a link" in ending.text) == (True, True)
    assert f'action="/challenges/{newest().token}/"' in ending.text


@each_game
def test_the_daily_is_the_same_for_everyone_and_has_a_board(owner, outsider, game):
    today = f"/daily/{timezone.localdate()}/{game}/"
    win(owner, owner.post(today).url)
    first = newest()
    outsider.post(today)
    assert newest().puzzle == first.puzzle
    assert [entry.board for entry in Entry.objects.all()] == [f"daily-{game}"]


@pytest.mark.parametrize(
    ("game", "hint", "counted"),
    [
        ("equation", "160 answers still fit", "206 secrets"),
        ("junior", "results still fit", "7,410 secrets"),
    ],
)
def test_the_coach_gives_a_hint_and_a_review(client, game, hint, counted):
    url = start(client, game)
    assert hint in client.post(url, {"hint": "results", "agreed": ""}).text
    targets = newest().puzzle.get("targets")
    send(client, url, "entry", entry_for(targets[0], 5) if targets else "10=5+5")
    assert "you took a hint" in win(client, url).text
    review = client.get(f"{url}review/")
    assert counted in review.text
    assert review.context["review"].skill in range(101)


def test_junior_with_other_operators_says_why_it_is_unranked(client):
    ending = win(client, start(client, "junior", operators=["*"]))
    assert ("Junior is ranked with" in ending.text, Entry.objects.exists()) == (True, False)


def test_playing_junior_again_takes_another_secret_from_the_same_list(client):
    url, secrets = start(client, "junior", pasted="• 34+25\n• 52 = 6×7+10"), []
    for _game in range(3):
        secrets.append(newest().puzzle["secret"])
        url = client.post(f"{url}again/").url
    assert (set(secrets), secrets[0]) == ({"34+25", "6*7+10"}, secrets[2])


def test_the_guide_leads_from_equation_to_junior_to_standard(client):
    games, fields = [], {}
    for part in PARTS:
        url = client.post("/algeble/guide/", fields).url
        games.append(newest().game)
        for step in part.steps[:-1]:
            assert step.entry in client.get(url).context["step"]
            send(client, url, "entry", step.entry)
        following = win(client, url).context["part"].following
        fields = {"part": following.number} if following else {}
    assert (games, following) == (["equation", "junior", "algeble"], None)
    assert not Entry.objects.exists()


def test_the_guide_drops_its_script_when_the_player_does(client):
    url = client.post("/algeble/guide/").url
    assert "on your own" in send(client, url, "entry", "5*5=25").context["step"]


@pytest.fixture
def lesson(client_of):
    teacher = school.teacher("teacher")
    klass, [pupil] = school.class_of(teacher, "Ada")
    return client_of(teacher), klass, client_of(pupil)


def test_a_teachers_own_junior_list_is_set_and_marked(lesson):
    teacher, klass, pupil = lesson
    work = school.assign(teacher, klass, "junior", junior_pasted="1. 34+25\n2. 6*7+10")
    for place, secret in enumerate(["34+25", "6*7+10"]):
        url, play = school.begin(pupil, work, place)
        assert play.puzzle["secret"] == secret
        win(pupil, url)
    assert teacher.get(f"/classes/assignment/{work.token}/").text.count("0 rounds") == 2


def test_equations_that_are_set_differ_and_their_mistakes_are_reported(lesson):
    teacher, klass, pupil = lesson
    work = school.assign(teacher, klass, "equation", equation_count=30)
    dealt = [school.begin(pupil, work, place) for place in range(30)]
    assert len({play.puzzle["secret"] for _url, play in dealt}) == 30
    url, play = dealt[-1]
    send(pupil, url, "entry", "9+3=13")
    win(pupil, url)
    results = teacher.get(f"/classes/assignment/{work.token}/").text
    assert ("An equation that is not true" in results, "1 try" in results) == (True, True)
    assert "OOOOOO" in teacher.get(f"/classes/record/{play.token}/").text


@each_game
def test_another_go_at_set_work_has_another_secret(lesson, game):
    teacher, klass, pupil = lesson
    url, first = school.begin(pupil, work := school.assign(teacher, klass, game))
    send(pupil, url, "surrender")
    _url, second = school.begin(pupil, work)
    assert second.settings == first.settings
    assert second.puzzle["secret"] != first.puzzle["secret"]


@each_game
def test_a_test_gives_no_hint_and_withholds_the_secret(lesson, game):
    teacher, klass, pupil = lesson
    url, _play = school.begin(pupil, school.assign(teacher, klass, game, is_test="on"))
    assert "no hints here" in pupil.post(url, {"hint": "entry"}).text
    ending = send(pupil, url, "surrender")
    assert ("The answer comes later" in ending.text, ending.context["view"].secret) == (True, None)
