import random
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

from puzzlehall import blanks
from puzzlehall.blanks import building
from puzzlehall.blanks.catalog import BASICS, Catalog
from puzzlehall.blanks.examples import Draft
from puzzlehall.blanks.jobs import Evaluate
from puzzlehall.blanks.pack_files import read_pack
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.games.blanks import catalog_store


def verified(code, track="wolfram"):
    return building.verify(Draft(track, "Tests", "", code), TRACKS[track].pool)


@pytest.mark.parametrize(
    ("track", "examples", "categories"), [("wolfram", 2000, 12), ("python", 800, 9)]
)
def test_it_is_large_and_varied(catalog, track, examples, categories):
    counts = catalog.counts(track)
    assert len(catalog.ids(track)) >= examples
    assert len(counts) >= categories
    assert min(counts.values()) >= 40
    assert all(catalog.ids(track, category, blanks=2) for category in counts)
    assert BASICS in counts


def test_it_has_pictures_and_the_beginners_pack(catalog):
    graphics = map(catalog.example, catalog.ids("wolfram", "Colours and graphics"))
    assert sum(bool(each.result.picture) for each in graphics) >= 40
    drafts, faults = read_pack(
        (Path(blanks.__file__).parent / "packs/python.txt").read_text("utf-8")
    )
    assert (len(drafts) >= 250, faults) == (True, [])
    assert {draft.id for draft in drafts} <= set(catalog.ids("python"))


def test_the_documentations_markup_is_not_shown(catalog):
    texts = [symbol.summary for symbol in catalog.symbols("python")]
    texts += [catalog.example(each).caption for each in catalog.ids("python")]
    assert [text for text in texts if re.search(r":(ref|math|class|func|meth):|\w::", text)] == []


def test_a_summary_is_one_sentence_and_a_caption_is_not_half_of_one(catalog):
    summaries = {symbol.title: symbol.summary for symbol in catalog.symbols("python")}
    assert summaries["pow"].endswith("with 3 arguments")
    assert summaries["numpy.mod"].startswith("Returns the element-wise remainder")
    captions = [catalog.example(each).caption for each in catalog.ids("python")]
    assert [caption for caption in captions if caption.endswith((" with", " by", ","))] == []


@pytest.mark.parametrize("track", TRACKS)
def test_a_sample_reproduces_its_results(catalog, track):
    for example in map(catalog.example, random.Random(1).sample(catalog.ids(track), 100)):
        result = TRACKS[track].call(Evaluate(example.code))
        assert (result.digest, result.text) == (example.result.digest, example.result.text)
        for name, blank in example.blanks.items():
            assert all(example.code.startswith(name, place) for place in blank.places)


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("CompoundExpression[1, Length[List[Rule[a, b], RuleDelayed[c, d]]]]", {"Length"}),
        ("Graphics[{Red, Circle[]}]", {"Graphics"}),
        ("Total[RandomChoice[Range[90], 5]]", {"Total", "RandomChoice"}),
        ("If[2 > 1, Abs[-5], Sin[1]]", {"If", "Abs"}),  # Sin has no effect
        ("Expand[Sin[x] (1 + x)]", {"Expand"}),  # the result shows Sin
        ('StringLength["StringLength"]', set()),
    ],
)
def test_what_is_blanked(code, wanted):
    assert set(verified(code).example.blanks) == wanted


def test_every_occurrence_is_blanked_and_no_longer_name():
    blank = verified("Sort[SortBy[{2, 1}, Minus]] + Sort[{4, 3}]").example.blanks["Sort"]
    assert (blank.places, blank.sharp) == ([0, 30], True)


@pytest.mark.parametrize("code", ["EvenQ[2]", "Abs[7]"])
def test_what_many_symbols_satisfy_is_not_sharp(code):
    assert [blank.sharp for blank in verified(code).example.blanks.values()] == [False]


@pytest.mark.parametrize(
    ("track", "code"),
    [("wolfram", "While[True, x = 1]"), ("python", "[1 for _ in iter(int, 1) if 0]")],
)
def test_endless_code_is_cut_short_before_the_workers_deadline(track, code):
    assert verified(code, track).fault == "It is too slow."


def test_an_example_is_too_slow_if_a_wrong_answer_makes_it_endless():
    assert verified("x = 5; While[!TrueQ[x == Abs[-5]], x = 5]; x").fault == "It is too slow."


@pytest.mark.parametrize("unruly", ["[0] * 10**10", "[1 for _ in iter(int, 1) if 0]", "1 / 0"])
def test_a_batch_is_verified_as_its_examples_are_alone(unruly):
    codes = ["abs(-4) + 1", unruly, "sorted([2, 1])", "max(3, 7)"]
    drafts = [Draft("python", "Tests", "", code) for code in codes]
    together = list(building.verify_all(drafts, TRACKS["python"].pool))
    assert together == [verified(code, "python") for code in codes]
    assert [bool(each.fault) for each in together] == [False, True, False, False]


def test_a_hosts_example_shares_no_batch():
    drafts = [Draft("python", "Tests", "", f"abs({number})") for number in range(4)]
    batches = building.batches_of(drafts, alone={drafts[1], drafts[2]})
    assert batches == [[drafts[0], drafts[3]], [drafts[1]], [drafts[2]]]


def test_building_resumes_and_starts_again_for_a_new_version(tmp_path):
    catalog, track, settled = Catalog(tmp_path / "catalog"), TRACKS["python"], []
    catalog.path.write_bytes(b"damaged" * 1000)
    catalog.prepare()

    def stop_after_five():
        settled.append(1)
        if len(settled) % 5 == 0:
            raise KeyboardInterrupt

    for done in (5, 10):
        with pytest.raises(KeyboardInterrupt):
            building.build(catalog, track, [], on_progress=stop_after_five)
        assert catalog.progress("python")[0] == done
    newer = replace(track, packages=("numpy", "sympy"))
    building.prepare(catalog, newer, [])
    newer.pool.close()
    assert catalog.progress("python")[0] == 0


def test_a_second_builder_waits_for_the_first(home):
    home.mkdir()
    waited, order = Event(), []

    def second():
        with catalog_store.build_lock(TRACKS["python"], while_waiting=waited.set):
            order.append("second")

    with ThreadPoolExecutor() as threads, catalog_store.build_lock(TRACKS["python"]):
        threads.submit(second)
        assert waited.wait(30)
        order.append("first")
    assert order == ["first", "second"]
