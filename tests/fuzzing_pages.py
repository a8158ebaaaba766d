"""Mutated links and forms, through the pages. None may get a server error."""

import io
import random
from copy import deepcopy
from urllib.parse import quote

from puzzlehall.algeble.gameseed import write_gameseed
from puzzlehall.algeble.settings import Settings
from tests.fuzzing import CLASS_LIST, mutated, mutated_within, posted, reporting, work_file
from tests.hall.subjects import exercise_at


def fuzz_link(client, links, seed):
    """One trial of a link, through the pages. Returns its status."""
    dice = random.Random(seed)
    link = dice.choice(links)
    kept = link.index("/", 1) + 1
    changed = mutated(link[kept:].encode(), dice)
    link = link[:kept] + quote(changed, safe="/?=&%")
    status = client.get(link).status_code
    assert status < 500, link
    return status


def links_for(client):
    """Those that people pass on, as a teacher's client finds them."""
    from django.utils import timezone

    from puzzlehall.games.blanks import exercises
    from puzzlehall.games.blanks.addresses import url_of
    from puzzlehall.hall.models import Player

    klass = client.post("/classes/new/", {"name": "7B"}).url
    piece = client.post("/library/new/", {"title": "Monday"}).url
    gameseed = write_gameseed(Settings(), 1)
    return [
        *(
            f"/algeble/{way}{gameseed}/"
            for way in ("challenge/", "custom/?like=", "gameseed/?gameseed=")
        ),
        url_of(exercises.begin(Player.objects.first(), exercise_at("easy"), 1)),
        "/blanks/reference/python/?q=sum",
        "/divisor/challenge/0123456789abcdef0123/",
        "/squigby/results/?pattern=a%7B2%7D&seed=1&max_length=3&uniform=on",
        f"/daily/{timezone.localdate()}/",
        "/leaderboards/?board=algeble-standard-8&period=week",
        "/profile/?page=1",
        "/accounts/invitation/abc/",
        "/classes/join/CDF-HJK/",
        "/live/join/0123456789abcdef0123/",
        "/challenges/0123456789abcdef0123/",
        "/learn/python/printing/",
        "/learn/try/?code=print(1)",
        "/blanks/reference/wolfram/?q=%2F%40+join",
        f"{piece.replace('library', 'learn')}pick/?within=python/printing&q=print&page=1",
        f"{klass.replace('classes', 'gradebook', 1)}?first=2026-01-01&last=2026-12-31",
        *(f"{klass}{page}" for page in ("pupils/1/", "cards/?pupils=1+2", "live/?assignment=1")),
    ]


def fuzz_form(client, forms, seed):
    """One trial of a form, with one field changed. Returns the status of where it leads."""
    dice = random.Random(seed)
    url, fields = dice.choice(forms)
    name = dice.choice(list(fields))
    changed = mutated_within(str(fields[name]).encode(), dice)
    with reporting(f"{url} {name}, seed {seed}", changed):
        status = status_of(
            client, url, fields | {name: changed if name == "file" else posted(changed)}
        )
        assert status < 500
    return status


def status_of(client, url, fields):
    """Posts a form, and then undoes it, so that no limit is reached and nobody is signed out."""
    from django.db import transaction

    if file := fields.get("file"):
        fields = fields | {"file": io.BytesIO(file.encode() if isinstance(file, str) else file)}
    cookies = deepcopy(client.cookies)
    try:
        with transaction.atomic():
            status = client.post(url, fields, follow=True).status_code
            transaction.set_rollback(True)
    finally:
        client.cookies = cookies
    return status


def forms_for(client):
    """Returns the address and some sound fields of each form that a teacher's client can post."""
    from puzzlehall.hall.models import Class, LiveGame
    from tests.web.school import PARTS, WRITTEN

    klass = client.post("/classes/new/", {"name": "7B"}).url
    piece = client.post("/library/new/", {"title": "Monday"}).url
    host = client.post("/live/new/", {"offer": "factors"}).url
    pin, code = LiveGame.objects.latest("pk").pin, Class.objects.latest("pk").code
    client.post("/live/join/", {"pin": pin})
    client.post(f"{host}act/", {"next": 0})
    sections = {game: fields for game, fields in PARTS.items() if game != "blanks"}
    sections["algeble"] = PARTS["algeble"] | {"pasted": "3+807-45 = 765"}
    sections["junior"] = PARTS["junior"] | {"pasted": "1. 34+25 = 59"}
    sections["calm"] = {"count": 1, "level": 7, "numbers": "12 and 18", "prime": 7, "most": 60}
    return [
        ("/live/join/", {"pin": f"{pin[:4]} {pin[4:]}"}),
        ("/live/new/", {"offer": "factors", "level-factors": 7}),
        (f"{host}act/", {"team": 1, "seat": 1}),
        (f"{host.replace('host', 'play', 1)}answer/", {"number": 1, "answer": "2 × 2 × 3"}),
        ("/classes/join/", {"code": code, "name": "Ada Byron"}),
        ("/classes/new/", {"name": "Year 7, set 2"}),
        (f"{klass}list/", {"pasted": CLASS_LIST, "heading": 2, "given": 0, "sheet": ""}),
        (f"{klass}list/", {"file": CLASS_LIST}),
        ("/library/new/", {"title": "Monday", "instructions": "Read.\nThink.", "minutes": 20}),
        ("/library/import/", {"file": work_file()}),
        *((f"{piece}add/{game}/", fields) for game, fields in sections.items()),
        (f"{piece.replace('library', 'learn')}write/", WRITTEN | {"topic": "Text", "save": 1}),
        ("/learn/try/", {"code": "print(len('cat'))\n[1, 2]"}),
    ]
