"""Reviews of games of length 10 through a real server, and what they do to other visitors."""

import statistics
from concurrent.futures import ThreadPoolExecutor

from classroom import entry_for, new_hall
from meters import millis_of
from serving import Server, Visitor, watching_a_page

GAMES, ROUNDS = 12, 6


def finished_game(server):
    visitor = Visitor(server.url)
    visitor.get("/")
    page = visitor.post("/algeble/new/", mode="standard", length=10)
    for number in range(ROUNDS):
        entry = entry_for(int(page.partition('id="target">')[2][:3]), 10)
        page = visitor.post("", number=number, kind="entry", text=entry)
    visitor.post("", number=ROUNDS, kind="surrender")
    return visitor


def review(visitor):
    page = visitor.get("review/")
    while "The coach is thinking" in page:
        page = visitor.get("")
    assert "Certain at round" in page


if __name__ == "__main__":
    with (
        new_hall() as (folder, _postgres),
        Server(folder) as server,
        ThreadPoolExecutor(GAMES) as pool,
    ):
        alone, at_once = ([finished_game(server) for _game in range(GAMES)] for _way in range(2))
        first = statistics.median(millis_of(lambda each=each: review(each)) for each in alone)
        again = statistics.median(millis_of(lambda each=each: each.get("")) for each in alone)
        print(f"a review of {ROUNDS} rounds: median {first:.0f} ms, and {again:.0f} ms after that")
        with watching_a_page(server, f"during {GAMES} reviews at once"):
            list(pool.map(review, at_once))
