import random
import re
from dataclasses import asdict, replace
from datetime import timedelta

import pytest
from django.utils import timezone

from puzzlehall.blanks.catalog import Catalog
from puzzlehall.blanks.examples import masked
from puzzlehall.blanks.game import GAME, LEVELS, Notes, Settings
from puzzlehall.blanks.hints import says_enough
from puzzlehall.blanks.rarity import Rarity, rarity_of
from puzzlehall.blanks.tracks import TRACKS, Track
from puzzlehall.games.blanks import catalog_store, exercises
from puzzlehall.games.blanks.addresses import url_of
from puzzlehall.games.blanks.forms import BlanksSectionForm
from puzzlehall.hall.models import Entry, Play
from puzzlehall.workers import Busy
from tests.hall.subjects import NOTES, SORTED, exercise_at
from tests.web import school

pytestmark = pytest.mark.usefixtures("catalog")


def begin(client, level="easy", seed=1):
    return url_of(exercises.begin(client.player, exercise_at(level), seed))


def send(client, url, *answers, kind="answer"):
    fields = {"number": client.get(url).context["number"], "kind": kind, "answer": answers}
    return client.post(url, fields, follow=True)


def draw(client, **choices):
    url = client.post("/blanks/new/", {"track": "python", "level": "easy"} | choices).url
    return url, [each["name"] for each in Play.objects.latest("pk").puzzle["hidden"]]


def points(client):
    entry = Entry.objects.filter(player=client.player, period="all").first()
    return entry.score if entry else 0


def test_points_add_up_on_the_board_and_the_profile(owner):
    for level in LEVELS:
        url, names = draw(owner, level=level, category="Strings")
        assert "Right!" in send(owner, url, *names).text
    assert points(owner) == 10 + 15 + 35
    profile = owner.get("/profile/").text
    assert ("60 points" in profile, "3 of 44 solved" in profile) == (True, True)


def test_hints_come_in_order_and_lower_the_points(owner):
    url = begin(owner, "medium")
    pages = [send(owner, url, kind="hint").text for _ in range(3)]
    shown = [
        [words in page for words in ("Gives a ▢ list", "starts with s", ">sum<")] for page in pages
    ]
    assert shown == [[True, False, False], [True, True, False], [True, True, True]]
    send(owner, url, "sorted")
    assert points(owner) == 4


def test_a_wrong_answer_shows_what_it_gave_and_a_slip_costs_nothing(owner):
    url = begin(owner)
    assert "Did you mean sorted" in send(owner, url, "Sorted").text
    assert Play.objects.get().move_count == 0
    assert send(owner, url, "sum").context["gave"]["text"] == "6"
    send(owner, url, "sorted")
    assert points(owner) == 10


def test_a_busy_judge_says_try_again_and_records_nothing(owner, monkeypatch):
    def busy(*_arguments, **_options):
        raise Busy

    url = begin(owner)
    monkeypatch.setattr(Track, "call", busy)
    page = send(owner, url, "sum").text
    assert ("Try again in a moment" in page, 'value="sum"' in page) == (True, True)
    assert Play.objects.get().move_count == 0


def test_points_come_once_for_an_example_and_level(owner):
    urls = [begin(owner, "easy", 1), begin(owner, "easy", 2), begin(owner, "medium")]
    for url in [*urls, urls[0]]:
        send(owner, url, "sorted")
    send(owner, begin(owner, "easy", 3), "sorted")
    assert points(owner) == max(exercises.points_by_day(owner.player).values()) == 25


def test_no_points_come_after_seeing_the_answer(owner):
    opened_before = begin(owner, "medium")
    assert "sorted" in send(owner, begin(owner), kind="reveal").text
    for url in (opened_before, begin(owner, "medium", 2), begin(owner)):
        send(owner, url, "sorted")
    assert points(owner) == 0


def test_a_link_shows_others_the_blanks_and_outlives_the_catalog(owner, outsider, client):
    url = begin(owner)  # its example is in no catalog
    assert url in send(owner, url, "sorted").context["share"]
    assert "sorted" not in client.get(url).text
    assert Play.objects.count() == 1
    send(outsider, url, "sorted")
    assert (points(owner), points(outsider)) == (10, 10)


def test_a_changed_link_is_not_found(owner):
    url = begin(owner)
    for changed in (
        url.replace("easy", "hard"),
        url.replace("-1-", "-2-"),
        url.replace("/0", "/1"),
        url[:-2] + "/",
    ):
        assert owner.get(changed).status_code == owner.post(changed).status_code == 404


def test_a_solved_example_is_not_drawn_while_others_remain(owner, catalog, monkeypatch):
    few = catalog.ids("python", "Strings")[:4]
    monkeypatch.setattr(Catalog, "ids", lambda *_arguments: few)
    for _ in few:
        url, names = draw(owner)
        send(owner, url, *names)
    assert sorted(Play.objects.values_list("settings__example__id", flat=True)) == few


def test_keep_going_follows_success(owner):
    assert send(owner, begin(owner), "sorted").context["onward"] == "medium"
    assert send(owner, begin(owner, "medium"), kind="reveal").context["onward"] == "easy"


def test_a_missed_symbol_comes_back_for_review(owner, monkeypatch):
    send(owner, begin(owner), kind="reveal")
    assert "Review" not in owner.get("/blanks/?track=python").text
    later = timezone.now() + timedelta(minutes=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Review 1 symbol" in owner.get("/blanks/?track=python").text
    url, names = draw(owner, review="")
    assert names == ["sorted"]
    send(owner, url, "sorted")
    assert exercises.due(owner.player, "python") == []


def test_the_reference_finds_by_meaning_and_leaves_out_an_open_example(owner, outsider, catalog):
    found = owner.get("/blanks/reference/wolfram/", {"q": "remove duplicates"}).context["found"]
    assert "DeleteDuplicates" in [each.name for each in found[:3]]
    symbol = next(each for each in catalog.symbols("wolfram") if each.name == "Riffle")
    example = catalog.examples_using("wolfram", symbol)[0]
    play = exercises.begin(owner.player, exercises.settings_for(example, "easy"), 1)

    def codes(client):
        examples = client.get("/blanks/reference/wolfram/Riffle/").context["examples"]
        return {
            "".join(span.text for span, _field in spans) for _caption, spans, *_rest in examples
        }

    assert codes(outsider) - codes(owner) == {example.code}
    outsider.get(url_of(play))
    assert codes(outsider) == codes(owner)
    assert owner.get("/blanks/reference/wolfram/Run/").status_code == 404


@pytest.mark.parametrize("track", TRACKS)
def test_no_play_page_in_a_sample_holds_its_answer(owner, catalog, track):
    def words_on(example, level):
        play = exercises.begin(owner.player, exercises.settings_for(example, level), 1)
        page = re.sub(r"base64,[^\"]*", "", owner.get(url_of(play)).text)
        return set(re.findall("[A-Za-z0-9]+", page)), play

    # Some names, such as `type` and `min`, are also words of every page's markup.
    frame, _play = words_on(replace(SORTED, track=track, caption="", category=""), "easy")
    for example in random.Random(2).sample(catalog.playable(track), 60):
        words, play = words_on(example, "hard" if len(example.blanks) > 1 else "easy")
        names = {each["name"] for each in play.puzzle["hidden"]}
        assert names & (words - frame - set(re.findall(r"\w+", example.category))) == set()


def test_a_picture_is_an_image_and_never_inline(owner, catalog):
    graphics = map(catalog.example, catalog.ids("wolfram", "Colours and graphics"))
    example = next(each for each in graphics if each.result.picture)
    page = owner.get(
        url_of(exercises.begin(owner.player, exercises.settings_for(example, "easy"), 1))
    ).text
    assert ('src="data:image/svg+xml;base64,' in page, "<svg" in page) == (True, False)


def test_before_the_catalog_is_there(client, home):
    assert not catalog_store.catalog().path.exists()
    assert "engine is starting" in client.get("/blanks/").text
    assert "no exercise" in client.post("/blanks/new/", {"track": "wolfram"}, follow=True).text


def test_golden_deal():
    puzzle = GAME.deal({"level": "easy", "example": asdict(SORTED), "notes": NOTES}, 7)
    assert puzzle["hidden"][0]["choices"] == ["sorted", "set", "str", "sum"]


@pytest.mark.parametrize(
    ("track", "query", "wanted"),
    [
        ("python", "length of a list", "len"),
        ("wolfram", "add up", "Plus"),
        ("python", "sort", "sorted"),
    ],
)
def test_a_beginners_words_find_the_symbol(client, track, query, wanted):
    found = client.get(f"/blanks/reference/{track}/", {"q": query}).context["found"]
    assert wanted in [each.title for each in found[:8]]


def test_drawing_an_unfinished_example_again_goes_on_with_it(owner, catalog, monkeypatch):
    one = catalog.ids("python", "Strings")[:1]
    monkeypatch.setattr(Catalog, "ids", lambda *_arguments: one)
    url, names = draw(owner)
    send(owner, url, "isqrt")
    assert draw(owner)[0] == url
    send(owner, url, *names)
    assert points(owner) == 10


def last_code():
    return Play.objects.latest("pk").settings["example"]["code"]


@pytest.mark.parametrize("track", TRACKS)
def test_easy_has_nothing_rare_and_free_play_starts_with_the_everyday(catalog, track):
    def rarest(examples):
        return rarity_of(
            track, [blank.title for each in examples for blank in each.blanks.values()]
        )

    easy = exercises.ids_at(track, "", "easy")
    assert (len(easy) >= 250, rarest(map(catalog.example, easy))) == (True, Rarity.FAMILIAR)
    drawn = [exercises.draw(None, track, "", "medium").settings.example for _ in range(10)]
    assert rarest(drawn) == Rarity.EVERYDAY


def test_a_category_with_nothing_easy_is_dealt_at_medium(owner):
    url, _names = draw(owner, category="Special functions", track="wolfram")
    assert ("-medium-" in url, "nothing easy" in owner.get(url).text) == (True, True)


def test_nobody_meets_numpy_without_asking(owner, catalog):
    for category in ("", "Basics"):
        examples = map(catalog.example, catalog.ids("python", category))
        assert [each.code for each in examples if "np." in each.code] == []
    assert "NumPy: " not in owner.get("/blanks/?track=python").text
    numpy_only = {each.name for each in catalog.symbols("python") if "NumPy" in each.category}
    numpy_only -= {each.name for each in catalog.symbols("python") if "NumPy" not in each.category}
    for example in map(catalog.example, catalog.ids("python")[:10]):
        notes = exercises.settings_for(example, "easy").notes.values()
        assert numpy_only.isdisjoint(name for each in notes for name in each.rivals)


@pytest.mark.parametrize("choice", [{"track": "numpy"}, {"category": "NumPy: linear algebra"}])
def test_numpy_goes_on_for_whoever_chose_it_and_is_reviewed_apart(
    owner, outsider, monkeypatch, choice
):
    def keep_going(client, page):
        draw(client, track=page.context["onward_subject"].name, category=page.context["category"])
        return last_code()

    url, _names = draw(owner, **choice)
    assert "numpy" in last_code()
    assert "numpy" in keep_going(owner, send(owner, url, kind="reveal"))
    assert "numpy" not in keep_going(outsider, send(outsider, url, kind="reveal"))
    later = timezone.now() + timedelta(minutes=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    due = [owner.get(f"/blanks/?track={name}").context["due"] for name in ("python", "numpy")]
    assert due == [0, 1]


@pytest.mark.parametrize(
    "topic", ["python/NumPy", "python/NumPy: text", "wolfram/Science and units", "python/"]
)
def test_a_teacher_may_set_numpy_or_a_category_that_was_merged(topic):
    form = BlanksSectionForm({"topic": topic, "level": "easy", "count": 1}, plugin=None)
    assert form.is_valid()
    code = exercises.draw_sharp(*topic.split("/"), "easy", []).settings.example.code
    assert ("numpy" in code) == ("NumPy" in topic)


def test_a_paid_hint_always_says_something(owner):
    bare = Settings("medium", SORTED, {"sorted": Notes("Sorted.", ["sum", "set", "str"])})
    page = send(owner, url_of(exercises.begin(owner.player, bare, 1)), kind="hint").text
    assert ("<q" in page, "6 characters" in page, "ends with d" in page) == (False, True, True)


def test_a_hint_comes_from_the_usage_if_the_summary_is_only_the_name(catalog):
    for example in map(catalog.example, catalog.ids("wolfram", "Special functions")[:15]):
        for name, notes in exercises.settings_for(example, "easy").notes.items():
            assert says_enough(masked(notes.summary, [name])), name


def test_a_hint_keeps_what_was_typed_without_scripts(owner):
    assert 'value="sor"' in send(owner, begin(owner), "sor", kind="hint").text


def test_a_failed_test_shows_what_the_wrong_symbol_gave(client_of, monkeypatch):
    owner = school.teacher("Noether")
    klass, [pupil] = school.class_of(owner, "Ada")
    teacher, ada = client_of(owner), client_of(pupil)
    monkeypatch.setattr(exercises, "settings_for", lambda *_arguments: exercise_at("easy"))
    url, play = school.begin(ada, school.assign(teacher, klass, "blanks", is_test="on"))
    for name in ("min", "max", "sum"):
        page = send(ada, url, name)
    for text in (page.text, ada.get(f"/classes/record/{play.token}/").text):
        shown = re.sub(r"<[^>]*>|\s", "", text)
        assert "sum([3,1,2])Thatgave6Itshouldgive[1,2,3]" in shown
        assert "sorted(" not in shown


def test_a_newcomers_play_button_leads_to_the_course(owner):
    assert 'formaction="/learn/python/next/">Play<' in owner.get("/blanks/?track=python").text
    draw(owner)
    lobby = owner.get("/blanks/?track=python").text
    assert ("/learn/python/next/" in lobby, 'href="/learn/python/"' in lobby) == (False, True)


def test_a_shared_exercise_ends_with_everyones_results(owner, outsider):
    url = begin(owner)
    send(owner, url, kind="hint")
    assert "First attempts" not in send(owner, url, "sorted").text
    page = send(outsider, url, "sorted")
    attempts = page.context["standings"].attempts
    assert [(each.play.player, each.has_had_hint) for each in attempts] == [
        (outsider.player, False),
        (owner.player, True),
    ]
    assert "To beat" in page.text


def test_an_ending_without_points_says_why(owner):
    send(owner, begin(owner), kind="reveal")
    assert "you had met this example" in send(owner, begin(owner, seed=2), "sorted").text
