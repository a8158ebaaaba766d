"""The doctor's checks. Each gives a line, or raises a Refusal that says what is wrong."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from threading import Timer
from typing import Literal, NamedTuple

from puzzlehall import algeble, strings
from puzzlehall.blanks.judge import judge
from puzzlehall.blanks.pack_files import read_pack
from puzzlehall.blanks.tracks import TRACKS, Track
from puzzlehall.divisor import bot, replay, world
from puzzlehall.hall import home, shelves
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import read_text, size
from puzzlehall.web import startup
from puzzlehall.web.site_url import site_url

_LEAST_FREE = 100_000_000
_SERVER_SECONDS = 120
_TRIALS = {
    "wolfram": ("Sort[{3, 1, 2}]", {"Sort": "Union"}),
    "python": ("max([3, 1, 2])", {"max": "len"}),
}


class Finding(NamedTuple):
    subject: str
    verdict: Literal["ok", "note", "fault"]
    detail: str


class _Note(str):
    """Worth knowing, but no fault."""


def findings() -> Iterator[Finding]:
    basics = [_checked(_("data folder"), _folder)]
    if basics[0].verdict != "fault":
        basics.append(_checked(_("settings"), _settings))
    yield from basics
    checks: dict[str, Callable[[], str]] = {}
    if basics[-1].verdict != "fault":
        checks |= {_("secret key"): _key, _("address"): _address, _("database"): _database}
        checks[_("lists and packs")] = _own_files
    checks[_("server")] = _server
    checks |= {"Algeble": _algeble, "LuckyDivisor": _divisor, _("strings"): _strings}
    checks |= {track.title: partial(_track, track) for track in TRACKS.values()}
    yield from map(_checked, checks, checks.values())


def _checked(subject: str, check: Callable[[], str]) -> Finding:
    try:
        detail = check()
    except Exception as error:  # whatever it is, it is what the doctor is for
        return Finding(subject, "fault", str(error) if isinstance(error, Refusal) else repr(error))
    return Finding(subject, "note" if isinstance(detail, _Note) else "ok", detail)


def _expect(is_so: object, otherwise: str = "") -> None:
    if not is_so:
        raise Refusal(
            "doctor", otherwise or _("It gives a wrong answer. Install Puzzlehall afresh.")
        )


def _folder() -> str:
    home.prepare()
    free = shutil.disk_usage(home.folder()).free
    line = _("{folder}, with {free} free").format(folder=home.folder(), free=size(free))
    _expect(free >= _LEAST_FREE, line)
    return line


def _settings() -> str:
    startup.set_up()
    line = _("the time zone is {zone}").format(zone=home.time_zone())
    known = {f"PUZZLEHALL_{name}" for name in home.SETTINGS}
    if unknown := sorted(
        each for each in os.environ.keys() - known if each.startswith("PUZZLEHALL_")
    ):
        return _Note(_("{line}; {names} is no setting").format(line=line, names=", ".join(unknown)))
    return line


def _key() -> str:
    _expect(len(home.secret_key()) >= 50, _("It is too short: use 50 random characters or more."))
    if os.environ.get("PUZZLEHALL_SECRET_KEY"):
        return _("from PUZZLEHALL_SECRET_KEY")
    is_private = os.name != "posix" or not home.key_file().stat().st_mode & 0o077
    _expect(is_private, _("Others can read {path}: chmod 600 it.").format(path=home.key_file()))
    return str(home.key_file())


def _address() -> str:
    from django.core import checks

    if not (site := site_url()).is_secure:
        return _Note(_("plain HTTP, which suits one computer or a network that you trust"))
    faults = [
        each for each in checks.run_checks(include_deployment_checks=True) if not each.is_silenced()
    ]
    _expect(not faults, "; ".join(f"{each.id}: {each.msg}" for each in faults))
    return _("{url} passes Django's deployment check").format(url=site.origin + site.path)


def _database() -> str:
    from django.db import connection

    from puzzlehall.hall import database, sharing

    with database.explaining():
        if not database.is_in_use():
            return _Note(_("{database} holds no hall yet").format(database=database.description()))
        if database.pending(connection):
            line = _("{database}; the next start brings it up to date")
            return _Note(line.format(database=database.description()))
        database.check_integrity()
        _expect(
            not sharing.disagreements(), _("The last server to start had another key or time zone.")
        )
    return database.description()


def _server() -> str:
    """Serves a scratch hall on loopback, so the real one's data is not touched."""
    command = [sys.executable, "-P", "-m", "puzzlehall", "serve", "--no-browser", "--port", "0"]
    others = {name: value for name, value in os.environ.items() if "PUZZLEHALL" not in name}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        subprocess.Popen(
            command,
            env=others | {"PUZZLEHALL_HOME": scratch},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as server,
    ):
        giving_up = Timer(_SERVER_SECONDS, server.kill)
        giving_up.start()
        try:
            _expect_a_page(server.stdout or ())
        finally:
            giving_up.cancel()
            server.terminate()
            server.communicate()
    return _("a server process starts, and serves the home page")


def _expect_a_page(output: Iterable[str]) -> None:
    """Asks for the home page of a server, once its output has named its port."""
    errors = [_("it gave no answer")]
    for line in output:
        if found := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
            with closing(HTTPConnection("127.0.0.1", int(found[1]), _SERVER_SECONDS)) as visitor:
                visitor.request("GET", "/")
                status = visitor.getresponse().status
            return _expect(status == 200, _("Its home page gives status {n}.").format(n=status))
        if re.match(r"puzzlehall: |[\w.]+: ", line):  # It is a refusal, or a traceback's last line.
            errors.append(line.strip())
    raise Refusal("doctor", _("It does not start: {cause}").format(cause=errors[-1]))


def _own_files() -> str:
    files, unused = home.own_files(), []
    for name, data in files.items():
        text = read_text(io.BytesIO(data))
        is_pack = name.startswith("packs/")
        if (
            read_pack(text)[1]
            if is_pack
            else algeble.read_equations(text, allow_redundancy=True).rejected
        ):
            unused.append(name)
    if unused:
        return _Note(_("some lines are faulty in {names}").format(names=", ".join(unused)))
    return ", ".join(files) or _("none")


def _algeble() -> str:
    secret = algeble.check(next(algeble.generate(8, 1)))
    clues = [("7+299-38", algeble.clue(secret.text, "7+299-38"))]
    _expect(secret.value in algeble.solve(8, clues, extra_logic=False).odds)
    return _("it deals and solves")


def _divisor() -> str:
    _expect(not replay.summary_of(bot.replay_by_bot(world.Settings(numbers=(6,)), 1))["fault"])
    return _("it plays and verifies")


def _strings() -> str:
    _expect(strings.from_regex("[ab]{3}").count() == 2**3)
    return _("it counts")


def _track(track: Track) -> str:
    _expect(judge(track, *_TRIALS[track.name]).verdict == "right")
    done, total = shelves.catalog().progress(track.name)
    if done < total or not total:
        return _Note(_("it judges; serving will finish its catalog"))
    return _("it judges; {total:,} examples are checked").format(total=total)
