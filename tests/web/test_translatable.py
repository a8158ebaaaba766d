"""Every page, in a made-up language. Any English that is left cannot be translated.

The language is filed as Greek, so that Django's own words and dates are not English either, and so
that it has a decimal comma.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.db import transaction
from django.test import Client
from django.utils import translation

from puzzlehall import i18n
from puzzlehall.blanks.course.lessons import course, exercises_in, summaries
from puzzlehall.blanks.course.translating import DOMAINS, paragraphs_of
from puzzlehall.games.blanks import exercises
from puzzlehall.games.blanks.addresses import url_of
from puzzlehall.games.blanks.templatetags.lessons import with_code
from puzzlehall.games.learn import learners
from puzzlehall.hall import dates
from puzzlehall.hall.models import Assignment, Class, Play, Player, Pupil
from puzzlehall.workers import Pool
from scripts.messages import SOURCE
from tests.hall.subjects import exercise_at
from tests.pseudo_language import WIDE, compile_into, respelt
from tests.web.test_access import ROUTES, filled, hall  # noqa: F401

_NAMES = "Puzzlehall|Algeble|LuckyDivisor|Squigbificator|Wolfram Language|Python|NumPy|Europe/Paris"
_LOCALISED = re.compile(r"-?\d+(,\d+|(\.\d{3}){2,})%?")
_SPOKEN = ("aria-label", "title", "alt", "placeholder")


@pytest.fixture(scope="module")
def locale_folder(tmp_path_factory):
    """The Wolfram Language course is left in English."""
    folder = tmp_path_factory.mktemp("locale")
    compile_into(folder, "el", WIDE, ("django", "course-python"))
    return folder


@pytest.fixture
def language(settings, locale_folder, monkeypatch):
    settings.LANGUAGES = [*settings.LANGUAGES, ("el", "Made up")]
    settings.LOCALE_PATHS = [locale_folder]
    monkeypatch.setattr(i18n, "LOCALE_FOLDER", locale_folder)
    yield {"Accept-Language": "el"}
    translation.deactivate()


class Prose(HTMLParser):
    """Collects what a page shows or speaks, but for code, users' text and marked English."""

    def __init__(self, page):
        super().__init__()
        self.texts, self.for_machines, self._skipped = [], [], []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.texts += [attributes[name] for name in _SPOKEN if attributes.get(name)]
        self.for_machines += [(name, text) for name, text in attrs if text and name not in _SPOKEN]
        is_data = tag in ("code", "pre", "bdi", "script", "textarea", "kbd")
        if (
            is_data
            or attributes.get("translate") == "no"
            or attributes.get("lang") == "en"
            or tag in self._skipped[-1:]
        ):
            self._skipped.append(tag)

    def handle_endtag(self, tag):
        if tag in self._skipped[-1:]:
            self._skipped.pop()

    def handle_data(self, data):
        if not self._skipped:
            self.texts.append(data)


def english_in(page, data):
    """Returns the runs of English words in a page, other than names and these pieces of data."""
    known = "|".join([*map(re.escape, sorted(data, key=len, reverse=True)), _NAMES, r"http\S+"])
    texts = (re.sub(known, "", text) for text in Prose(page).texts)
    return {run for text in texts for run in re.findall(r"[A-Za-z]?[a-z]{2,}(?: [A-Za-z]+)*", text)}


def localised_numbers_in(page):
    """Returns the attributes in which a number has a decimal comma or a thousands separator."""
    values = Prose(page).for_machines
    return {f"{name}={text}" for name, text in values if _LOCALISED.fullmatch(text)}


def test_the_search_for_localised_numbers_finds_them():
    page = '<rect x="0,5" y="0.5" width="12,25%" data-id="1.234.567" points="1.5,2.5" title="1,5">'
    assert localised_numbers_in(page) == {"x=0,5", "width=12,25%", "data-id=1.234.567"}


def test_the_search_for_english_finds_it():
    page = '<p title="Your turn">Ada <b>has won</b><code>len</code>' + respelt("No more")
    assert english_in(page, ["Ada"]) == {"Your turn", "has won"}


def test_no_page_has_english_or_a_localised_attribute(hall, client_of, language):  # noqa: F811
    cast, words = hall
    found = {}
    for role in ("owner", "pupil", "nobody", "host"):
        for path, _allowed, *posted in ROUTES:
            # A worker cannot see this catalog, and has a test of its own.
            if (posted and isinstance(posted[0], str)) or path.startswith("/squigby/results"):
                continue
            with transaction.atomic():
                client = client_of(cast[role]) if cast[role] else Client()
                send = client.post if posted else client.get
                page = send(
                    path.format(**words), *filled(posted, words), headers=language, follow=True
                )
                if page.get("Content-Type", "").startswith("text/html"):
                    assert "<html" not in page.text or '<html lang="el"' in page.text
                    found |= dict.fromkeys(english_in(page.text, data_in()), path)
                    found |= dict.fromkeys(localised_numbers_in(page.text), path)
                transaction.set_rollback(True)
    assert not found, "\n".join(f"{path}: {words}" for words, path in found.items())


def data_in():
    """Returns what users have named."""
    return [
        "len",
        *Player.objects.values_list("name", flat=True),
        *Pupil.objects.values_list("real_name", flat=True),
        *Class.objects.values_list("name", flat=True),
        *Assignment.objects.values_list("title", flat=True),
    ]


def test_each_request_has_its_own_language(owner, language):
    url = owner.post("/algeble/new/", {"mode": "standard", "length": 8}).url
    for headers, wanted in (
        (language, respelt("Round")),
        ({}, "Round"),
        (language, respelt("Round")),
    ):
        assert wanted in owner.get(url, headers=headers).text
    refused = owner.post(url, {"number": 0, "kind": "entry", "text": "1+1"}, headers=language)
    assert not re.search("[a-z]", refused.context["problem"])


def test_the_words_for_scripts_are_translated(owner, language):
    url = owner.post("/divisor/new/", {"mode": "tutorial"}).url
    words = owner.get(url, headers=language).context["game"]["words"]
    assert words["paused"] == respelt("Paused")
    assert words["cards"][0]["title"] == respelt("Twos")


def test_a_stored_verdict_is_read_in_the_readers_language(owner, language):
    play = exercises.begin(owner.player, exercise_at("easy"), 1)
    owner.post(url_of(play), {"number": 0, "answer": "len"}, headers=language)
    assert json.dumps(Play.objects.get().moves, ensure_ascii=False).isascii()
    for headers, read in ((language, respelt), ({}, str)):
        reason = owner.get(url_of(play), headers=headers).context["last"].reason
        assert reason == read("That gives a different result.")


def test_every_date_in_a_template_has_a_format_that_is_translated():
    pages = "".join(path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.html"))
    assert set(re.findall(r"\|date:.([^\"']+)", pages)) == {"c"}
    assert set(re.findall(r"\|local_date:.([^\"']+)", pages)) <= dates.FORMATS.keys()


def test_a_lesson_is_translated_or_else_marked_as_english(owner, language):
    python, wolfram = (paragraphs_of(course(each)[0].parts[0].text)[0] for each in DOMAINS)
    page = owner.get("/learn/python/printing/", headers=language).text
    assert with_code(respelt(python)) in page
    assert '<span lang="en"' not in page
    page = owner.get("/learn/wolfram/arithmetic/", headers=language).text
    assert f'<span lang="en" dir="ltr">{with_code(wolfram)}</span>' in page


def test_a_stored_exercise_and_its_hint_are_read_in_the_readers_language(owner, language):
    lesson, exercise = next(
        (lesson, each)
        for lesson, each in exercises_in("python")
        if each.answers == ["len"] and not each.hint
    )
    play = learners.start_or_resume(owner.player, "python", lesson, exercise, "lesson")
    url = f"/learn/play/{play.token}/"
    owner.post(url, {"number": 0, "kind": "hint"}, headers=language)
    for headers, read in ((language, respelt), ({}, str)):
        page = owner.get(url, headers=headers).text
        assert with_code(read(exercise.caption)) in page
        assert read(summaries("python")["len"][:15]) in page.partition('id="lookup"')[0]


def test_what_the_sandbox_said_is_read_in_the_readers_language(owner, language):
    lesson, exercise = next(each for each in exercises_in("python") if each[1].kind == "write")
    play = learners.start_or_resume(owner.player, "python", lesson, exercise, "lesson")
    url = f"/learn/play/{play.token}/"
    owner.post(url, {"number": 0, "answer": "print(7)\n1 / 0"}, headers=language)
    for headers, read in ((language, respelt), ({}, str)):
        gave = owner.get(url, headers=headers).context["gave"]["text"]
        assert gave.startswith(f"7\n{read('Line')} 2: ZeroDivisionError")


def test_a_worker_speaks_the_language_of_each_job(language, locale_folder, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    job = {"translate": "Paused", "folder": str(locale_folder)}
    with closing(Pool("tests.workers.jobs")) as pool:
        for code, wanted in (("el", respelt("Paused")), ("en-gb", "Paused")):
            with translation.override(code):
                assert pool.run(job, seconds=20) == wanted


def test_nothing_is_translated_at_import():
    script = """
import importlib, pkgutil, django, puzzlehall
from puzzlehall import i18n

def refuse(*_arguments):
    raise SystemExit("".join(__import__("traceback").format_stack(limit=4)))

i18n._catalog_for = refuse
django.setup()
for module in pkgutil.walk_packages(puzzlehall.__path__, "puzzlehall."):
    if ".engines." not in module.name and not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
