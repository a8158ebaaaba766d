"""Checks every exercise in the catalog, and how often a wrong symbol passes by accident.

Run `puzzlehall blanks catalog` first. "accidents" or "sweep" as an argument runs just that part.
"""

import json
import random
import sys
from collections import Counter

from puzzlehall.blanks.examples import NUMPY, BlanksError, filled, mentions
from puzzlehall.blanks.game import Blanks, Hidden, State
from puzzlehall.blanks.jobs import Evaluate
from puzzlehall.blanks.judge import judge
from puzzlehall.blanks.tracks import TRACKS, runner_of
from puzzlehall.games.blanks import catalog_store

EXERCISES, SYMBOLS = 250, 20  # of each track


def shows_answer(example, name):
    view = Blanks().view(State("medium", example, (Hidden(name, "", "", []),)))
    shown = [view.caption, view.wanted.text, *(text for text, _blank in view.pieces)]
    return any(mentions(text, name) for text in shown)


def sweep(track, examples):
    tally = Counter(examples=len(examples))
    tally["the project's own"] = sum(not example.subject for example in examples)
    for name, category in (("easy", ""), ("easy in NumPy", NUMPY)):
        tally[name] = len(catalog_store.catalog().ids(track.name, category, easy=True))
    tally["not reproduced"] = 0
    for example in examples:
        places = {name: blank.places for name, blank in example.blanks.items()}
        code = filled(example.code, places, {name: name for name in places})
        if runner_of(example).call(Evaluate(code)).digest != example.result.digest:
            tally["not reproduced"] += 1
            print("  not reproduced:", json.dumps(example.code))
        tally["blanks"] += len(places)
        tally["answers shown"] += sum(shows_answer(example, name) for name in places)
    print(f"{track.title}: {dict(tally)}")


def accidents(track, examples, names):
    source, tried, passed = random.Random(1), Counter(), Counter()
    for example in source.sample(examples, EXERCISES):
        hidden = source.choice(sorted(example.blanks))
        blank = example.blanks[hidden]
        for answer in source.sample([name for name in names if name != hidden], SYMBOLS):
            tried[blank.sharp] += 1
            try:
                verdict = judge(
                    runner_of(example), example.code, {hidden: answer}, {hidden: blank.places}
                )
            except BlanksError:
                continue
            passed[blank.sharp] += verdict.verdict == "right"
    print(
        f"{track.title}: {passed.total()} of {tried.total()} passed by accident; "
        f"{passed[True]} of {tried[True]} where the blank is sharp"
    )


if __name__ == "__main__":
    catalog = catalog_store.catalog()
    for track in TRACKS.values():
        examples = catalog.playable(track.name)
        if "accidents" not in sys.argv:
            sweep(track, examples)
        if "sweep" not in sys.argv:
            names = {each.name for each in catalog.symbols(track.name) if each.category}
            accidents(track, examples, sorted(names))
