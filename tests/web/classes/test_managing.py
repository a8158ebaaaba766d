from django.core.files.uploadedfile import SimpleUploadedFile

from puzzlehall.hall.models import Class, Play, Player, Pupil
from tests.hall.support import PASSWORD, win
from tests.web import school


def in_bulk(teacher, klass, action, *clients, **more):
    form = {"action": action, "pupil": [each.player.pk for each in clients], **more}
    return teacher.post(f"/classes/class/{klass.token}/pupils/", form)


def rows_of(teacher, assignment):
    return teacher.get(f"/classes/assignment/{assignment.token}/results.csv").text


def test_a_list_is_previewed_and_then_stored_once(teacher, klass):
    url, file = f"/classes/class/{klass.token}/list/", "Name\nAda Byron\nAda Byron\nSofia\n42"
    preview = teacher.post(url, {"file": SimpleUploadedFile("7b.csv", file.encode("utf-16"))})
    assert [row["is_in"] for row in preview.context["rows"]] == [True, False, False]
    assert ("Row 5 (42)" in preview.text, klass.pupils.count()) == (True, 2)
    for _double_click in range(2):
        teacher.post(url, {"store": 2, "pupil": ["Ada Byron", "Sofia"], "pasted": "Sofia"})
    assert klass.pupils.count() == 4


def test_real_names_reach_no_page_but_the_teachers(teacher, klass, ada, emmy, host):
    win(ada.player)
    assignment = school.assign(teacher, klass, "algeble")
    _url, play = school.begin(ada, assignment)
    pages = [teacher.get(f"/classes/class/{klass.token}/live/"), host.get("/host/")]
    pages.append(emmy.get("/leaderboards/?board=algeble-variant-8"))
    pages += map(ada.get, ("/classes/", "/profile/", f"/classes/record/{play.token}/"))
    assert all(ada.player.name in page.text and "Byron" not in page.text for page in pages)
    assert "Ada Byron" in teacher.get(f"/classes/record/{play.token}/").text


def test_a_class_is_shared_with_teachers_only_and_can_be_unshared(teacher, klass, owner, client_of):
    url, colleague = f"/classes/class/{klass.token}/", client_of(school.teacher("colleague"))
    assert "not a teacher" in teacher.post(f"{url}settings/", {"colleague": "owner"}).text
    teacher.post(f"{url}settings/", {"colleague": "Colleague"})
    assert "Ada Byron" in colleague.get(url).text
    for each in (colleague, teacher):
        teacher.post(f"{url}settings/", {"unshare": each.player.pk})
    assert [each.get(url).status_code for each in (colleague, teacher)] == [404, 200]


def test_a_pupil_is_renamed(teacher, klass, ada):
    url = f"/classes/class/{klass.token}/pupils/{ada.player.pk}/"
    teacher.post(url, {"real_name": "Ada King", "extra_percent": 0})
    assert Pupil.objects.get(pk=ada.player.pk).real_name == "Ada King"


def test_moved_pupils_keep_their_cards_and_leave_their_results(teacher, klass, ada, emmy):
    assignment, other = school.assign(teacher, klass, "algeble"), school.class_of(teacher.player)[0]
    url, _play = school.begin(ada, assignment)
    strangers = school.class_of(school.teacher("stranger"))[0]
    assert in_bulk(teacher, klass, "move", ada, to=strangers.token, sure="").status_code == 404
    in_bulk(teacher, klass, "move", ada, emmy, to=other.token, sure="")
    assert {each.card for each in other.pupils.all()} == {
        ada.player.pupil.card,
        emmy.player.pupil.card,
    }
    rows = rows_of(teacher, assignment)
    assert ("Ada Byron" in rows, "Emmy" in rows, ada.get(url).status_code) == (True, False, 302)


def test_removing_forgets_a_name_and_deleting_forgets_all(teacher, klass, ada, emmy):
    assignment = school.assign(teacher, klass, "algeble")
    for each in (ada, emmy):
        school.begin(each, assignment)
    assert "for good" in in_bulk(teacher, klass, "delete", emmy).text
    assert Play.objects.count() == 2
    in_bulk(teacher, klass, "remove", ada, sure="")
    in_bulk(teacher, klass, "delete", emmy, sure="")
    rows = rows_of(teacher, assignment)
    assert (ada.player.name in rows, "Byron" in rows, Pupil.objects.count()) == (True, False, 0)
    assert [play.player for play in Play.objects.all()] == [ada.player]
    assert ada.get("/").context["player"] is None  # or they could delete those results


def test_another_classes_pupil_cannot_be_ticked(teacher, klass, client_of):
    _other, [stranger] = school.class_of(school.teacher("stranger"), "Cy")
    in_bulk(teacher, klass, "delete", client_of(stranger), sure="")
    assert Player.objects.filter(pk=stranger.pk).exists()


def test_results_do_not_vanish_with_a_pupils_or_a_teachers_own_data(teacher, klass, ada):
    assert "Ask your teacher" in ada.post("/accounts/delete/").text
    assert "still have classes" in teacher.post("/accounts/delete/", {"password": PASSWORD}).text
    teacher.post(f"/classes/class/{klass.token}/settings/", {"delete": ""})
    teacher.post("/accounts/delete/", {"password": PASSWORD})
    assert (Class.objects.count(), Player.objects.count()) == (0, 0)
