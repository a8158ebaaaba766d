import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import urlencode

import pytest
import quickjs

from puzzlehall import strings
from puzzlehall.games.squigby import fairness, playground
from tests.strings.test_table_warnings import STRAY, WARNING

STUCK = r"(?:a|a){50}(?=([bc]))[bc]\1"  # `re` takes 2**50 steps to reject a…abc


def results(client, **query):
    return client.get("/squigby/results/", query)


def test_every_mention_of_the_name_is_spelt_differently(client):
    mentions = re.findall(r'(?:"mention"|translate="no")>([^<]+)<', client.get("/squigby/").text)
    assert len(set(mentions)) == len(mentions) == 4
    assert all(mention in strings.squigby() for mention in mentions)


def test_a_link_shows_the_same_results_without_scripts(client):
    asked = results(client, pattern="[ab]{1,3}", max_length=2, uniform="on", seed=0)
    assert asked.context["results"].count == "6"
    assert asked.context["results"].samples == strings.from_regex("[ab]{1,2}").sample(12, 0, True)
    assert client.get(asked.context["share"]).context["results"] == asked.context["results"]


def test_slots_and_their_downloads(client):
    query = {"slots": "[a]\r\nx = 3\r\ny = 1", "seed": 1}
    machine = strings.from_slots(query["slots"])
    assert results(client, **query).context["results"].rarest[0] == ("y", "1 in 4")
    assert client.get("/squigby/download/samples/", query).text.split() == machine.sample(1000, 1)
    assert client.get("/squigby/download/script/", query).text == machine.export("js")


def test_the_script_is_as_even_as_the_samples(client):
    query = {"pattern": "(x|x|x|y?z|y)", "uniform": "on", "seed": 1}
    context = quickjs.Context()
    context.eval(re.sub(r"(?m)^export ", "", client.get("/squigby/download/script/", query).text))
    samples = client.get("/squigby/download/samples/", query).text.split()
    assert context.eval("sample(1000, 1).join(' ')").split() == samples
    assert context.eval("probability('x')") == 0.25


def test_a_dialect_lengths_and_a_range_in_the_alphabet(client):
    query = {"pattern": "^[[:lower:]]", "dialect": "re2", "search": "on", "alphabet": "a-c1-"}
    asked = results(client, **query, min_length=2, max_length=2)
    found = asked.context["results"]
    assert (found.count, found.edge_cases[:2], found.near_misses[0]) == ("15", ["a-", "cc"], "-")
    assert client.get(asked.context["share"]).context["results"] == found


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        (r"(?:\d|x)+|é", "Only the second pattern matches <code>é</code>"),
        ("[0-9x]+", "Only the first pattern matches <code>\u0660</code>"),
        (r"[x\d]*", "Only the second pattern matches <code>ε</code>"),
        (r"[x\d]*[\dx]", "exactly the same strings"),
        ("(", "The second pattern: Bad pattern at position 0"),
    ],
)
def test_two_patterns_are_compared(client, other, verdict):
    assert verdict in results(client, pattern=r"[\dx]+", other=other).text


def test_a_pattern_that_is_slow_for_every_question_still_shows_samples(client):
    found = results(client, pattern=r"(?=.*\d)(?!.*aa).{1,60000}a.{20}").context["results"]
    assert (len(found.samples), found.count) == (12, None)


def test_what_cannot_be_answered_leaves_the_rest(client):
    page = results(client, pattern="[ab]{0,30}a[ab]{30}")
    assert len(page.context["results"].samples) == 12
    assert "past the budget" in page.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"pattern": "a("}, "position 1"),
        ({"slots": "[a]\nx = -1"}, "not a positive number"),
        ({"slots": "[a]\nÜber = 2"}, "“Über” needs quotation marks"),
        ({"slots": "the cat = 2"}, "Write &quot;the cat&quot; = 2"),
        ({"slots": "[first part]\nx = 2"}, "Write [&quot;first part&quot;]"),
        ({"slots": "x = 2"}, "needs a heading"),
        ({"slots": " "}, "There is no slot"),
        ({"slots": "from,weight,to"}, "“output” is missing"),
        ({"pattern": "a" * 4001}, "at most 4000"),
        ({"pattern": "a", "seed": "x"}, "Seed: Enter a whole number"),
    ],
)
def test_bad_input_says_why(client, query, cause):
    assert cause in results(client, **query).text
    assert cause in client.get(f"/squigby/download/script/?{urlencode(query)}").text


def test_a_stray_row_gets_its_warning(client):
    assert WARNING in client.get("/squigby/", {"slots": STRAY}).text


def test_a_visitors_text_stays_text(client):
    attempt = "</textarea><img src=x>"
    for query in ({"pattern": attempt}, {"slots": f'["{attempt}"]\n"{attempt}" = 1'}):
        page = client.get("/squigby/", query).text
        assert "<img src=x" not in page
        assert attempt in unescape(page)


def test_a_pattern_that_hangs_is_stopped_at_the_deadline(client, monkeypatch):
    monkeypatch.setattr(playground, "DEADLINE_SECONDS", 0.5)
    assert "took too long" in results(client, pattern=STUCK).text
    monkeypatch.undo()
    assert results(client, pattern="a").context["results"].count == "1"


def test_the_audit_is_made_once_and_leaves_the_playgrounds_worker_free():
    playground._pool.close()
    fairness._made.cache_clear()
    with ThreadPoolExecutor(3) as visitors:
        first, *others = visitors.map(lambda _visitor: fairness.audit(), range(3))
    assert first.passed
    assert all(each is first for each in others)
    assert not playground._pool.pids
