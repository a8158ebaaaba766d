"""Mutates sound input for every parser and form, and links for a real server.

Usage: fuzz.py [SECONDS for each] [FIRST SEED] [NAME...]

Only results and refusals may come back. The names are those that it prints.
"""

import sys
import time
import traceback
from collections import Counter
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import count
from types import SimpleNamespace

from classroom import browser_of, new_class, new_hall
from serving import Server

from tests import fuzzing, fuzzing_pages


class OverSocket:
    """As much of Django's test client as `fuzz_link` needs."""

    def __init__(self, port, session):
        self.port, self.headers = port, {"Cookie": f"puzzlehall_session={session}"}

    def get(self, link):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("GET", link, headers=self.headers)
            return SimpleNamespace(status_code=connection.getresponse().status)


def try_out(name, trial, seconds, first):
    """Returns how many trials had each outcome."""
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
    return outcomes


if __name__ == "__main__":
    numbers = [int(each) for each in sys.argv[1:] if each.isdecimal()]
    names = [each for each in sys.argv[1:] if not each.isdecimal()]
    seconds, first = [*numbers, *(20, 1000)[len(numbers) :]]
    with new_hall() as (folder, _postgres):
        client = browser_of(new_class(2)[0])
        links, forms = fuzzing_pages.links_for(client), fuzzing_pages.forms_for(client)
        with Server(folder) as server:
            over_socket = OverSocket(server.port, client.cookies["puzzlehall_session"].value)
            trials = {name: partial(fuzzing.fuzz, name) for name in fuzzing.parsers()}
            trials["forms"] = partial(fuzzing_pages.fuzz_form, client, forms)
            trials["links"] = partial(fuzzing_pages.fuzz_link, over_socket, links)
            outcomes = [try_out(name, trials[name], seconds, first) for name in names or trials]
        print(server.log)
    total = sum(outcomes, Counter())
    print(f"{total.total():,} inputs, {total['FAULTS']} faults")
    sys.exit(bool(total["FAULTS"]))
