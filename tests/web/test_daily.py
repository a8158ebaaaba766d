import json
from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.world import Settings
from puzzlehall.games.blanks import addresses, exercises
from puzzlehall.hall import daily, players, plays
from puzzlehall.hall.models import Daily, Entry, Play
from tests.algeble.support import entry_for


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2031, 3, 10, 12, tzinfo=UTC)) as travelling:
        yield travelling


def begin(client, game="algeble", day=None):
    url = client.post(f"/daily/{day or timezone.localdate()}/{game}/").url
    return url, Play.objects.get(token=url.split("/")[-2])


def win(client, url, play):
    entry = entry_for(play.puzzle["targets"][0])
    client.post(url, {"number": 0, "kind": "entry", "text": entry})
    client.post(url, {"number": 1, "kind": "begin-guessing"})
    guess = {"number": 2, "kind": "guess", "text": play.puzzle["result"]}
    return client.post(url, guess, follow=True)


def card(client, game="algeble", path="/daily/"):
    return next(each for each in client.get(path).context["cards"] if each["room"].name == game)


def test_everyone_has_the_same_puzzle_and_one_attempt_at_it(owner, outsider):
    url, play = begin(owner)
    assert begin(outsider)[1].puzzle == play.puzzle
    assert begin(owner)[0] == url
    win(owner, url, play)
    assert begin(owner)[0] == url
    assert [row.player for row in card(outsider)["rows"]] == [owner.player]
    assert [entry.board for entry in Entry.objects.all()] == ["daily-algeble"]
    assert owner.get("/leaderboards/").status_code == 200


def test_the_date_and_the_key_do_not_decide_the_puzzle(owner):
    first = begin(owner)[1].seed
    Daily.objects.all().delete()
    Play.objects.all().delete()
    assert begin(owner)[1].seed != first


def test_the_gameseed_is_hidden_until_the_day_ends(owner, outsider, clock):
    url, play = begin(owner)
    pages = [owner.post(url, {"hint": "recipe", "agreed": ""}), win(owner, url, play)]
    pages += map(owner.get, ("/daily/", "/profile/", "/accounts/download/", f"{url}review/"))
    assert not [
        page for page in pages if play.puzzle_key in page.text or str(play.seed) in page.text
    ]
    share = card(owner)["share"]
    assert ("🟨" in share or "⬛" in share, str(play.puzzle["result"]) in share[45:]) == (
        True,
        False,
    )
    assert play.puzzle["secret"] not in outsider.get("/daily/").text
    clock.shift(timedelta(days=1))
    assert play.puzzle_key in owner.get(url).text


def test_a_run_can_be_watched_only_after_ones_own_or_after_its_day(owner, outsider, client, clock):
    def finish(player):
        url, play = begin(player, "divisor")
        clock.shift(timedelta(hours=1))
        replay = replay_by_bot(Settings(**play.settings), play.seed).as_json()
        ending = player.post(f"{url}result/", json.dumps(replay), "text/plain")
        assert "Copy to share" in ending.text
        return play.token

    Daily.objects.create(
        day=timezone.localdate(), game="divisor", rules_version=1, puzzles=[[{"numbers": [6]}, 1]]
    )
    token = finish(owner)
    paths = [f"/divisor/replay/{token}/", f"/divisor/replay/{token}/download/"]
    challenge = f"/divisor/challenge/{token}/"
    begin(outsider, "divisor")
    for stranger in (outsider, client):
        assert {stranger.get(path).status_code for path in (*paths, challenge)} == {403}
        assert token not in stranger.get("/daily/").text
    finish(outsider)
    assert [outsider.get(path).status_code for path in (*paths, challenge)] == [200, 200, 403]
    assert token in outsider.get("/daily/").text
    clock.shift(timedelta(days=1))
    assert {client.get(path).status_code for path in (*paths, challenge)} == {200}


def test_five_sharp_blanks_come_in_turn_and_their_points_add_up(owner, client, catalog):
    for place in range(5):
        url, play = begin(owner, "blanks")
        names = [hidden["name"] for hidden in play.puzzle["hidden"]]
        assert play.place == place
        assert all(play.settings["example"]["blanks"][name]["sharp"] for name in names)
        assert client.get(addresses.url_of(play)).status_code == 403  # free play would reveal it
        move = {"kind": "reveal"} if place == 1 else {"answer": names}
        page = owner.post(url, {"number": 0, **move}, follow=True).text
        assert ("Next puzzle" in page, "/blanks/exercise/" in page) == (place < 4, False)
    blanks = card(owner, "blanks")
    assert (blanks["rows"][0].figures, blanks["is_finished"]) == ([10 + 15 + 15 + 35], True)
    assert exercises.points_by_day(owner.player) == {}
    assert begin(owner, "blanks")[0] == url


def test_the_blanks_wait_for_the_catalog(owner, home):
    page = owner.post(f"/daily/{timezone.localdate()}/blanks/", follow=True)
    assert ("takes a few minutes" in page.text, Daily.objects.count()) == (True, 0)


@pytest.mark.parametrize(
    ("midnight", "day"),
    [
        (datetime(2031, 3, 10, 23, tzinfo=UTC), date(2031, 3, 11)),
        (datetime(2031, 3, 29, 23, tzinfo=UTC), date(2031, 3, 30)),  # a day of 23 hours in Paris
        (datetime(2031, 3, 30, 22, tzinfo=UTC), date(2031, 3, 31)),
        (datetime(2031, 10, 25, 22, tzinfo=UTC), date(2031, 10, 26)),  # and one of 25
        (datetime(2031, 10, 26, 23, tzinfo=UTC), date(2031, 10, 27)),
    ],
)
def test_the_day_turns_at_the_halls_midnight_and_a_streak_runs_on(owner, clock, midnight, day):
    clock.move_to(midnight - timedelta(seconds=30))
    assert owner.get("/daily/").context["day"] == day - timedelta(days=1)
    assert owner.get(f"/daily/{day}/").status_code == 404
    assert owner.post(f"/daily/{day}/algeble/").status_code == 404
    win(owner, *begin(owner))
    clock.move_to(midnight)
    assert (owner.get("/daily/").context["day"], card(owner)["streak"]) == (day, 1)
    win(owner, *begin(owner))
    assert card(owner)["streak"] == 2
    assert "<dt>Algeble</dt><dd>2</dd>" in owner.get("/profile/").text
    clock.shift(timedelta(days=2, hours=2))
    assert card(owner)["streak"] == 0


def test_a_game_left_open_overnight_goes_on_unranked_beside_the_new_days(owner, clock):
    url, play = begin(owner)
    clock.shift(timedelta(days=1))
    assert "its day is over" in owner.get(url).text
    ending = win(owner, url, play).text
    assert ("You won" in ending, "unranked, because its day was over" in ending) == (True, True)
    assert (Entry.objects.count(), Play.objects.get().ranked) == (0, False)
    assert begin(owner)[1].ranked


def test_a_page_left_open_overnight_does_not_start_yesterdays_puzzle(owner):
    assert owner.post("/daily/2031-03-09/algeble/", {"today": ""}).url == "/daily/"
    assert not Play.objects.exists()


def test_a_past_day_is_unranked_and_the_archive_has_an_end(owner):
    url, play = begin(owner, day="2031-03-01")
    win(owner, url, play)
    assert (play.ranked, Entry.objects.count(), daily.streak_of(owner.player, "algeble")) == (
        False,
        0,
        0,
    )
    for day in ("2029-01-01", "0001-01-01", "2031-02-30", "9999-12-31"):
        assert owner.get(f"/daily/{day}/").status_code == 404


def test_a_guests_attempt_is_no_second_chance_for_an_account(owner, client):
    plays.move(begin(owner)[1], 0, {"kind": "surrender"})
    url, play = begin(client)
    win(client, url, play)
    players.adopt(owner.player, play.player)
    assert (Entry.objects.count(), card(owner)["progress"]) == (0, "Surrendered after 0 rounds")


def solve_a_blank(client):
    url, play = begin(client, "blanks")
    client.post(url, {"number": 0, "answer": [each["name"] for each in play.puzzle["hidden"]]})
    return play.player


def test_a_guests_blanks_stand_where_the_account_had_only_looked(owner, client, catalog):
    begin(owner, "blanks")
    for _each in range(5):
        guest = solve_a_blank(client)
    players.adopt(owner.player, guest)
    blanks = card(owner, "blanks")
    assert (blanks["is_finished"], blanks["streak"]) == (True, 1)
    assert blanks["progress"] == f"5 of 5 solved, for {blanks['rows'][0].figures[0]} points"


def test_a_blank_that_only_the_guest_has_begun_stays_ranked(owner, client, catalog):
    solve_a_blank(owner)
    guest = solve_a_blank(client)
    begin(client, "blanks")
    players.adopt(owner.player, guest)
    solve_a_blank(owner)
    blanks = card(owner, "blanks")
    assert blanks["progress"] == "2 of 5 solved, for 20 points"
    assert blanks["rows"][0].figures == [20]
