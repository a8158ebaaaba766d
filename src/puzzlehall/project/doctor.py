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
from http.client import HTTPConnection
from threading import Timer
from typing import Literal, NamedTuple

from puzzlehall.hall import home
from puzzlehall.hall.checks import Note, expect
from puzzlehall.i18n import gettext as _
from puzzlehall.project import startup
from puzzlehall.project.site_url import site_url
from puzzlehall.protocol import Refusal
from puzzlehall.text import read_text, size

_LEAST_FREE = 100_000_000
_SERVER_SECONDS = 120


class Finding(NamedTuple):
    subject: str
    verdict: Literal["ok", "note", "fault"]
    detail: str


def findings() -> Iterator[Finding]:
    basics = [_checked(_("data folder"), _folder)]
    if basics[0].verdict != "fault":
        basics.append(_checked(_("settings"), _settings))
    yield from basics
    checks: dict[str, Callable[[], str]] = {_("server"): _server}
    if basics[-1].verdict != "fault":  # The rest need Django, which is now set up.
        from puzzlehall.hall import plugins

        own = {_("secret key"): _key, _("address"): _address, _("database"): _database}
        checks = {**own, _("lists and packs"): _own_files, **checks}
        for plugin in plugins.installed().values():
            checks |= plugin.self_checks()
    yield from map(_checked, checks, checks.values())


def _checked(subject: str, check: Callable[[], str]) -> Finding:
    try:
        detail = check()
    except Exception as error:  # Reporting any failure is the doctor's job.
        return Finding(subject, "fault", str(error) if isinstance(error, Refusal) else repr(error))
    return Finding(subject, "note" if isinstance(detail, Note) else "ok", detail)


def _folder() -> str:
    home.prepare()
    free = shutil.disk_usage(home.folder()).free
    line = _("{folder}, with {free} free").format(folder=home.folder(), free=size(free))
    expect(free >= _LEAST_FREE, line)
    return line


def _settings() -> str:
    startup.set_up()
    line = _("the time zone is {zone}").format(zone=home.time_zone())
    known = {f"PUZZLEHALL_{name}" for name in home.SETTINGS}
    if unknown := sorted(
        each for each in os.environ.keys() - known if each.startswith("PUZZLEHALL_")
    ):
        return Note(_("{line}; {names} is no setting").format(line=line, names=", ".join(unknown)))
    return line


def _key() -> str:
    expect(len(home.secret_key()) >= 50, _("It is too short: use 50 random characters or more."))
    if os.environ.get("PUZZLEHALL_SECRET_KEY"):
        return _("from PUZZLEHALL_SECRET_KEY")
    is_private = os.name != "posix" or not home.key_file().stat().st_mode & 0o077
    expect(is_private, _("Others can read {path}: chmod 600 it.").format(path=home.key_file()))
    return str(home.key_file())


def _address() -> str:
    from django.core import checks

    if not (site := site_url()).is_secure:
        return Note(_("plain HTTP, which suits one computer or a network that you trust"))
    faults = [
        each for each in checks.run_checks(include_deployment_checks=True) if not each.is_silenced()
    ]
    expect(not faults, "; ".join(f"{each.id}: {each.msg}" for each in faults))
    return _("{url} passes Django's deployment check").format(url=site.origin + site.path)


def _database() -> str:
    from django.db import connection

    from puzzlehall.hall import database, file_sync

    with database.errors_as_refusals():
        if not database.is_in_use():
            return Note(_("{database} holds no hall yet").format(database=database.description()))
        if database.pending(connection):
            line = _("{database}; the next start brings it up to date")
            return Note(line.format(database=database.description()))
        database.check_integrity()
        expect(
            not file_sync.disagreements(),
            _("The last server to start had another key or time zone."),
        )
    return database.description()


def _server() -> str:
    """Checks that a server starts, on loopback and with a temporary data folder."""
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
            return expect(status == 200, _("Its home page gives status {n}.").format(n=status))
        if re.match(r"puzzlehall: |[\w.]+: ", line):  # It is a refusal, or a traceback's last line.
            errors.append(line.strip())
    raise Refusal("doctor", _("It does not start: {cause}").format(cause=errors[-1]))


def _own_files() -> str:
    from puzzlehall.hall import plugins

    files = {name: read_text(io.BytesIO(data)) for name, data in home.own_files().items()}
    faulty = [
        name
        for name, text in files.items()
        if any(each.has_faulty_lines(name, text) for each in plugins.installed().values())
    ]
    if faulty:
        return Note(_("some lines are faulty in {names}").format(names=", ".join(faulty)))
    return ", ".join(files) or _("none")
