import json

import pytest

from tests.processes import complaint, puzzlehall


@pytest.mark.parametrize(("mode", "level"), [("journey", 15), ("factorise", 7)])
def test_a_bots_replay_verifies_until_its_score_is_changed(tmp_path, mode, level):
    file = tmp_path / "replay.json"
    puzzlehall("divisor", "bot", "--mode", mode, "--level", level, "--seed", 1, "--out", file)
    replay = json.loads(file.read_text())
    verdict = json.loads(puzzlehall("divisor", "verify", file, "--json").stdout)
    assert (verdict["valid"], verdict["score"]) == (True, replay["score"])
    assert verdict["ticks"] == sum(ticks for _keys, ticks in replay["inputs"])
    forged = json.dumps(replay | {"score": replay["score"] + 1}).encode("utf-16")
    done = puzzlehall("divisor", "verify", "-", "--json", typed=forged)
    assert (done.returncode, json.loads(done.stdout)["valid"]) == (1, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("verify -", "not a JSON object"),
        ("bot --mode x", "--mode"),
        ("bot --mode factorise --level 11", "levels 1 to 10"),
        ("bot --level 16 --mode journey --out no/where", "no/where"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in complaint(puzzlehall("divisor", *arguments.split(), typed="[" * 100_000))
