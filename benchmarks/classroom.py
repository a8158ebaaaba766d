"""A hall with classes at work, for the benchmarks that need one. Enter `new_hall` first."""

import os
import random
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from datetime import timedelta
from functools import cache, partial
from pathlib import Path

from meters import median_millis
from serving import copy_catalog

from puzzlehall.algeble.settings import Settings
from puzzlehall.divisor import world
from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.factorise import levels
from puzzlehall.divisor.replay import replay_in
from puzzlehall.project.startup import open_hall
from tests.algeble.support import entry_for
from tests.divisor.support import calm_moves, parts_of
from tests.postgres import Postgres

RUN = asdict(world.Settings("journey", 3, numbers=(6, 12, 20, 45)))
TERM = [
    ("Factors", [levels.Settings(3, ((number,),)) for number in (12, 14, 21)]),
    ("HCF", [levels.Settings(7, (pair,)) for pair in ((12, 18), (14, 21), (8, 12))]),
    ("LCM", [levels.Settings(9, (pair,)) for pair in ((4, 6), (6, 9), (6, 14))]),
]


@contextmanager
def new_hall(database="sqlite", within=None, secret_key=None):
    """Opens a hall in this process. Yields its folder, and its PostgreSQL if it has one."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=within))
        postgres = None if database == "sqlite" else stack.enter_context(Postgres(within))
        url = postgres.new_database() if postgres else ""
        os.environ |= {"PUZZLEHALL_HOME": folder, "PUZZLEHALL_DATABASE_URL": url}
        if secret_key:
            Path(folder, "secret-key").write_text(secret_key)
        copy_catalog(folder)
        open_hall("testserver")
        yield Path(folder), postgres


def new_class(size, name="7B", repeats=1):
    """A teacher, and their class of so many, with an assignment from all three games."""
    from puzzlehall.games.blanks import exercises
    from puzzlehall.hall import players
    from puzzlehall.hall.models import Assignment, Player
    from puzzlehall.hall.plugins import Deal
    from puzzlehall.hall.school import assignments, classes, enrolment

    teacher = players.new_guest(Player.Role.TEACHER)
    klass = classes.create(teacher, name)
    pupils = enrolment.enrol(klass, [f"Pupil {n + 1:02}" for n in range(size)])
    deals = [("algeble", Deal(Settings(), seed), []) for seed in (1, 2)]
    for track in ("python", "wolfram"):
        deals.append(("blanks", exercises.draw_sharp(track, "Basics", "easy", []), ["Basics"]))
    deals.append(("divisor", Deal(world.Settings(**RUN), 1), []))
    assignment = Assignment(klass=klass, title="Factors and expressions")
    assignments.create(assignment, [assignments.new_task(*each) for each in deals * repeats])
    return teacher, assignment, pupils


def work_a_term(klass, pieces):
    """Sets so many pieces, two a day. Pupils play each for real, but a few miss it or are late."""
    import time_machine
    from django.utils import timezone

    from puzzlehall.hall import plays
    from puzzlehall.hall.models import Assignment
    from puzzlehall.hall.plugins import Deal
    from puzzlehall.hall.school import assignments

    dice, pupils, now = random.Random(2), list(klass.pupils.order_by("pk")), timezone.now()
    care = [dice.uniform(0.55, 1) for _pupil in pupils]
    for number in range(pieces):
        opens_at = now - timedelta(hours=12 * (pieces - number) + 12)
        title, rounds = TERM[number % len(TERM)]
        work = Assignment(klass=klass, title=f"{title} {number // len(TERM) + 1}")
        work.opens_at, work.due_at = opens_at, opens_at + timedelta(hours=8)
        klass.enrolments.filter(since__gt=opens_at).update(since=opens_at)
        with time_machine.travel(opens_at) as clock:
            tasks = [assignments.new_task("calm", Deal(each, number)) for each in rounds]
            assignments.create(work, tasks)
            for pupil, chance in zip(pupils, care, strict=True):
                clock.move_to(opens_at + timedelta(hours=1 if dice.random() < 0.95 else 9))
                for task in tasks if dice.random() < chance + 0.3 else ():
                    play = assignments.start_or_resume(pupil.player, task)
                    slips = [{"prime": 5}] * (dice.random() > chance)
                    for move in slips + calm_moves(play):
                        plays.move(play, play.move_count, move)


@cache
def run_for(seed):
    return replay_by_bot(world.Settings(**RUN), seed).as_json()


@cache
def run_in_parts(seed):
    whole = replay_in(run_for(seed))
    parts = [replace(whole, inputs=inputs) for inputs in parts_of(whole)]
    return [part for part in parts if part != whole] + [whole]


def sit(assignment, pupils, *, to_the_end=True):
    """Has them play it, with slips and misses."""
    from puzzlehall.hall import plays
    from puzzlehall.hall.models import Player
    from puzzlehall.hall.school import assignments
    from puzzlehall.protocol import Refusal

    dice, tasks = random.Random(1), list(assignment.tasks.all())
    Player.objects.filter(pupil__in=pupils).update(last_login=assignment.opens_at)
    for pupil in pupils:
        for task in tasks if to_the_end else tasks[: dice.randint(2, len(tasks) + 2)]:
            play = assignments.start_or_resume(pupil.player, task)
            play.started_at -= timedelta(minutes=5)
            for move in moves_for(play, dice):
                try:
                    plays.move(play, play.move_count, move)
                except Refusal:
                    assert move["kind"] == "entry"


def moves_for(play, dice):
    is_right = dice.random() < 0.7
    if play.game == "divisor":
        return [run_for(play.seed)]
    if play.game == "blanks":
        answers = [hidden["name"] for hidden in play.puzzle["hidden"]]
        return [{"kind": "answer", "answers": answers} if is_right else {"kind": "reveal"}]
    targets = play.puzzle["targets"][: dice.randint(3, 9)]
    slips = dice.choices(["10+2*3+4", "100+11", "123+45*1"], [5, 2, 1], k=dice.randint(0, 2))
    return [
        *({"kind": "entry", "text": text} for text in (*slips, *map(entry_for, targets))),
        {"kind": "begin-guessing"},
        {"kind": "guess", "text": str(play.puzzle["result"] if is_right else targets[0])},
    ]


def browser_of(player):
    """Django's own client, which goes through all but the socket."""
    from django.test import Client

    client = Client()
    client.force_login(player)
    return client


def session_of(player):
    return browser_of(player).cookies["puzzlehall_session"].value


def time_pages(player, label, pages):
    """Prints each page's median time and its number of queries."""
    from django.db import connection

    client, queries = browser_of(player), []
    for name, path in pages.items():
        queries.clear()
        with connection.execute_wrapper(lambda run, *given: queries.append(given) or run(*given)):
            assert client.get(path).status_code == 200
        millis = median_millis(partial(client.get, path), 15)
        print(f"{label}, {name}: {millis:.0f} ms, {len(queries)} queries")
