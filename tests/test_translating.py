"""The translator's commands, the checks on a catalog, and what a language's own entries give."""

import ast
import itertools
from datetime import date

import pytest
from babel.messages import Catalog, Message
from click.testing import CliRunner
from django.utils import translation

from puzzlehall import i18n
from puzzlehall.hall import dates, names
from scripts import catalogs, messages
from scripts.translate import translate

PAGE, CODE = [("web/page.html", 0)], [("hall/code.py", 0)]
TRIES = ("One try at {game}", "{count:,} tries at {game}")


@pytest.mark.parametrize(
    ("english", "places", "text", "fault"),
    [
        ("{a} of {b}", CODE, "{b}: {a}", ""),
        ("{a} of {b}", CODE, "{a} de {c}", "it lacks {b}"),
        ("{n:,} rows", CODE, "{n} filas", "it lacks {n:,}"),
        ("Rows", CODE, "{n} filas", "it must not have {n}"),
        ("Rows", CODE, "Filas }", "it must not have an unmatched brace"),
        ("{} and {}", CODE, "{} y", "it lacks {}"),
        ("Row %(n)s", PAGE, "Fila %(n)d", "it lacks %(n)s"),
        ("%(n)s%%", PAGE, "%(n)s %%", ""),
        ("%(n)s%%", PAGE, "%(n)s %", "it must not have %"),
        ("<b>Go</b>", PAGE, "<b>Ir", "it lacks </b>"),
        ("Press Go", PAGE, 'Pulsa "Ir"', 'it must not have "'),
        (TRIES, CODE, ("Un intento en {game}", "{count:,} en {game}"), ""),
        (TRIES, CODE, ("{count:,} en {game}", "{count:,} en {game}"), ""),
        (TRIES, CODE, ("Un intento", "{count:,} en {game}"), "it lacks {game}"),
        (TRIES, CODE, ("Uno en {game}", "Muchos en {game}"), "it lacks {count:,}"),
        (TRIES, CODE, ("{count:,} en {game}",), "it needs 2"),
        (TRIES, CODE, ("Uno en {game}", ""), "it needs 2"),
    ],
)
def test_a_translation_must_keep_what_is_not_words(english, places, text, fault):
    found = catalogs.fault_in(Message(english, locations=places), text, 2)
    assert found.startswith(fault) if fault else not found


def test_a_lessons_translation_must_keep_its_code():
    english = Message("Use `{1, 2}` or {3}.", flags=["prose"])
    assert not catalogs.fault_in(english, "Usa `{1, 2}` o tres.", 2)
    assert catalogs.fault_in(english, "Usa `{1; 2}`.", 2) == "it lacks `{1, 2}`"


def english(*texts):
    catalog = Catalog()
    for text in texts:
        catalog.add(text, locations=CODE)
    return catalog


def test_gaps_and_leftovers_are_faults():
    catalog, source = catalogs.new("de"), english("New", "Empty", "Changed", "Good")
    catalog.add("Empty")
    catalog.add("Changed", "Anders", flags=["fuzzy"])
    catalog.add("Good", "Gut")
    catalog.add("Gone", "Weg")
    stale = ["fuzzy: Changed", "obsolete: Gone"]
    assert list(catalogs.faults_in(catalog, source, must_be_whole=False)) == stale
    found = list(catalogs.faults_in(catalog, source, must_be_whole=True))
    assert found == ["missing: New", "missing: Empty", *stale]


def test_a_language_is_started_filled_and_kept_up_to_date(tmp_path, monkeypatch):
    def run(*arguments, typed=None):
        return CliRunner().invoke(translate, arguments, typed)

    sources = {"django": english("The game is paused.", TRIES)}
    monkeypatch.setattr(i18n, "LOCALE_FOLDER", tmp_path)
    monkeypatch.setattr(catalogs, "sources", lambda: sources)
    assert run("start", "klingon").exit_code == 2
    assert [run("start", "de").exit_code for _twice in "12"] == [0, 2]
    paused, tries, _same = (
        line.split()[0] for line in run("todo", "de").stdout.splitlines() if line[:1].isalnum()
    )
    refused = run("fill", "de", "-", typed=f"{paused} Pause.\n{tries} Einer\n{tries} Viele\n")
    assert "1 stored, 1 refused, 1 to do" in refused.stderr
    run("fill", "de", "-", typed=f"{tries} Einer: {{game}}\n{tries} {{count:,}}: {{game}}")
    assert run("check").exit_code == 0
    with translation.override("de"):
        assert i18n.gettext("The game is paused.") == "Pause."

    path = catalogs.path_of("de", "django")
    path.write_text(path.read_text().replace("#: hall", "# Ask a child.\n#: hall", 1))
    before = path.read_bytes()
    run("update")
    assert path.read_bytes() == before
    sources["django"] = english("The game is now paused.", TRIES)
    assert "obsolete: The game is paused." in run("check").stdout
    assert "Ask a child.; was: Pause." in run("todo", "de").stdout


def test_a_message_inside_an_f_string_is_found():
    assert "So it does not add to your streak." in catalogs.sources()["django"]


def test_no_message_is_formatted_before_it_is_translated():
    calls = [
        (path.name, node.lineno)
        for path in messages.SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext")
        if isinstance(node.args[0], ast.JoinedStr | ast.BinOp)
    ]
    assert calls == []


@pytest.mark.parametrize(
    ("code", "number", "day"),
    [
        ("en-gb", "1,234,567.5", "Tuesday 3 March 2026"),
        ("es", "1.234.567,5", "martes, 3 de marzo de 2026"),
        ("fr", "1\u202f234\u202f567,5", "mardi 3 mars 2026"),
        ("zh-hans", "1,234,567.5", "2026年3月3日星期二"),
    ],
)
def test_numbers_and_dates_follow_the_language(code, number, day):
    with translation.override(code):
        assert i18n.gettext("{n:,.1f} and {id}").format(n=1234567.5, id=1234.5) == (
            f"{number} and 1234.5"
        )
        assert dates.local_date(date(2026, 3, 3), "l j F Y") == day


@pytest.mark.parametrize("locale", ["en_GB", *i18n.locales()])
def test_made_up_names_are_many_and_valid(locale):
    with translation.override(translation.to_language(locale)):
        adjectives, animals = (set(str(each).split()) for each in (names.ADJECTIVES, names.ANIMALS))
        assert min(len(adjectives), len(animals)) >= 30
        for adjective, animal in itertools.product(adjectives, animals):
            name = names.PATTERN.format(adjective=adjective, animal=animal, number=10)
            assert names.checked(name) == name
