import os
import re
import shutil
import socket
import stat
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urljoin

import pytest
from uv import find_uv_bin

from puzzlehall.cli import serve
from puzzlehall.hall import home as data_folder
from puzzlehall.project import server as web_server
from puzzlehall.protocol import Refusal
from tests.algeble.support import entry_for
from tests.hall.support import PASSWORD
from tests.processes import (
    Server,
    Visitor,
    complaint,
    eventually,
    newest_puzzle,
    posix_only,
    puzzlehall,
    stored,
)

ROOT = Path(__file__).parents[2]


def playing(server):
    visitor = Visitor(server.url)
    visitor.get("/")
    visitor.post("/algeble/new/", mode="standard", length=8)
    return visitor


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


@posix_only
def test_the_hosts_link_is_printed_until_it_is_used(home):
    with Server(home, builds=True) as server:
        visitor = Visitor(server.url)
        visitor.get(server.invitation)
        assert "desk" in visitor.post(server.invitation, name="host", new_password=PASSWORD)
    assert (server.process.returncode, re.findall(r",\d+ (\w+)", server.log)) == (0, ["INFO"] * 2)
    assert stat.S_IMODE((home / "secret-key").stat().st_mode) == 0o600
    password = puzzlehall("reset-password", "host").stdout.strip()
    with Server(home) as server:
        assert server.invitation is None
        visitor.url = server.url
        assert "desk" in visitor.post("/accounts/sign-in/", name="host", password=password)


def test_killing_the_server_after_a_move_loses_nothing(home):
    with Server(home) as server:
        visitor = playing(server)
        entry = entry_for(newest_puzzle(home)["targets"][0])
        visitor.post("", number=0, kind="entry", text=entry)
        server.process.kill()
    eventually(lambda: is_closed(server.port))
    with Server(home, "--port", server.port):
        assert "Round 2 of 35" in visitor.get("")


def test_one_move_sent_many_times_at_once_counts_once(home):
    with Server(home, "--workers", 2) as server, ThreadPoolExecutor(12) as pool:
        visitor = playing(server)
        move = {"number": 0, "kind": "entry", "text": entry_for(newest_puzzle(home)["targets"][0])}
        pages = list(pool.map(lambda _: visitor.post("", **move), range(12)))
    assert all("Round 2 of 35" in page for page in pages)
    assert stored(home, "SELECT move_count FROM hall_play") == [(1,)]


def test_first_starts_at_once_share_one_database(home):
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: puzzlehall("algeble", typed="1\n1\n8\n"), range(3)))
    assert [done.stderr for done in runs] == [""] * 3
    assert stored(home, "SELECT count(*) FROM hall_play") == [(3,)]


def test_a_port_in_use_is_refused_even_if_a_hall_has_it(home, server):
    assert "is in use" in complaint(puzzlehall("serve", "--port", server.port))


def test_a_data_folder_that_is_a_file(home):
    home.write_text("")
    assert "Cannot use the data folder" in complaint(puzzlehall("serve", "--port", 0))


@posix_only
def test_a_read_only_data_folder(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("PUZZLEHALL_HOME", folder)
        Path(folder).chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # nothing is read-only to root
        try:
            with pytest.raises(Refusal, match="Permission denied"):
                data_folder.prepare()
        finally:
            os.seteuid(user)


def test_an_unknown_time_zone(home, monkeypatch):
    monkeypatch.setenv("PUZZLEHALL_TIME_ZONE", "Mars/Olympus")
    assert "Mars/Olympus" in complaint(puzzlehall("serve", "--port", 0))


def test_data_from_a_newer_version_is_refused(home):
    puzzlehall("algeble")
    stored(home, "INSERT INTO django_migrations VALUES (999, 'hall', '9999_later', '2030-01-01')")
    assert "newer" in complaint(puzzlehall("serve", "--port", 0))


def test_an_installed_wheel_serves_outside_the_checkout(home, tmp_path):
    def uv(*arguments):
        subprocess.run([find_uv_bin(), "--quiet", *arguments], check=True, cwd=tmp_path)

    shutil.copy(ROOT / "constraints.txt", tmp_path)
    uv("build", ROOT, "--out-dir", ".", "--python", sys.executable)
    uv("venv", "env", "--python", sys.executable)
    uv("pip", "install", "--python", "env", "-c", "constraints.txt", *tmp_path.glob("*.whl"))
    with Server(home, command=[tmp_path / "env/bin/puzzlehall"], builds=True) as server:
        visitor = playing(server)
        files = re.findall(r'"(/static/[^"]+)"', visitor.get(""))
        assert len(files) > 5
        assert all(visitor.opener.open(urljoin(server.url, file)).read() for file in files)
        assert "Idioma" in visitor.get("/about/", headers={"Accept-Language": "es"})


def test_lan_prints_the_machines_address_and_its_qr_code(monkeypatch, capsys):
    monkeypatch.setattr(web_server, "_own_ip", lambda: "10.1.2.3")
    everywhere = web_server.Address(ip_address("0.0.0.0"), 8000)
    serve._announce_to_phones(everywhere.lan_url())
    printed = capsys.readouterr().out
    assert ("http://10.1.2.3:8000/" in printed, "█" in printed) == (True, True)
    assert (everywhere.url(), everywhere.allowed_host) == ("http://127.0.0.1:8000/", "*")


def test_the_idle_connections_of_many_browsers_keep_nobody_out(home):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, before)
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, before[1]))  # as on most systems
        server = stack.enter_context(Server(home))
        resource.setrlimit(resource.RLIMIT_NOFILE, (2048, before[1]))
        for _each in range(1100):
            browser = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, 10)))
            browser.request("GET", "/healthz")
            assert browser.getresponse().read() == b"ok\n"
