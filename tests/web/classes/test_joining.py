import re
from collections import Counter
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from puzzlehall.hall import limits
from puzzlehall.hall.models import Player, Pupil
from puzzlehall.hall.school import codes, enrolment
from tests.hall.support import PASSWORD


def browser():
    client = Client()
    client.get("/classes/")
    return client


def who(client):
    return client.get("/").context["player"]


def test_a_teacher_comes_by_the_hosts_invitation_which_works_once(host):
    link = host.post("/host/teachers/").context["share"]
    assert Client().post(link, {"name": "one", "new_password": PASSWORD}).url == "/classes/"
    assert Client().post(link, {"name": "two", "new_password": PASSWORD}).status_code == 404
    assert Player.objects.get(login="one").role == "teacher"
    unused = host.post("/host/teachers/").context["share"]
    host.post(unused, {"promote": ""})
    assert who(host).is_host
    host.post("/host/teachers/", {"withdraw": ""})
    assert Client().get(unused).status_code == 404


def test_thirty_pupils_at_one_address_each_mistype_twice_and_all_get_in(klass):
    for number in range(30):
        client = browser()
        for slip in (klass.code[:-1], "Y" + klass.code[1:]):
            assert client.post("/classes/join/", {"code": slip}).status_code == 422
        assert client.post("/classes/join/", {"code": klass.code}).context["asks_name"]
        client.post("/classes/join/", {"code": klass.code, "name": f"Pupil {number}"})
        assert who(client).pupil.real_name == f"Pupil {number}"
    assert len({pupil.player.name for pupil in klass.pupils.all()}) == 32


def test_guessing_at_scale_is_stopped_even_for_a_right_guess(klass):
    most, statuses = limits.WRONG_CODES_AT_AN_ADDRESS.most, Counter()
    for _browser in range(most // 10 + 2):
        client = browser()
        statuses.update(
            client.post("/classes/join/", {"code": "YYYYYY"}).status_code for _ in range(10)
        )
    assert statuses == {422: most, 429: 20}
    card = {"code": klass.pupils.first().card}
    assert browser().post("/classes/join/", card).status_code == 429
    assert browser().post("/classes/join/", card, REMOTE_ADDR="192.0.2.7").status_code == 302
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert browser().post("/classes/join/", card).status_code == 302


def test_one_browser_cannot_shut_out_the_rest(klass):
    joker = browser()
    statuses = [joker.post("/classes/join/", {"code": "YYYYYY"}).status_code for _ in range(12)]
    assert statuses == [422] * 10 + [429] * 2
    assert browser().post("/classes/join/", {"code": klass.pupils.first().card}).status_code == 302


def test_a_link_tells_nothing_until_it_is_posted(klass):
    pages = [Client().get(f"/classes/join/{code}/").text for code in (klass.code, "XXXXXX")]
    right, wrong = (re.sub(r'value="(/classes/join/)?\w+/?"', "", page) for page in pages)
    assert right == wrong


def test_a_code_forgives_case_spaces_and_look_alikes():
    assert codes.read_code(" 2s8 - goz ") == codes.read_code("http://x/join/258-6Q2/") == "2586Q2"


def test_a_listed_place_is_taken_by_name_once_and_until_its_card_is_used(teacher, klass):
    first, second, card = browser(), browser(), klass.pupils.get(real_name="Ada Byron").card
    for client in (first, first, second):
        page = client.post(
            "/classes/join/", {"code": klass.code, "name": "ADA  byron"}, follow=True
        )
        assert codes.spaced(card) not in page.text
    assert (who(first).pupil.card, who(second), "already joined" in page.text) == (card, None, True)
    assert "without their card" in teacher.get(f"/classes/class/{klass.token}/").text
    second.post("/classes/join/", {"code": card})
    assert (who(first), who(second).pupil.card, klass.pupils.count()) == (None, card, 2)


@pytest.mark.parametrize(
    "typed", ["Seán Li-Wu O’Brien", "sean li wu obrien", "O'Brien, Sean Li Wu"]
)
def test_a_listed_name_is_found_whatever_its_punctuation_or_order(klass, typed):
    [listed] = enrolment.enrol(klass, ["Seán Li-Wu O'Brien"])
    assert enrolment.join(klass, typed) == listed


def test_a_vowel_sign_is_no_punctuation(klass):
    enrolment.enrol(klass, ["रीना"])
    assert enrolment.join(klass, "रानी").real_name == "रानी"


def test_the_very_name_comes_before_one_like_it(klass):
    listed = enrolment.enrol(klass, ["Li Wei", "Wei Li"])
    assert [enrolment.join(klass, name) for name in ("Wei Li", "Li Wei")] == listed[::-1]


def test_whoever_is_signed_out_is_shown_the_ways_back_in(klass):
    real, unreal = (browser().get(f"/classes/class/{each}/") for each in (klass.token, "nothing"))
    assert (real.status_code, "signed out" in real.text, real.text) == (404, True, unreal.text)


def test_a_closed_class_takes_cards_but_no_newcomers(teacher, klass):
    teacher.post(f"/classes/class/{klass.token}/joining/", {"close": ""})
    assert "closed" in browser().post("/classes/join/", {"code": klass.code, "name": "Cy"}).text
    assert browser().post("/classes/join/", {"code": klass.pupils.first().card}).status_code == 302
    teacher.post(f"/classes/class/{klass.token}/joining/", {"open": ""})
    assert "not right" in browser().post("/classes/join/", {"code": klass.code}).text


def test_a_new_card_voids_the_old_one_and_its_sessions(teacher, klass, ada, emmy):
    old = ada.player.pupil.card
    teacher.post(
        f"/classes/class/{klass.token}/pupils/",
        {"action": "cards", "pupil": ada.player.pk, "sure": ""},
    )
    assert (who(ada), who(emmy)) == (None, emmy.player)
    assert browser().post("/classes/join/", {"code": old}).status_code == 422
    new = codes.spaced(Pupil.objects.get(pk=ada.player.pk).card)
    assert new in teacher.get(f"/classes/class/{klass.token}/cards/").text


def test_links_on_cards_use_the_address_that_other_devices_reach(teacher, klass, settings):
    page = f"/classes/class/{klass.token}/cards/"
    assert "only on this computer" in teacher.get(page, headers={"Host": "127.0.0.1"}).text
    settings.LAN_URL = "http://192.0.2.5:8000/"
    cards = teacher.get(page, headers={"Host": "127.0.0.1"}).context["cards"]
    assert cards[0]["link"].startswith("http://192.0.2.5:8000/classes/join/")
