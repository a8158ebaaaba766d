"""The real command and the real server, each in a process of its own."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.cookiejar import Cookie, CookieJar
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest
from filelock import FileLock, Timeout

from puzzlehall.blanks.tracks import TRACKS

COMMAND = [sys.executable, "-m", "puzzlehall"]
WITHOUT_FORK = Path(__file__).with_name("without_fork")

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals, file modes or a pty")


def puzzlehall(*arguments, typed=b"", **options):
    typed = typed.encode() if isinstance(typed, str) else typed
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def environment_for(home, **settings):
    named = {f"PUZZLEHALL_{name.upper()}": str(value) for name, value in settings.items()}
    return os.environ | {"PUZZLEHALL_HOME": str(home)} | named


def complaint(done):
    """The one line with which a command refused its input."""
    assert done.returncode == 2, done
    [line] = done.stderr.splitlines()
    return line


def eventually(probe, seconds=30):
    """The probe's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def workers_of(pid):
    """All the processes under one."""
    with suppress(psutil.NoSuchProcess):
        return [child.pid for child in psutil.Process(pid).children(recursive=True)]
    return []


def stored(home, query, *values):
    with closing(sqlite3.connect(home / "hall.sqlite3", isolation_level=None)) as database:
        return database.execute(query, values).fetchall()


def newest_puzzle(home):
    return json.loads(stored(home, "SELECT puzzle FROM hall_play ORDER BY id DESC")[0][0])


class Server:
    def __init__(self, home, *arguments, command=COMMAND, builds=False, **settings):
        """`settings` are those of the environment, as in `site_url=…`.

        Unless it `builds` the catalog, which takes a whole core, it is kept waiting for its turn.
        """
        self.home, self.locks = home, ExitStack()
        for track in () if builds else TRACKS:
            with suppress(Timeout):
                lock = FileLock(home / f"catalog-{track}.lock", timeout=0, thread_local=False)
                self.locks.enter_context(lock)
        self.process = subprocess.Popen(
            [*command, "serve", "--no-browser", "--port", "0", *map(str, arguments)],
            env=environment_for(home, **settings),
            cwd=home.parent,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.greeting
            self.greeting += line
        links = re.findall(r"https?://\S+", self.greeting)
        self.url = next(link for link in links if link.startswith("http://127.0.0.1"))
        self.invitation = next((link for link in links if "invitation" in link), None)
        self.port = urlsplit(self.url).port
        self.reader = ThreadPoolExecutor(1).submit(self.process.stdout.read)  # so it never blocks

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.wait(30)
        self.locks.close()
        # Which requests were slow depends on the machine.
        self.log = re.sub(r".* WARNING .*: [23]\d\d in \d+ ms\n", "", self.reader.result(30))
        self.process.stdout.close()


class Visitor:
    """A browser with cookies and without scripts."""

    def __init__(self, url, session=None):
        self.url, self.cookies = url, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        if session:
            where = None, False, "127.0.0.1", False, False, "/", True
            unending = False, None, False, None, None, {}
            self.cookies.set_cookie(Cookie(0, "puzzlehall_session", session, *where, *unending))

    def get(self, path, body=None, headers=None):
        request = Request(urljoin(self.url, path), body, headers or {})
        with self.opener.open(request, timeout=30) as response:
            self.url = response.url
            return response.read().decode()

    def post(self, path, **fields):
        return self.get(path, urlencode({"csrfmiddlewaretoken": self.token, **fields}).encode())

    def post_json(self, path, data):
        headers = {"X-CSRFToken": self.token, "Content-Type": "text/plain"}
        return self.get(path, json.dumps(data).encode(), headers)

    @property
    def token(self):
        [token] = [cookie.value for cookie in self.cookies if cookie.name == "puzzlehall_csrf"]
        return token
