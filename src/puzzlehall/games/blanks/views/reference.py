"""The reference: each allowed symbol's summary and examples, from the installed engines."""

from collections import defaultdict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzlehall.blanks import highlighting
from puzzlehall.blanks.lookup import found_by, without_open
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.games.blanks import catalog_store, exercises
from puzzlehall.web.visitors import player_of

FOUND, EXAMPLES = 40, 8
# This cookie names an exercise that was opened by link and has no play yet, so that the reference
# can withhold it.
VIEWING = "puzzlehall_example"


@require_safe
def search(request: HttpRequest, track: str) -> HttpResponse:
    if track not in TRACKS:
        raise Http404
    symbols, query = catalog_store.catalog().symbols(track), request.GET.get("q", "")[:200].strip()
    categories = defaultdict(list)
    for each in symbols:
        categories[each.category].append(each)
    context = {
        "track": TRACKS[track],
        "query": query,
        "found": found_by(query, symbols, catalog_store.catalog().uses())[:FOUND] if query else [],
        "categories": sorted(
            categories.items(), key=lambda each: ("NumPy" in each[0], each[0].lower())
        ),
    }
    return render(request, "blanks/reference.html", context)


@require_safe
def symbol(request: HttpRequest, track: str, title: str) -> HttpResponse:
    catalog = catalog_store.catalog()
    found = next((each for each in catalog.symbols(track) if each.title == title), None)
    if not found:
        raise Http404
    open_code = exercises.open_code(player_of(request))
    if viewed := catalog.example(request.COOKIES.get(VIEWING, "")):
        open_code.append(viewed.code)
    withheld = exercises.withheld_from(player_of(request))
    examples = [each for each in catalog.examples_using(track, found) if each.id not in withheld]
    examples = without_open(examples, open_code)
    context = {
        "track": TRACKS[track],
        "symbol": found,
        "examples": [
            (
                each.caption,
                [(span, None) for span in highlighting.spans_of(track, [(each.code, None)])],
                highlighting.shown(each.result),
            )
            for each in examples[:EXAMPLES]
        ],
    }
    return render(request, "blanks/symbol.html", context)
