"""The reference: what the courses teach, and the engines' symbols with their examples."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzlehall.blanks import highlighting, taught
from puzzlehall.blanks.course import lessons, running
from puzzlehall.blanks.examples import NUMPY, Result, Symbol, uses_numpy
from puzzlehall.blanks.lookup import found_by, without_open
from puzzlehall.games.blanks import catalog_store, exercises
from puzzlehall.games.blanks.subjects import SUBJECTS, Subject
from puzzlehall.web.visitors import player_of
from puzzlehall.workers import Busy

FOUND, EXAMPLES = 40, 8
# This cookie names an exercise that was opened by link and has no play yet, so that the reference
# can withhold it.
VIEWING = "puzzlehall_example"


class Shown(NamedTuple):
    """An example, as symbol.html draws it."""

    caption: str
    spans: list[tuple[highlighting.Span, None]]
    result: dict[str, str]
    to_try: str  # This is its code, if the sandbox can run it.
    note: str = ""  # A lesson's example has this in place of a caption.


@require_safe
def search(request: HttpRequest, track: str) -> HttpResponse:
    subject, query = _subject_named(track), request.GET.get("q", "")[:200].strip()
    symbols = exercises.symbols_of(subject.track)
    categories = defaultdict(list)
    for each in symbols:
        categories[each.category].append(each)
    uses = catalog_store.catalog().uses() if query else {}
    by_term = {each.name: each for each in symbols if taught.is_taught(subject.track, each)}
    by_term |= {each.title: each for each in symbols}
    context = {
        "subject": subject,
        "query": query,
        "found": found_by(query, subject.track, symbols, uses, numpy=subject.is_numpy)[:FOUND],
        "lessons": [
            (lesson.title, [by_term[term] for term in lesson.teaches])
            for lesson in lessons.course(subject.track)
            if lesson.teaches and not subject.is_numpy
        ],
        "categories": [
            (name, categories[name])
            for name in sorted(subject.own(categories), key=str.lower)
            if name
        ],
    }
    return render(request, "blanks/reference.html", context)


@require_safe
def symbol(request: HttpRequest, track: str, title: str) -> HttpResponse:
    track = _subject_named(track).track
    symbols = exercises.symbols_of(track)
    named = [each for each in symbols if each.title == title]
    summary = lessons.summaries(track).get(title)  # So `upper` leads to `str.upper`.
    named += [each for each in symbols if (each.name, each.summary) == (title, summary)]
    if not named:
        raise Http404
    found, lesson = named[0], taught.lesson_on(track, named[0])
    # A lesson's examples of a method such as `index` may be about another type's.
    is_own = lesson and found.summary == lesson.teaches[found.name]
    context = {
        "subject": SUBJECTS["numpy" if found.category.startswith(NUMPY) else track],
        "symbol": found,
        "lesson": lesson,
        "namesakes": [
            each
            for each in symbols
            if lesson
            and each != found
            and each.name == found.name
            and taught.is_taught(track, each)
        ],
        "examples": [
            *(_from_lesson(track, lesson, found) if lesson and is_own else ()),
            *_from_catalog(request, track, found),
        ],
    }
    return render(request, "blanks/symbol.html", context)


def _subject_named(name: str) -> Subject:
    if name not in SUBJECTS:
        raise Http404
    return SUBJECTS[name]


def _from_lesson(track: str, lesson: lessons.Lesson, found: Symbol) -> Iterator[Shown]:
    with suppress(Busy):  # The rest of the entry is still worth showing.
        for each in taught.examples_of(track, lesson, found.name):
            code = each.code.strip("\n")
            yield _shown(track, "", code, running.result_of(track, code))._replace(note=each.note)


def _from_catalog(request: HttpRequest, track: str, found: Symbol) -> list[Shown]:
    catalog, player = catalog_store.catalog(), player_of(request)
    open_code = exercises.open_code(player)
    if viewed := catalog.example(request.COOKIES.get(VIEWING, "")):
        open_code.append(viewed.code)
    withheld = exercises.withheld_from(player)
    examples = [each for each in catalog.examples_using(track, found) if each.id not in withheld]
    return [
        _shown(track, each.caption, each.code, each.result)
        for each in without_open(examples, open_code)[:EXAMPLES]
    ]


def _shown(track: str, caption: str, code: str, result: Result) -> Shown:
    spans = [(span, None) for span in highlighting.spans_of(track, [(code, None)])]
    return Shown(caption, spans, highlighting.shown(result), to_try(track, code))


def to_try(track: str, code: str) -> str:
    """Returns the code if it is for the sandbox, which has only Python and lacks NumPy."""
    return code if track == "python" and not uses_numpy(track, code) else ""
