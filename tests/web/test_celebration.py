import pytest
from django.utils import timezone

from puzzlehall.hall import daily
from puzzlehall.hall.models import Play
from puzzlehall.hall.streaks import Streak
from tests.web import school


def end(client, play, *, wins=True):
    """Returns what the page's script is sent for the last move of a game of Equation."""
    move = {"kind": "entry", "text": play.puzzle["secret"]} if wins else {"kind": "surrender"}
    url = f"/equation/play/{play.token}/"
    return client.post(url, {"number": 0, **move}, HTTP_X_FRAGMENT="1").text


@pytest.mark.parametrize("wins", [True, False])
def test_only_a_fresh_win_has_confetti(owner, clock, wins):
    url = owner.post("/equation/", {"length": 6, "mode": "classic"}).url
    assert ("confetti" in end(owner, Play.objects.get(), wins=wins)) == wins
    clock(minutes=2)
    assert "confetti" not in owner.get(url).text


@pytest.mark.parametrize("how", [{}, {"is_test": "on"}])
def test_practice_has_confetti_and_a_test_has_none(client_of, how):
    teacher = school.teacher("teacher")
    klass, [ada] = school.class_of(teacher, "Ada")
    pupil, work = client_of(ada), school.assign(client_of(teacher), klass, "equation", **how)
    assert ("confetti" in end(pupil, school.begin(pupil, work)[1])) == (not how)


def test_a_daily_win_tells_of_the_streak(owner, clock):
    for words in ("1 day in a row", "2 days in a row", "3 days in a row"):
        page = end(owner, daily.start_or_resume(owner.player, timezone.localdate(), "equation"))
        assert (words in page, "milestone" in page) == (True, words.startswith("3"))
        clock(days=1)
    play = daily.start_or_resume(owner.player, timezone.localdate(), "equation")
    assert "in a row" not in end(owner, play, wins=False)


def test_the_milestones():
    reached = [days for days in range(1, 160) if Streak(days, has_today=True).is_milestone]
    assert reached == [3, 7, 14, 30, 50, 100, 150]
    assert not Streak(7, has_today=False).is_milestone
