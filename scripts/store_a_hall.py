"""Makes a small hall with plays of every kind, for the tests of what later versions must open.

Usage: store_a_hall.py tests/stored/NUMBER. Run it into a new folder when the format changes.
The old folders are never remade. It needs what `make test` sets up.
"""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("", "benchmarks")]

from benchmarks import classroom
from puzzlehall.algeble.settings import Settings
from puzzlehall.blanks.course.lessons import exercises_in
from puzzlehall.divisor import world
from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.protocol import Refusal
from tests.hall.subjects import SUBJECTS, right_answer_to
from tests.processes import COMMAND

PACK = "track: python\ncategory: Week 1\n\n# The longest word.\nmax(['fig', 'plum'], key=len)\n"


def finish(play, dice):
    from puzzlehall.hall import plays

    play.started_at -= timedelta(minutes=40)
    play.save()
    if play.game == "divisor":
        moves = [replay_by_bot(world.Settings(**play.settings), play.seed).as_json()]
    elif play.game == "learn":
        moves = [{"kind": "answer", "answers": right_answer_to(play)}]
    elif play.game in ("algeble", "blanks"):
        moves = classroom.moves_for(play, dice)
    else:
        moves = SUBJECTS[play.game].moves(play)
    for move in moves:
        try:
            plays.move(play, play.move_count, move)
        except Refusal:
            assert move["kind"] == "entry"
    return play


def stock():
    from django.utils import timezone

    from puzzlehall.games.algeble import coaching
    from puzzlehall.games.blanks import exercises
    from puzzlehall.games.divisor import journeys
    from puzzlehall.games.learn import learners
    from puzzlehall.hall import daily, languages, players, plays
    from puzzlehall.hall.models import Player
    from puzzlehall.hall.school import assignments, enrolment, late_work

    dice = random.Random(3)
    member = players.sign_up(None, "member", "plum-and-walnut")
    coaching.review(finish(plays.start(member, "algeble", asdict(Settings()), ranked=True), dice))
    for track in ("python", "wolfram"):
        finish(exercises.begin(member, *exercises.draw(member, track, "Basics", "easy")), dice)
    finish(
        plays.start(member, "divisor", asdict(world.Settings("journey", 15)), ranked=True, seed=1),
        dice,
    )
    journeys.wear(member, journeys.looks_of(member)[0])
    for game in ("algeble", "blanks"):
        finish(daily.start_or_resume(member, timezone.localdate(), game), dice)
    for game in ("equation", "junior", "factorise", "calm"):
        finish(plays.start(member, game, SUBJECTS[game].settings, ranked=True, seed=1), dice)
    for track in ("python", "wolfram"):
        one_of_each_kind = {each.kind: (lesson, each) for lesson, each in exercises_in(track)}
        for lesson, exercise in one_of_each_kind.values():
            finish(learners.start_or_resume(member, track, lesson, exercise, "lesson"), dice)
    left = plays.start(member, "algeble", asdict(Settings()), ranked=True)
    plays.move(left, 0, {"kind": "entry", "text": classroom.entry_for(left.puzzle["targets"][0])})
    guest = players.new_guest()
    languages.choose(guest, "fr")
    finish(plays.start(guest, "algeble", asdict(Settings(length=8, guesses=2)), ranked=False), dice)
    players.sign_up(None, "host", "plum-and-walnut", players.invite_host())
    teacher, assignment, pupils = classroom.new_class(2)
    classroom.sit(assignment, pupils)
    [latecomer] = enrolment.enrol(assignment.klass, ["Pupil 03"])
    run = assignments.start_or_resume(latecomer.player, assignment.tasks.get(game="divisor"))
    run.started_at -= timedelta(minutes=40)
    late_work.keep(run, replay_by_bot(world.Settings(**run.settings), run.seed).as_json())
    stock_a_term(teacher, assignment, [*pupils, latecomer])
    stock_a_live_game(teacher, guest)
    return {"member": member, "guest": guest, "teacher": teacher, "pupil": pupils[0].player}, {
        "card": pupils[0].card,
        "languages": {"guest": "fr", "card": [latecomer.card, "es"]},
        "invitation": players.invite(Player.Role.TEACHER),
        "results": f"/classes/assignment/{assignment.token}/",
    }


def stock_a_term(teacher, assignment, pupils):
    from puzzlehall.hall import languages
    from puzzlehall.hall.school import classes, duplicates, enrolment, library, marks

    club, piece = classes.create(teacher, "Club"), library.copy(assignment, teacher)
    languages.choose(club, "es")
    enrolment.add_pupils(pupils[1:], club)
    library.set_for(piece, {club: pupils[1:2]})
    marks.override(assignment, pupils[-1].player, 55, "The tablet was offline.")
    duplicates.keep_apart(*pupils[:2])


def stock_a_live_game(teacher, guest):
    from django.utils import timezone

    from puzzlehall.hall import presence
    from puzzlehall.hall.live import flow, games, hosting, seating
    from puzzlehall.hall.models import Switch
    from puzzlehall.web.live import offers

    Switch.turn(Switch.Name.ONLY_TEACHERS_HOST, on=True)
    title, tasks, options, _left_out = offers.from_offer(teacher, "factors", "3")
    game = hosting.create(teacher, title, tasks, options)
    seat = seating.join(game, guest)
    presence.report("stored", {games.channel_of(game.pk): [guest.pk]}, [])
    flow.advance(game, 0)
    flow.answer(game, seat, guest, 1, ["2 × 7"], timezone.now())
    flow.catch_up(game)


def store(home, folder):
    from django.contrib.sessions.models import Session

    from puzzlehall.games.blanks.addresses import url_of
    from puzzlehall.hall.models import Play

    people, facts = stock()
    facts["sessions"] = {
        name: classroom.browser_of(each).cookies["puzzlehall_session"].value
        for name, each in people.items()
    }
    Session.objects.update(expire_date="2200-01-01T00:00Z")
    facts["exercise"] = url_of(people["member"].plays.filter(game="blanks").earliest("pk"))
    facts["plays"] = {
        name: list(
            Play.objects.filter(player=people[name])
            .order_by("pk")
            .values_list("game", "token", "status", "score", "move_count")
        )
        for name in ("member", "guest", "pupil")
    }
    (home / "equations/1.txt").write_text("3+807-45\n")
    (home / "packs").mkdir()
    (home / "packs/own.txt").write_text(PACK)

    (folder / "home").mkdir(parents=True)
    subprocess.run([*COMMAND, "backup", folder / "backup.zip"], check=True)
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    with closing(sqlite3.connect(home / "hall.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(folder / "home/hall.sqlite3")])
    shutil.copy(home / "secret-key", folder / "home")
    for name in ("equations", "packs"):
        shutil.copytree(home / name, folder / "home" / name)


if __name__ == "__main__":
    key = "not-a-secret-this-key-belongs-to-a-hall-that-only-tests-open"
    with classroom.new_hall(secret_key=key) as (scratch, _postgres):
        store(scratch, Path(sys.argv[1]))
