from dataclasses import asdict

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzlehall.algeble.gameseed import write_gameseed
from puzzlehall.algeble.settings import Settings
from puzzlehall.games.algeble import equation_lists
from puzzlehall.hall import home as data_folder
from puzzlehall.hall.models import Entry, Play
from tests.algeble.support import entry_for
from tests.hall.support import win

CUSTOM = {"length": 8, "rounds": 3, "guesses": 2}


def newest():
    return Play.objects.latest("pk")


def start(client, mode="standard"):
    return client.post("/algeble/new/", {"mode": mode, "length": 8}).url, newest()


def finish(client, url):
    client.post(url, {"number": 0, "kind": "begin-guessing"})
    guess = {"number": 1, "kind": "guess", "text": newest().puzzle["result"]}
    return client.post(url, guess, follow=True)


def test_a_newcomer_plays_to_the_leaderboard(client):
    url, play = start(client)
    assert "Number 1 on the leaderboard" in finish(client, url).text
    assert play.player.name in client.get("/leaderboards/").text


def test_an_open_ranked_game_leaks_nothing(client):
    url, play = start(client)
    entry = {"number": 0, "kind": "entry", "text": entry_for(play.puzzle["targets"][0])}
    responses = [client.post(url, entry, headers={"X-Fragment": "1"})]
    responses += map(client.get, (url, "/", "/algeble/", "/profile/", "/accounts/download/"))
    seen = "".join(f"{each.text}{each.headers}{each.cookies}" for each in responses)
    secret = play.puzzle["secret"]
    for hidden in (secret, " ".join(secret), play.puzzle_key, str(play.seed)):
        assert hidden not in seen.replace("×", "*").replace("−", "-")


def test_a_refused_entry_keeps_its_text_round_and_target(client):
    url, play = start(client)
    page = client.post(url, {"number": 0, "kind": "entry", "text": '1"<b>'})
    assert page.status_code == 422
    assert 'value="1&quot;&lt;b&gt;"' in page.text
    assert page.context["view"].target == play.puzzle["targets"][0]


@pytest.mark.parametrize("number", ["", "x", "-1", "1", "²", "9" * 5000])
def test_a_move_with_a_wrong_number_changes_nothing(client, number):
    url, _play = start(client)
    assert "moved on" in client.post(url, {"number": number, "kind": "surrender"}).text
    assert newest().move_count == 0


def test_a_game_opens_only_for_its_player(owner, outsider, client):
    url, _play = start(owner)
    for visitor in (outsider, client):
        assert visitor.get(url).status_code == 404
        assert visitor.post(url, {"number": 0, "kind": "surrender"}).status_code == 404


def test_an_open_game_can_be_continued_and_a_damaged_one_is_set_aside(client):
    url, _play = start(client)
    assert url in client.get("/algeble/").text
    Play.objects.update(moves=[{}])
    assert "set aside" in client.get(url, follow=True).text
    assert url not in client.get("/algeble/").text


def test_the_text_to_share_has_marks_and_a_link_and_no_characters(owner):
    play = win(owner.player, rounds=2)
    share = owner.get(f"/algeble/play/{play.token}/").context["share"]
    title, progress, *rows, link = share.splitlines()
    assert (title, progress) == ("Algeble · Variant 8", "Won with 2 rounds and 1 guess")
    assert [len(row) for row in rows if set(row) <= set("🟩🟨⬛")] == [8, 8]
    assert link == f"http://testserver/algeble/challenge/{play.puzzle_key}/"


def test_a_challenge_is_the_same_game_unranked(client):
    original = win()
    link = client.get("/algeble/gameseed/", {"gameseed": original.puzzle_key.lower()}).url
    assert client.get("/algeble/gameseed/", {"gameseed": f"http://hall{link}"}).url == link
    finish(client, client.post(link).url)
    assert (newest().puzzle, newest().status) == (original.puzzle, "won")
    assert {entry.play for entry in Entry.objects.all()} == {original}
    assert len(client.get(link).context["standings"].attempts) == 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("abc", "13 characters"),
        ("1" * 13, "slip"),
        (write_gameseed(Settings(listed=True), 0), "no secret"),
    ],
)
def test_a_bad_gameseed_says_why(client, typed, cause):
    assert cause in client.get("/algeble/gameseed/", {"gameseed": typed}).text
    for response in (send(f"/algeble/challenge/{typed}/") for send in (client.get, client.post)):
        assert (response.status_code, cause in response.text) == (404, True)


def test_a_custom_game_takes_all_nine_settings(client):
    ticked = dict.fromkeys(["redundant_secret", "redundant_entries", "repeated_guesses"], "on")
    fields = CUSTOM | ticked | {"source": "own", "pasted": "100+20*1\n1000-2*25"}
    client.post("/algeble/custom/", fields)
    assert newest().settings == asdict(Settings(8, True, 3, 2, False, True, True, False, True))
    assert (newest().puzzle["secret"], newest().ranked) == ("100+20*1", False)


@pytest.mark.parametrize(
    "wrong", [{"length": 7}, {"rounds": "many"}, {"guesses": ""}, {"source": 4}]
)
def test_a_wrong_setting_is_named(client, wrong):
    page = client.post("/algeble/custom/", CUSTOM | wrong)
    assert list(page.context["form"].errors) == list(wrong)
    assert not Play.objects.exists()


def test_an_uploaded_list_comes_back_with_its_faults_to_mend_or_play(client):
    text = "Equation,Result\r\n3+807−45,765\r\n1+2,3\r\n"
    file = SimpleUploadedFile("list.csv", text.encode("utf-16"))
    page = client.post("/algeble/custom/", CUSTOM | {"source": "own", "file": file})
    assert "Line 3 (1+2,3): Wrong length" in page.text
    assert text in page.text
    client.post("/algeble/custom/", CUSTOM | {"source": "own", "pasted": text, "anyway": ""})
    assert newest().puzzle["secret"] == "3+807-45"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no secret of length 8"), (b"PK\x03\x04", "workbook"), (b"1" * 200_001, "200 KB")],
    ids=["empty", "workbook", "large"],
)
def test_an_unusable_list_says_so_and_offers_the_generator(client, data, cause):
    file = SimpleUploadedFile("list", data)
    page = client.post("/algeble/custom/", CUSTOM | {"source": "own", "file": file})
    assert cause in page.text
    assert "the generator makes one" in page.text


def test_a_list_in_the_data_folder_is_offered(client, home):
    data_folder.prepare()
    equation_lists.slot_file(4).write_text("3+807-45")
    client.post("/algeble/custom/", CUSTOM | {"source": 4})
    assert newest().puzzle["secret"] == "3+807-45"


def test_layout_and_display_are_remembered(client):
    url, _play = start(client)
    assert "For example" in client.get(url).text
    client.post(url, {"layout": "beside"})
    client.post(url, {"display": "simple"})
    assert 'class="rows beside"' in client.get(url).text
    assert "For example" not in client.get(url).text


def test_a_challenge_resumes_and_lists_only_first_attempts_of_a_whole_class(owner):
    link = f"/algeble/challenge/{win(seed=5, ranked=False).puzzle_key}/"
    for _ in range(11):
        win(seed=5, ranked=False)
    url = owner.post(link).url
    assert owner.post(link).url == url
    win(owner.player, seed=5, ranked=False)
    assert len(owner.get(link).context["standings"].attempts) == 12
    owner.post(url, {"number": 0, "kind": "surrender"})
    assert owner.get(link).context["standings"].attempts[12].play.status == "lost"


def test_playing_a_custom_game_again_keeps_its_settings(client):
    like = write_gameseed(Settings(rounds=7), 1)
    assert client.get("/algeble/custom/", {"like": like}).context["form"]["rounds"].value() == 7


def test_playing_again_keeps_a_pasted_list_for_its_player_alone(owner, outsider):
    fields = CUSTOM | {"source": "own", "pasted": "1. 3+807-45\n2. 950 = 1000-2*25"}
    finish(owner, owner.post("/algeble/custom/", fields).url)
    again = f"/algeble/custom/?like={newest().puzzle_key}"
    assert owner.get(again).context["form"]["pasted"].value() == "3+807-45\n1000-2*25"
    assert not outsider.get(again).context["form"]["pasted"].value()


def test_a_list_sets_the_length(client):
    page = client.post(
        "/algeble/custom/", CUSTOM | {"source": "own", "pasted": "1000-2*25"}, follow=True
    )
    assert (newest().settings["length"], newest().puzzle["secret"]) == (9, "1000-2*25")
    assert "only one of length 9" in page.text
