"""Mutates sound input for every parser, and links for a real server. Only refusals may come back.

Usage: fuzz.py [SECONDS for each] [FIRST SEED]
"""

import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from classroom import browser_of, new_class, open_new_hall
from serving import Server

from tests import fuzzing


class OverSocket:
    """As much of Django's test client as `fuzz_link` needs."""

    def __init__(self, port, session):
        self.port, self.headers = port, {"Cookie": f"puzzlehall_session={session}"}

    def get(self, link):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("GET", link, headers=self.headers)
            return SimpleNamespace(status_code=connection.getresponse().status)


def faults_in(name, trial, seconds, first):
    outcomes, places, slowest, end = Counter(), set(), 0, time.monotonic() + seconds
    for seed in count(first):
        if (began := time.monotonic()) > end:
            break
        try:
            outcomes["taken" if trial(seed) in (True, 200, 302) else "refused"] += 1
        except Exception as error:
            outcomes["FAULTS"] += 1
            if (place := traceback.extract_tb(error.__traceback__)[-1][:2]) not in places:
                places.add(place)
                traceback.print_exception(error, limit=-3)
        slowest = max(slowest, time.monotonic() - began)
    print(f"{name}: {dict(outcomes)}; the slowest took {slowest:.2f} s", flush=True)
    return outcomes["FAULTS"]


if __name__ == "__main__":
    seconds, first = map(int, [*sys.argv[1:], *(20, 1000)[len(sys.argv) - 1 :]])
    faults = sum(
        faults_in(name, partial(fuzzing.fuzz, name), seconds, first) for name in fuzzing.parsers()
    )
    with tempfile.TemporaryDirectory() as folder:
        open_new_hall(folder)
        client = browser_of(new_class(2)[0])
        links = fuzzing.links_for(client)
        with Server(Path(folder)) as server:
            over_socket = OverSocket(server.port, client.cookies["puzzlehall_session"].value)
            faults += faults_in(
                "links", partial(fuzzing.fuzz_link, over_socket, links), seconds, first
            )
        print(server.log)
    sys.exit(bool(faults))
