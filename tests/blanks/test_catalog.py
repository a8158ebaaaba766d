import random
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

from puzzlehall import blanks
from puzzlehall.blanks import building
from puzzlehall.blanks.catalog import BASICS, Catalog
from puzzlehall.blanks.examples import NOTICES, Draft
from puzzlehall.blanks.jobs import Evaluate
from puzzlehall.blanks.pack_files import read_pack
from puzzlehall.blanks.tracks import TRACKS, runner_of
from puzzlehall.blanks.verifying import verify, verify_all
from puzzlehall.games.blanks import catalog_store


def verified(code, track="wolfram"):
    return verify(Draft(track, "Tests", "", code), TRACKS[track].pool)


@pytest.mark.parametrize(
    ("track", "examples", "categories"), [("wolfram", 1300, 12), ("python", 800, 9)]
)
def test_it_is_large_and_varied(catalog, track, examples, categories):
    counts = catalog.counts(track)
    assert len(catalog.playable(track)) >= examples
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
    texts += [each.caption for each in catalog.playable("python")]
    assert [text for text in texts if re.search(r":(ref|math|class|func|meth):|\w::", text)] == []


def test_a_summary_is_one_sentence_and_a_caption_is_not_half_of_one(catalog):
    summaries = {symbol.title: symbol.summary for symbol in catalog.symbols("python")}
    assert summaries["pow"].endswith("with 3 arguments")
    assert summaries["numpy.mod"].startswith("Returns the element-wise remainder")
    captions = [each.caption for each in catalog.playable("python")]
    assert [caption for caption in captions if caption.endswith((" with", " by", ","))] == []


@pytest.mark.parametrize("track", TRACKS)
def test_a_sample_reproduces_its_results(catalog, track):
    for example in random.Random(1).sample(catalog.playable(track), 100):
        result = runner_of(example).call(Evaluate(example.code))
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


@pytest.mark.parametrize(
    ("code", "title"),
    [
        ("[5, 6, 7].index(7)", "list.index"),
        ("list('abc')[0].join('xyz').index('z')", "str.index"),
        ("ages = {'a': 3}\nages.pop('a')", "dict.pop"),
        ("from collections import Counter\nCounter([2, 3]).pop(2) + 4", "dict.pop"),
        ("[row.count(2) for row in [(2, 2)]]", "tuple.count"),
    ],
)
def test_a_method_is_explained_as_that_of_the_value_that_it_ran_on(code, title):
    assert verified(code, "python").example.blanks[title.partition(".")[2]].title == title


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("Values[Counts[{a, b, a}]]", "{2, 1}"),
        ("Length[Permutations[{a, b, b}]]", "3"),
        ("Boole[NotOptionQ[3]] + 4", "5"),
        ("FullForm[a + b]", "Plus[a, b]"),
        ("MyDouble[x_] := 2 x\nMyDouble[Length[{a, b}]]", "4"),
    ],
)
def test_a_pack_may_use_the_symbols_of_either_engine(code, shown):
    example = verified(code).example
    assert (example.result.text, bool(example.blanks)) == (shown, True)


def test_a_pack_gets_no_result_from_an_engine_that_lacks_its_function():
    assert verified("Boole[NotOptionQ[3]] + Length[Differences[{1, 2, 4}]]").example is None


def test_no_target_is_a_notice(catalog):
    assert verified("Plot3D[x y, {x, 0, 1}, {y, 0, 1}]").fault
    results = {each.result.text for track in TRACKS for each in catalog.playable(track)}
    assert results.isdisjoint(NOTICES.values())


def test_a_catalog_in_the_first_format_is_emptied(tmp_path):
    catalog = Catalog(tmp_path / "catalog")
    with closing(sqlite3.connect(catalog.path)) as database:
        database.executescript(
            "CREATE TABLE examples (id, track, blanks, draft, example);"
            "CREATE TABLE versions (track, version); INSERT INTO versions VALUES ('python', '1')"
        )
    assert catalog.ids("python") == []
    catalog.prepare()
    assert catalog.version("python") is None
    catalog.begin("python", "2", [], [Draft("python", "Tests", "", "abs(1)")])
    assert catalog.progress("python") == (0, 1)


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
    together = list(verify_all(drafts, TRACKS["python"].pool))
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
