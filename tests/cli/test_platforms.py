"""The hall on other systems and Pythons. CI runs this file on the newest Python too."""

import json
import os
import socket
from contextlib import ExitStack
from urllib.error import HTTPError

import click
import pytest
from click.testing import CliRunner

from puzzlehall.blanks.course.lessons import course
from puzzlehall.cli import serve
from puzzlehall.divisor import world
from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.project import server as web_server
from tests.algeble.support import entry_for
from tests.hall.support import PASSWORD
from tests.processes import (
    WITHOUT_FORK,
    Server,
    Visitor,
    eventually,
    newest_puzzle,
    puzzlehall,
    stored,
)

WRONG = {"python": ["len", "sum"], "wolfram": ["Length", "Total"]}


def play_algeble(visitor, home):
    visitor.post("/algeble/new/", mode="standard", length=8)
    puzzle = newest_puzzle(home)
    visitor.post("", number=0, kind="entry", text=entry_for(puzzle["targets"][0]))
    assert "results still fit" in visitor.post("", hint="results", agreed=1)
    visitor.post("", number=1, kind="begin-guessing")
    visitor.post("", number=2, kind="guess", text=puzzle["result"])


def play_a_blank(visitor, home, track):
    """The catalog is empty at first, so the server has to harvest and check the exercise."""
    eventually(lambda: visitor.post("/blanks/new/", track=track) and "exercise" in visitor.url, 180)
    right = newest_puzzle(home)["hidden"][0]["name"]
    visitor.post("", number=0, answer=next(name for name in WRONG[track] if name != right))
    [(status, moves)] = stored(home, "SELECT status, moves FROM hall_play ORDER BY id DESC LIMIT 1")
    assert json.loads(moves)[0]["move"]["gave"]
    if status == "open":  # Any symbol may happen to give the same result.
        visitor.post("", number=1, answer=right)


def play_a_lesson(visitor, track):
    visitor.post(f"/learn/{track}/next/", step="read")
    assert "Not yet." in visitor.post("", number=0, answer=WRONG[track][0])
    visitor.post("", number=1, answer=course(track)[0].exercises[0].answers[0])


def play_divisor(visitor, home):
    visitor.post("/divisor/new/", mode="tutorial")
    [(settings, seed)] = stored(home, "SELECT settings, seed FROM hall_play WHERE game = 'divisor'")
    stored(home, "UPDATE hall_play SET started_at = '2020-01-01 00:00:00' WHERE game = 'divisor'")
    replay = replay_by_bot(world.Settings(**json.loads(settings)), seed)
    visitor.post_json("result/", replay.as_json())


@pytest.mark.parametrize("can_fork", [True, False])
def test_a_new_hall_serves_every_game(home, monkeypatch, can_fork):
    if not can_fork:
        monkeypatch.setenv("PYTHONPATH", str(WITHOUT_FORK), prepend=os.pathsep)
    with Server(home, builds=True) as server:
        visitor = Visitor(server.url)
        visitor.get(server.invitation)
        visitor.post("", name="host", new_password=PASSWORD)
        play_algeble(visitor, home)
        play_divisor(visitor, home)
        for track in WRONG:
            play_a_lesson(visitor, track)
            play_a_blank(visitor, home, track)
        assert "abab" in visitor.get("/squigby/results/?pattern=(ab){2}")
    assert stored(home, "SELECT status FROM hall_play") == [("won",)] * 6
    assert "Traceback" not in server.log


def test_the_doctor_finds_a_server_process_that_does_not_start(home, tmp_path, monkeypatch):
    (tmp_path / "a2wsgi.py").write_text("raise ImportError('it is broken')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    done = puzzlehall("doctor", "--json")
    faults = [each for each in json.loads(done.stdout)["checks"] if each["verdict"] == "fault"]
    assert (done.returncode, [each["subject"] for each in faults]) == (1, ["server"])
    assert "ImportError: it is broken" in faults[0]["detail"]


def test_posts_that_stall_in_mid_body_freeze_nothing(home):
    head = b"POST /algeble/custom/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\nx="
    with Server(home) as server, ExitStack() as stack:
        for _each in range(300):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(head)
        visitor = Visitor(server.url)
        assert visitor.get("/healthz") == "ok\n"
        visitor.get("/")
        assert "Round 1 of" in visitor.post("/algeble/new/", mode="standard", length=8)
        for size in (1_000_001, 20_000_000):  # The larger cannot all wait in a socket's buffer.
            with pytest.raises(HTTPError, match="413"):
                visitor.post("/algeble/custom/", pasted="x" * size)
        stack.close()
        assert "Round 1 of" in visitor.post("/algeble/new/", mode="standard", length=8)
    assert "Traceback" not in server.log


def test_two_halls_on_one_host_name_keep_their_guests(tmp_path):
    with Server(tmp_path / "a") as one, Server(tmp_path / "b") as two:
        visitor, games = Visitor(one.url), []
        for hall in (one, two):
            visitor.get(hall.url)
            visitor.post("/algeble/new/", mode="standard", length=8)
            games.append(visitor.url)
        assert all("Round 1 of" in visitor.get(game) for game in games)
        visitor.post("/accounts/sign-out/")
        assert "Round 1 of" in visitor.get(games[0])
        with pytest.raises(HTTPError, match="404"):
            visitor.get(games[1])


def test_windows_says_that_it_has_one_server_process(monkeypatch):
    def refuse(*_arguments):
        raise click.Abort

    monkeypatch.setattr(serve.sys, "platform", "win32")
    monkeypatch.setattr(web_server, "check_address", refuse)
    assert "one server process" in CliRunner().invoke(serve.serve, ["--workers", "4"]).stderr


def test_the_qr_code_sets_its_own_colours():
    announce = click.command()(lambda: serve._announce_to_phones("http://10.1.2.3:8000/"))
    rows = CliRunner().invoke(announce, color=True).stdout.splitlines()[1:]
    assert len(rows) > 10
    assert all(row.startswith("\x1b[38;5;231m\x1b[48;5;16m") for row in rows)
    assert set(click.unstyle(rows[0])) == {"█"}
