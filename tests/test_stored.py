"""Halls that earlier versions stored, in tests/stored. Every version must open them whole."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from tests.algeble.support import entry_for
from tests.hall.support import PASSWORD
from tests.processes import Server, Visitor, environment_for, puzzlehall

HALLS = sorted(Path(__file__).with_name("stored").iterdir())
# The first release's own results gave these: each pupil's score, and then each puzzle's.
MARKS = [["100"] * 6, ["40", "0", "0", "0", "100", "100"]]


def assert_marks_unchanged(teacher, results):
    def first_two(url):
        return list(csv.reader(teacher.get(url).splitlines()))[1:3]

    rows = first_two(f"{results}results.csv")
    assert [row[2:4] + row[5::2] for row in rows] == [["finished", *each] for each in MARKS]
    klass = re.search(r"/classes/class/(\w+)/", teacher.get(results))[1]
    rows = first_two(f"/gradebook/class/{klass}/gradebook.csv")
    assert [row[6] for row in rows] == [each[0] for each in MARKS]


def assert_whole(home, facts, **settings):
    with Server(home, **settings) as server:
        people = {name: Visitor(server.url, session) for name, session in facts["sessions"].items()}
        for name, plays in facts["plays"].items():
            data = json.loads(people[name].get("/accounts/download/"))["plays"]
            found = [
                [each["game"], each["status"], each.get("score", 0), len(each["moves"])]
                for each in data
            ]
            assert sorted(found) == sorted([game, *rest] for game, _token, *rest in plays)
            for game, token, *_rest in plays:
                people[name].get(f"/{game}/play/{token}/")
                assert people[name].url.startswith(f"{server.url}{game}/")

        member, (first, *_others, left) = people["member"], facts["plays"]["member"]
        assert "19,211,648" in member.get(f"/algeble/play/{first[1]}/review/")
        target = int(member.get(f"/algeble/play/{left[1]}/").partition('id="target">')[2][:3])
        assert "Round 3 of" in member.post("", number=1, kind="entry", text=entry_for(target))
        assert "member" in people["pupil"].get("/leaderboards/?board=divisor-journey")
        assert "The hall&#x27;s list 1" in member.get("/algeble/custom/")
        assert_marks_unchanged(people["teacher"], facts["results"])
        assert "100%" in people["pupil"].get("/gradebook/")

        if languages := facts.get("languages"):
            card, of_class = languages["card"]
            assert f'<html lang="{languages["guest"]}"' in people["guest"].get("/about/")
            (latecomer := Visitor(server.url)).get("/classes/join/")
            assert f'<html lang="{of_class}"' in latecomer.post("/classes/join/", code=card)

        stranger = Visitor(server.url)
        assert "It should give" in stranger.get(facts["exercise"])
        assert "teacher" in stranger.get(f"/accounts/invitation/{facts['invitation']}/")
        assert "Factors and expressions" in stranger.post("/classes/join/", code=facts["card"])
        assert "History" in stranger.post("/accounts/sign-in/", name="member", password=PASSWORD)
    assert ("ERROR" in server.log, server.invitation) == (False, None)
    assert (home / "packs/own.txt").exists()


@pytest.fixture(params=HALLS, ids=lambda folder: folder.name)
def kept(request, home, built_home):
    home.mkdir()
    shutil.copy(built_home / "catalog.sqlite3", home)
    return request.param, json.loads((request.param / "facts.json").read_text())


def test_a_stored_data_folder_opens_whole(kept, home):
    folder, facts = kept
    shutil.copytree(folder / "home", home, dirs_exist_ok=True)
    assert_whole(home, facts)


def test_a_stored_backup_restores_whole(kept, home, database_url):
    folder, facts = kept
    environment = environment_for(home, database_url=database_url)
    assert puzzlehall("restore", folder / "backup.zip", "--yes", env=environment).returncode == 0
    assert_whole(home, facts, database_url=database_url)
