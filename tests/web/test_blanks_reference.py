import re
from urllib.parse import urljoin

import pytest
from django.urls import include, path, reverse

from puzzlehall.blanks.course import lessons
from puzzlehall.blanks.course.lessons import Example, Lesson, Part
from puzzlehall.project import urls

TAUGHT = {
    "wolfram": {
        "/@": ("Applies a function to each item.", "f /@ {1, 2}"),
        "#": ("Stands for a pure function's input.", "(# + 1 &)[2]"),
        "->": ("Pairs a thing with its replacement.", "x /. x -> 2"),
        "/": ("Divides.", "6 / 3"),
        "//": ("Applies a function afterwards.", "4 // Sqrt"),
        "/.": ("Replaces by rules.", "x /. x -> 2"),
        "..": ("Repeats a pattern.", "MatchQ[{1, 1}, {1 ..}]"),
        "[[ ]]": ("Picks by position.", "{5, 6}[[2]]"),
        "Counts": ("Says how often each item occurs.", "Counts[{a, a}]"),
        "Reverse": ("Turns a list round.", "Reverse[{1, 2}]"),
    },
    "python": {
        "for": ("Starts a loop, which runs once for each item.", "for n in [1]:\n    print(n)"),
        "x[i]": ("Picks by position.", "print([5, 6][1])"),
        "index": ("Gives the place of an item in a list.", "print([5, 6].index(6))"),
        "upper": ("Gives the text in capitals.", "print('a'.upper())"),
    },
}


@pytest.fixture(autouse=True)
def _small_courses(monkeypatch):
    def course(track):
        examples = tuple(Example(code) for _summary, code in TAUGHT[track].values())
        return (Lesson("first", "The first", "Start", summaries(track), (Part("", examples, ()),)),)

    def summaries(track):
        return {term: summary for term, (summary, _code) in TAUGHT[track].items()}

    monkeypatch.setattr(lessons, "course", course)
    monkeypatch.setattr(lessons, "summaries", summaries)


def found(client, track, query):
    page = client.get(f"/blanks/reference/{track}/", {"q": query})
    assert 'id="entry"' in page.text
    return [each.title for each in page.context["found"]]


@pytest.mark.parametrize("track", TAUGHT)
def test_every_taught_term_has_a_page_before_the_catalog_is_there(client, home, track):
    for term, (summary, code) in TAUGHT[track].items():
        assert found(client, track, term)[0] == term
        url = reverse("blanks:symbol", args=[track, term])
        assert urljoin("/", url) == url  # A browser leaves it alone.
        page = client.get(url).context
        assert page["symbol"].summary == summary
        assert code in ["".join(span.text for span, _ in each.spans) for each in page["examples"]]


@pytest.mark.parametrize(
    ("track", "query", "wanted"),
    [
        ("wolfram", "/@", ["/@", "Map"]),
        ("wolfram", "what is # for", ["#"]),
        ("wolfram", "->", ["->", "Rule"]),
        ("wolfram", "@@", ["Apply"]),
        ("wolfram", "[[", ["[[ ]]", "Part"]),
        ("wolfram", "count", ["Count", "Counts"]),
        ("wolfram", "turn a list", ["Reverse"]),
        ("python", "for loop", ["for"]),
        ("python", "capitals", ["str.upper"]),
        ("python", "linspace", ["numpy.linspace"]),
        ("numpy", "evenly spaced", ["numpy.arange", "numpy.linspace"]),
    ],
)
def test_syntax_is_found_and_what_is_taught_comes_first(client, catalog, track, query, wanted):
    assert sorted(found(client, track, query)[: len(wanted)]) == sorted(wanted)


def test_a_summary_of_one_types_method_is_not_given_to_anothers(client, catalog):
    page = client.get("/blanks/reference/python/index/")
    assert "/blanks/reference/python/str.index/" in page.text
    assert "in a list" not in client.get("/blanks/reference/python/str.index/").text
    assert "in capitals" in client.get("/blanks/reference/python/str.upper/").text


def test_pythons_reference_has_no_numpy_and_wolframs_nothing_of_mathics3s(client, catalog):
    for url in ("", "?q=sort", "?q=add+up", "sum/"):
        assert not re.search(
            r"(?i)numpy|\bnp\.", client.get(f"/blanks/reference/python/{url}").text
        )
    assert "NotOptionQ" not in client.get("/blanks/reference/wolfram/").text
    assert (
        client.get("/blanks/reference/wolfram/NotOptionQ/").status_code == 200
    )  # Plays link to it.


def test_an_entry_links_to_its_lesson_and_to_the_sandbox(client, catalog, settings):
    class WithCourses:
        routes = (path("try/", print, name="try"), path("<track>/<slug>/", print, name="lesson"))
        urlpatterns = (path("learn/", include((list(routes), "learn"))), *urls.urlpatterns)

    settings.ROOT_URLCONF = WithCourses
    page = client.get("/blanks/reference/python/upper/").text
    assert 'href="/learn/python/first/"' in page
    assert 'href="/learn/try/?code=print%28%27a%27.upper%28%29%29"' in page
    for url in ("python/numpy.sort/", "wolfram/Reverse/"):
        assert "Try it" not in client.get(f"/blanks/reference/{url}").text
