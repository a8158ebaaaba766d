"""Languages in real processes: the terminal, a confined worker, and a live game's streams."""

import os
import re
import sys
from contextlib import ExitStack

import pexpect
import pytest
from django.utils import translation

from puzzlehall.blanks.course import running
from puzzlehall.protocol import Refusal
from tests.lesson import Stream
from tests.processes import COMMAND, Server, Visitor, posix_only, puzzlehall, stored


@posix_only
@pytest.mark.parametrize(
    ("setting", "options", "said"),
    [
        ({"LANG": "es_MX.UTF-8"}, [], "No se puede leer"),
        ({"LANG": "zh_CN.UTF-8"}, [], "无法读取"),
        ({"LANG": "es_ES.UTF-8", "LANGUAGE": "de:en:fr"}, [], "Cannot read"),
        ({"LANG": "es_ES.UTF-8"}, ["--json"], "Cannot read"),
    ],
)
def test_a_terminal_follows_lang_and_json_does_not(home, setting, options, said):
    unset = dict.fromkeys(("LANGUAGE", "LC_ALL", "LC_MESSAGES"), "")
    environment = os.environ | unset | setting | {"PYTHONUTF8": "1"}
    arguments = ["roster", "no-such-file.csv", *options]
    shown = pexpect.spawn(sys.executable, [*COMMAND[1:], *arguments], env=environment).read()
    assert said in shown.decode()
    assert "Cannot read" in puzzlehall(*arguments, env=environment).stderr


@posix_only
def test_a_command_that_opens_the_hall_follows_the_terminal_too(home):
    environment = os.environ | {"LANGUAGE": "es", "PYTHONUTF8": "1"}
    arguments = [*COMMAND[1:], "reset-password", "nobody"]
    assert b"Ninguna cuenta" in pexpect.spawn(sys.executable, arguments, env=environment).read()


def test_a_worker_that_may_open_no_file_still_translates():
    with translation.override("es"), pytest.raises(Refusal, match="no está bien escrito"):
        running.run("wolfram", "Range[")


def test_each_player_of_a_live_game_has_a_stream_in_their_own_language(tmp_path):
    waiting = {"es": "empezará pronto", "fr": "va bientôt", "zh-hans": "马上开始"}
    asked = {"es": "Ronda 1 de", "fr": "Manche 1 sur", "zh-hans": "第 1 轮"}
    with Server(tmp_path / "home") as server, ExitStack() as stack:
        host, streams = Visitor(server.url), {}
        host.get("/live/")
        host.post("/live/new/", offer="factors")
        [(token,)] = stored(server.home, "SELECT token FROM hall_livegame")
        for code in waiting:
            player = Visitor(server.url)
            player.get("/live/join/")
            player.post("/language/", language=code)
            player.post(f"/live/join/{token}/")
            [session] = (each.value for each in player.cookies if each.name.endswith("session"))
            streams[code] = stack.enter_context(Stream(server, f"live/play/{token}/feed/", session))
            assert streams[code].is_pushed
            assert waiting[code] in streams[code].next()["html"]
        host.post(f"/live/host/{token}/act/", next=0)
        for code, stream in streams.items():
            message = stream.next(lambda each: re.search("asked-1", each.get("html", "")))
            assert asked[code] in message["html"]
