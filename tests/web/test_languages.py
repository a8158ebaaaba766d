"""Which language each page is in: the player's choice, then the class's, then the browser's."""

import io
import re

import openpyxl
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from puzzlehall import i18n
from puzzlehall.games.divisor.factorise.forms import _numbers_in
from puzzlehall.hall import languages, names
from puzzlehall.hall.models import Player
from puzzlehall.hall.school import enrolment
from tests.hall.support import PASSWORD, member
from tests.web import school
from tests.web.live.room import Room


def browser(accepted):
    return Client(headers={"Accept-Language": accepted})


def language_of(client, path="/about/"):
    page = client.get(path)
    [code] = re.findall(r'<html lang="([\w-]+)" dir="ltr"', page.text)
    assert page["Content-Language"] == code
    return code


def choose(client, code, back="/about/"):
    return client.post("/language/", {"language": code, "next": back})


def is_named_in(code, name):
    with translation.override(code):
        return any(word in name for word in str(names.ADJECTIVES).split())


@pytest.fixture
def teacher(client_of):
    return client_of(school.teacher("teacher"))


@pytest.fixture
def klass(teacher):
    """A class whose teacher has set it to Spanish."""
    klass, _pupils = school.class_of(teacher.player)
    teacher.post(f"/classes/class/{klass.token}/settings/", {"language": "es"})
    klass.refresh_from_db()
    return klass


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        *(("es-MX,es;q=0.9", "es"), ("es-419", "es"), ("fr-CA", "fr"), ("de,fr;q=0.8", "fr")),
        *((each, "zh-hans") for each in ("zh", "zh-CN", "zh-Hans-CN", "zh-TW")),
        *((each, "en-gb") for each in ("en-US,es;q=0.9", "de", "*", "", ";;")),
    ],
)
def test_a_browser_gets_the_nearest_language(accepted, code):
    assert language_of(browser(accepted)) == code
    page = browser(accepted).get("/about/")
    assert {"Accept-Language", "Cookie"} <= set(page["Vary"].split(", "))


def test_a_visitor_chooses_and_goes_back_to_automatic():
    visitor = browser("es")
    assert choose(visitor, "fr", "/classes/join/?a=1").url == "/classes/join/?a=1"
    assert (language_of(visitor), Player.objects.count()) == ("fr", 0)
    choose(visitor, "")
    assert language_of(visitor) == "es"


@pytest.mark.parametrize("path", ["/", "/accounts/sign-in/", "/classes/join/", "/live/join/"])
def test_each_language_is_offered_in_its_own_words(path):
    page = browser("zh").get(path).text
    assert all(
        f">{name}</button>" in page for name in ("English", "Español", "Français", "简体中文")
    )
    assert f'name="next" value="{path}"' in page


def test_a_bad_choice_changes_nothing(owner, teacher, klass):
    assert "does not have that language" in owner.get(choose(owner, "xx").url).text
    for back in ("https://example.com/", "//example.com/", "about", ""):
        assert choose(owner, "", back).url == "/"
    page = teacher.post(f"/classes/class/{klass.token}/settings/", {"language": "xx"})
    assert page.status_code == 422
    Player.objects.update(language="de")  # A backup may come from a hall with more languages.
    assert language_of(owner) == "en-gb"


def test_a_choice_passes_to_a_guest_and_follows_their_account():
    first, second = browser("es"), browser("zh")
    choose(first, "fr")
    first.post("/algeble/new/", {"mode": "standard", "length": 8})
    assert is_named_in("fr", Player.objects.get().name)
    first.post("/accounts/sign-up/", {"name": "Zoé", "new_password": PASSWORD})
    choose(second, "es")
    second.post("/accounts/sign-in/", {"name": "Zoé", "password": PASSWORD})
    assert (language_of(first), language_of(second)) == ("fr", "fr")
    second.post("/accounts/sign-out/")
    assert language_of(second) == "zh-hans"


def test_a_choice_on_the_sign_in_page_stays_with_an_account_that_has_none():
    account, visitor = member("Ada"), browser("es")
    choose(visitor, "fr")
    visitor.post("/accounts/sign-in/", {"name": "Ada", "password": PASSWORD})
    account.refresh_from_db()
    assert account.language == "fr"


def test_a_pupils_choice_comes_before_the_class_and_is_not_left_to_the_next(klass):
    ada, ben = enrolment.enrol(klass, ["Ada", "Ben"])
    shared = browser("zh")
    assert '<html lang="es"' in shared.post("/classes/join/", {"code": klass.code}).text
    shared.post("/classes/join/", {"code": ada.card})
    assert language_of(shared) == language_of(shared, "/no/such/page/") == "es"
    choose(shared, "fr")
    assert language_of(shared) == "fr"
    shared.post("/classes/join/", {"code": ben.card})
    assert language_of(shared) == "es"
    languages.choose(klass, "")
    assert language_of(shared) == "zh-hans"


def test_of_two_classes_the_later_that_has_a_language_decides(teacher, klass, client_of):
    [pupil] = enrolment.enrol(klass, ["Ada"])
    later, _pupils = school.class_of(teacher.player)
    enrolment.add_pupils([pupil], later)
    assert language_of(client_of(pupil.player)) == "es"
    languages.choose(later, "fr")
    assert language_of(client_of(pupil.player)) == "fr"


def test_the_language_costs_a_pupils_page_no_query(klass, client_of, settings):
    def queries():
        client = client_of(pupil.player)
        with CaptureQueriesContext(connection) as made:
            client.get("/classes/")
        return len(made)

    [pupil] = enrolment.enrol(klass, ["Ada"])
    with_it = queries()
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if "languages" not in each]
    assert queries() == with_it


def test_cards_reports_and_names_are_in_the_classs_language(teacher, klass):
    [pupil] = enrolment.enrol(klass, ["Ada"])
    school.assign(teacher, klass, "calm")
    assert is_named_in("es", pupil.player.name)
    with translation.override("es"):
        card = i18n.gettext("A QR code that signs this pupil in")
        report = i18n.gettext("Average"), i18n.gettext("to do")
    assert not {card, *report} & {"A QR code that signs this pupil in", "Average", "to do"}
    for path, words in {
        f"/classes/class/{klass.token}/cards/": [card],
        f"/gradebook/class/{klass.token}/reports/": report,
        f"/gradebook/pupil/{pupil.pk}/": report,
    }.items():
        assert language_of(teacher, path) == "en-gb"
        [printed] = re.findall(r'(?s)<article [^>]*lang="es".*</article>', teacher.get(path).text)
        assert all(each in printed for each in words)


def test_a_caption_without_a_translation_is_marked_in_the_results(teacher, klass):
    enrolment.enrol(klass, ["Ada"])
    work = school.assign(teacher, klass, "learn")
    choose(teacher, "fr")
    assert (
        '<bdi lang="en">The computer has' in teacher.get(f"/classes/assignment/{work.token}/").text
    )


@pytest.mark.parametrize("code", ["es", "fr", "zh-hans"])
def test_spreadsheets_keep_real_numbers(teacher, klass, client_of, code):
    [pupil] = enrolment.enrol(klass, ["Ada"])
    work = school.assign(teacher, klass, "calm")
    school.factorise(client_of(pupil.player), work, [2, 3, 11, 2, 2, 5])
    choose(teacher, code)
    for path, column in (
        (f"/gradebook/class/{klass.token}/gradebook.xlsx", "D"),
        (f"/classes/assignment/{work.token}/results.xlsx", "D"),
    ):
        book = openpyxl.load_workbook(io.BytesIO(teacher.get(path).content))
        assert book.worksheets[0][f"{column}2"].value == 100


def test_each_player_of_a_live_game_polls_in_their_own_language():
    room = Room()
    players = {code: room.join(browser(code)) for code in ("es", "fr", "zh-hans")}
    room.connect(*players.values())
    screens = {code: room.message_of(each)["html"] for code, each in players.items()}
    assert "Factores" in screens["es"]
    assert "Facteurs" in screens["fr"]
    assert "因数" in screens["zh-hans"]
    room.next()
    for each in players.values():
        room.answer(each)
    room.reveal()
    points = [room.message_of(each)["values"]["points"] for each in players.values()]
    assert [each[1] for each in points] == [".", "\u202f", ","]


@pytest.mark.parametrize("page", ["/profile/", "/live/"])
def test_a_live_game_is_listed_in_the_readers_language(page):
    room = Room()
    player = room.join(browser("fr"))
    room.next()
    room.answer(player)
    room.reveal()
    listed = player.get(page).text
    assert ("Facteurs" in listed, "Factors" in listed) == (True, False)


@pytest.mark.parametrize(
    ("code", "typed"),
    [("es", "12 y 18, 20 and 30"), ("fr", "12 et 18; 20 ET 30"), ("zh-hans", "12和18，２０和30")],
)
def test_a_teacher_types_pairs_of_numbers_in_their_language(code, typed):
    with translation.override(code):
        assert _numbers_in(typed, 2) == ((12, 18), (20, 30))


def test_a_title_keeps_its_powers_and_chinese_punctuation():
    assert names.title(" 因数：x²\u200b ") == "因数：x²"
