"""Every route, against everyone. A route that is missing from ROUTES fails here."""

import json
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.factorise import falling
from puzzlehall.divisor.factorise.levels import FallingSettings
from puzzlehall.divisor.world import Settings
from puzzlehall.games.blanks import addresses, exercises
from puzzlehall.hall import players, plays
from puzzlehall.hall.models import Play, Player
from puzzlehall.hall.school import assignments, library
from tests.hall.subjects import exercise_at
from tests.hall.support import member
from tests.web import school
from tests.web.live.room import Room

ALL = {"owner", "co-teacher", "pupil", "other pupil", "other teacher", "guest", "nobody", "host"}
OWNER, PUPIL, HOST = {"owner"}, {"pupil"}, {"host"}
ITS_TEACHERS = OWNER | {"co-teacher"}
TEACHERS = ITS_TEACHERS | {"other teacher", "host"}

# A path, who gets in, and what to post to it if anything. All the others get 403 or 404.
ROUTES = [
    *((path, ALL) for path in ("/", "/about/", "/healthz", "/leaderboards/", "/profile/")),
    ("/manifest.webmanifest", ALL),
    *(
        (f"/accounts/{name}/", ALL)
        for name in ("sign-up", "sign-in", "password", "download", "delete")
    ),
    ("/accounts/invitation/{invitation}/", ALL),
    ("/accounts/sign-out/", ALL, {}),
    ("/language/", ALL, {"language": ""}),
    ("/host/", HOST),
    ("/host/players/{member}/password/", HOST),
    ("/host/players/{member}/name/", HOST, {"hide": ""}),
    ("/host/teachers/", HOST, {}),
    ("/host/teachers/{member}/", HOST),
    ("/host/teachers/{member}/", HOST, {"trust": ""}),
    ("/host/teachers/{member}/", HOST, {"dismiss": ""}),
    ("/host/live/", HOST, {"anyone": ""}),
    ("/host/boards/", HOST, {"board": "algeble-standard-8"}),
    ("/daily/", ALL),
    ("/daily/{today}/", ALL),
    ("/daily/{today}/algeble/", ALL, {}),
    *((f"/algeble/{name}", ALL) for name in ("", "custom/", "gameseed/?gameseed={gameseed}")),
    ("/algeble/challenge/{gameseed}/", ALL),
    ("/algeble/new/", ALL, {"mode": "standard", "length": 8}),
    ("/algeble/play/{algeble}/", PUPIL),
    ("/algeble/play/{algeble}/", PUPIL, {"number": 0, "kind": "surrender"}),
    ("/algeble/play/{algeble}/review/", PUPIL),
    ("/algeble/guide/", ALL, {}),
    *((f"/{game}/", ALL) for game in ("equation", "junior")),
    ("/equation/", ALL, {"length": 6, "mode": "one-try"}),
    ("/junior/", ALL, {"length": 5, "operators": "+"}),
    *((f"/equation/play/{{equation}}/{name}", PUPIL) for name in ("", "review/")),
    *((f"/junior/play/{{junior}}/{name}", PUPIL) for name in ("", "review/")),
    ("/equation/play/{equation}/", PUPIL, {"number": 0, "kind": "surrender"}),
    ("/junior/play/{junior}/again/", PUPIL, {}),
    *((f"/blanks/{name}", ALL) for name in ("", "reference/python/", "reference/python/len/")),
    ("/blanks/new/", ALL, {"track": "python"}),
    ("{exercise}", ALL),
    ("/blanks/play/{blanks}/", PUPIL),
    ("/blanks/pick/{piece}/", {"owner"}),
    ("/blanks/pick/{piece}/", {"owner"}, {"example": "gone"}),
    *((f"/learn/{name}", ALL) for name in ("", "try/", "wolfram/", "python/printing/")),
    *((f"/learn/python/{name}/", ALL, {"step": "read"}) for name in ("next", "placement")),
    ("/learn/try/", ALL, {"code": "1"}),
    ("/learn/play/{learn}/", PUPIL),
    ("/learn/play/{learn}/", PUPIL, {"number": 0, "kind": "reveal"}),
    ("/learn/play/{learn}/lesson/", PUPIL),
    ("/learn/python/printing/set/", TEACHERS, {}),
    *((f"/learn/work/{{piece}}/{name}/", {"owner"}) for name in ("pick", "write")),
    ("/learn/work/{piece}/pick/", {"owner"}, {"add": "python/printing"}),
    ("/learn/work/{piece}/write/", {"owner"}, school.WRITTEN),
    ("/learn/work/{piece}/write/0/", {"owner"}, school.WRITTEN),
    ("/divisor/", ALL),
    ("/divisor/new/", ALL, {}),
    ("/divisor/look/", ALL, {}),
    ("/divisor/play/{divisor}/", PUPIL),
    ("/divisor/play/{divisor}/result/", PUPIL, "{replay}"),
    ("/divisor/replay/{divisor}/", ITS_TEACHERS | PUPIL),
    ("/divisor/replay/{divisor}/download/", ITS_TEACHERS | PUPIL),
    ("/divisor/challenge/{divisor}/", set()),
    ("/challenges/{divisor}/", set()),
    *((f"/{name}/", ALL) for name in ("factorise", "calm")),
    *((f"/{name}/new/", ALL, {}) for name in ("factorise", "calm")),
    ("/factorise/class/{klass}/", ITS_TEACHERS),
    ("/factorise/play/{factorise}/", PUPIL),
    ("/factorise/play/{factorise}/result/", PUPIL, "{factorised}"),
    *(
        (f"/factorise/replay/{{factorise}}/{end}", ITS_TEACHERS | PUPIL)
        for end in ("", "download/")
    ),
    ("/factorise/challenge/{factorise}/", set()),
    ("/calm/play/{calm}/", PUPIL),
    ("/calm/play/{calm}/", PUPIL, {"number": 0, "prime": 5}),
    *((f"/classes/record/{{{name}}}/", ITS_TEACHERS | PUPIL) for name in ("factorise", "calm")),
    *((f"/squigby/{name}", ALL) for name in ("", "window/", "machine.js", "audit/")),
    *((f"/squigby/{name}/?pattern=a", ALL) for name in ("results", "download/script")),
    *((f"/classes/{name}", ALL) for name in ("", "join/", "join/CDF-HJK/")),
    ("/classes/new/", TEACHERS, {"name": "8A"}),
    ("/classes/work/{assignment}/", PUPIL),
    ("/classes/feed/", PUPIL | {"other pupil"}),
    *((f"/classes/work/{{assignment}}/{name}/", PUPIL) for name in ("clock", "feed")),
    ("/classes/work/{assignment}/0/", PUPIL, {}),
    ("/classes/work/{released}/0/answer/", PUPIL),
    ("/classes/work/{assignment}/0/answer/", set()),
    ("/classes/record/{algeble}/", ITS_TEACHERS | PUPIL),
    ("/classes/record/{divisor}/accept/", ITS_TEACHERS, {"number": 1}),
    *(
        (f"/classes/class/{{klass}}/{name}", ITS_TEACHERS)
        for name in ("", "list/", "cards/", "pupils/{pupil}/", "live/", "live/feed/", "assign/")
    ),
    *((f"/classes/class/{{klass}}/{name}/", OWNER) for name in ("settings", "delete")),
    ("/classes/class/{klass}/settings/", OWNER, {"archive": ""}),
    ("/classes/class/{klass}/settings/", OWNER, {"language": "es"}),
    ("/classes/class/{klass}/merge/{pupil}/{twin}/", ITS_TEACHERS),
    ("/classes/class/{klass}/merge/{pupil}/{twin}/", ITS_TEACHERS, {"apart": ""}),
    ("/classes/class/{klass}/merge/{pupil}/{outsider}/", set()),
    ("/classes/class/{klass}/settings/", OWNER, {"delete": ""}),
    ("/classes/class/{klass}/joining/", ITS_TEACHERS, {"open": ""}),
    ("/classes/class/{klass}/list/", ITS_TEACHERS, {"store": 2, "pupil": "Cy"}),
    ("/classes/class/{klass}/pupils/", ITS_TEACHERS, {"action": "delete"}),
    ("/classes/class/{klass}/pupils/{pupil}/", ITS_TEACHERS, {"real_name": "Cy"}),
    ("/classes/class/{klass}/assign/", ITS_TEACHERS, school.form_of("algeble")),
    *(
        (f"/classes/assignment/{{assignment}}/{name}", ITS_TEACHERS)
        for name in ("", "edit/", "results.csv", "moves.csv", "results.xlsx")
    ),
    ("/classes/assignment/{assignment}/edit/", ITS_TEACHERS, {"delete": ""}),
    ("/classes/assignment/{assignment}/act/", ITS_TEACHERS, {"action": "release"}),
    *((f"/library/{name}", TEACHERS) for name in ("", "new/", "import/")),
    ("/library/new/", TEACHERS, {"title": "Monday"}),
    ("/library/ready/factor-starter/", TEACHERS, {}),
    *(
        (f"/library/work/{{{work}}}/{name}", allowed)
        for work, allowed in (("piece", OWNER), ("shared", TEACHERS), ("assignment", ITS_TEACHERS))
        for name in ("", "export/", "set/")
    ),
    *(
        (f"/library/work/{{{work}}}/{name}/", allowed)
        for work, allowed in (("piece", OWNER), ("shared", OWNER), ("assignment", set()))
        for name in ("details", "add/calm")
    ),
    *(
        (f"/library/work/{{{work}}}/act/", allowed, {"action": action})
        for work, allowed, actions in (
            ("piece", OWNER, ("try", "copy", "share", "delete")),
            ("shared", TEACHERS, ("try", "copy")),
            ("shared", OWNER, ("unshare", "delete")),
        )
        for action in actions
    ),
    ("/library/work/{shared}/puzzles/{task}/", OWNER, {"remove": ""}),
    *((f"/live/{name}", ALL) for name in ("", "join/", "join/{live}/")),
    ("/live/new/", ALL, {"offer": "factors"}),
    ("/live/new/", ITS_TEACHERS, {"offer": "factors", "class": "{klass}"}),
    ("/live/new/", OWNER, {"host_piece": "", "piece": "{piece}"}),
    ("/live/join/{live}/", ALL, {}),
    *((f"/live/host/{{live}}/{name}", OWNER) for name in ("", "feed/", "players/")),
    ("/live/host/{live}/act/", OWNER, {"skip": 1}),
    *((f"/live/play/{{live}}/{name}", PUPIL) for name in ("", "feed/", "strip/0/")),
    ("/live/play/{live}/answer/", PUPIL, {"number": 1, "answer": "2"}),
    ("/live/play/{podium}/", PUPIL),
    ("/live/host/{podium}/", OWNER),
    ("/live/play/{podium}/rematch/", OWNER, {}),
    ("/gradebook/", PUPIL | {"other pupil"}),
    ("/gradebook/pupil/{pupil}/", ITS_TEACHERS),
    *(
        (f"/gradebook/class/{{klass}}/{name}", ITS_TEACHERS)
        for name in ("", "topics/", "reports/", "gradebook.csv", "gradebook.xlsx")
    ),
    ("/gradebook/mark/{assignment}/{pupil}/", ITS_TEACHERS),
    ("/gradebook/mark/{assignment}/{pupil}/", ITS_TEACHERS, {"percent": 100}),
    ("/gradebook/mark/{assignment}/{outsider}/", set()),
]


@pytest.fixture
def hall(client_of, catalog):
    """The cast, and the words that fill the routes' paths."""
    owner, colleague, stranger = map(school.teacher, ("owner", "colleague", "stranger"))
    klass, [pupil, twin] = school.class_of(owner, "Ada Byron", "Ada B")
    klass.teachers.add(colleague)
    cast = {"owner": owner, "co-teacher": colleague, "other teacher": stranger, "pupil": pupil}
    cast |= {"other pupil": school.class_of(stranger, "Cy")[1][0], "guest": players.new_guest()}
    cast |= {"host": member("host", invitation=players.invite_host()), "nobody": None}
    assignment = school.assign(client_of(owner), klass, "algeble", "blanks", "divisor", "learn")
    made = [school.begin(client_of(pupil), assignment, place)[1] for place in range(4)]
    easier = school.assign(client_of(owner), klass, "equation", "junior")
    made += [school.begin(client_of(pupil), easier, place)[1] for place in range(2)]
    factors = school.assign(client_of(owner), klass, "calm", "factorise")
    made += [school.begin(client_of(pupil), factors, place)[1] for place in range(2)]
    released = school.assign(client_of(owner), klass, "junior", is_test="on")
    assignments.release(released)
    piece, shared = (library.copy(work, owner) for work in (assignment, factors))
    library.share(shared, is_shared=True)
    live, podium = (Room(client_of(owner)) for _each in range(2))
    for room in (live, podium):
        room.join(client_of(pupil))
        room.next()
    podium.act(end=1)
    Play.objects.update(started_at=timezone.now() - timedelta(hours=1))
    factorised = falling.replay_by_bot(FallingSettings(**made[-1].settings), made[-1].seed)
    plays.move(Play.objects.get(game="factorise"), 0, json.loads(json.dumps(factorised.as_json())))
    replay = replay_by_bot(Settings(**made[2].settings), made[2].seed).as_json()
    plays.move(Play.objects.get(game="divisor"), 0, json.loads(json.dumps(replay)))
    return cast, {
        **{play.game: play.token for play in made},
        "assignment": assignment.token,
        "exercise": addresses.url_of(exercises.begin(stranger, exercise_at("easy"), 1)),
        "factorised": json.dumps(factorised.as_json()),
        "gameseed": made[0].puzzle_key,
        "invitation": players.invite(Player.Role.TEACHER),
        "klass": klass.token,
        "live": live.token,
        "podium": podium.token,
        "member": stranger.pk,
        "outsider": cast["other pupil"].pk,
        "piece": piece.token,
        "pupil": pupil.pk,
        "released": released.token,
        "replay": json.dumps(replay),
        "shared": shared.token,
        "task": shared.tasks.first().pk,
        "today": timezone.localdate(),
        "twin": twin.pk,
    }


def filled(posted, words):
    def fill(value):
        return value.format(**words) if isinstance(value, str) else value

    return [{name: fill(value) for name, value in each.items()} for each in posted]


def routes_under(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from (
            routes_under(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
        )


def test_every_route_is_listed(hall):
    listed = {resolve(path.format(**hall[1]).partition("?")[0]).route for path, *_rest in ROUTES}
    assert listed == set(routes_under(get_resolver().url_patterns))


@pytest.mark.parametrize("role", sorted(ALL))
def test_each_route_lets_in_just_those_that_it_should(hall, client_of, role):
    cast, words = hall
    wrong = []
    for path, allowed, *posted in ROUTES:
        with transaction.atomic():
            client, url = client_of(cast[role]) if cast[role] else Client(), path.format(**words)
            if posted and isinstance(posted[0], str):
                status = client.post(url, posted[0].format(**words), "text/plain").status_code
            else:
                send = client.post if posted else client.get
                status = send(url, *filled(posted, words)).status_code
            transaction.set_rollback(True)
        if status not in ((200, 302) if role in allowed else (403, 404)):
            wrong.append((path, posted, status))
    assert wrong == []
