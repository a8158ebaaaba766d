import pytest
from django.test import Client

from puzzlehall.hall import pruning
from puzzlehall.hall.live import games, hosting, seating
from puzzlehall.hall.models import Assignment, LiveGame, Play, Player
from puzzlehall.hall.school import gradebook, library
from puzzlehall.web.live import offers
from tests.hall.support import PASSWORD
from tests.web import school
from tests.web.live.room import Room


@pytest.fixture
def teacher(client_of):
    return client_of(school.teacher("teacher"))


@pytest.mark.parametrize("slug", offers.ready_sets())
def test_a_guest_hosts_any_ready_set(catalog, slug):
    room = Room(host_ready="", ready=slug)
    [player] = room.start(1)
    for _round in range(room.game.size):
        assert "problem" not in room.message_of(player)
        assert "got it right" in room.reveal()
        room.next()
    assert room.game.is_over


@pytest.mark.parametrize("slug", offers.all_offers())
def test_every_level_on_offer_deals(catalog, owner, slug):
    for level in offers.all_offers()[slug][1].levels():
        assert offers.from_offer(owner.player, slug, level).tasks


def test_a_piece_is_split_into_rounds_and_says_what_is_left_out(teacher, catalog):
    klass = school.class_of(teacher.player)[0]
    piece = library.copy(school.assign(teacher, klass, "calm", "algeble", "learn"), teacher.player)
    kinds = [task.settings.get("exercise", {}).get("kind") for task in piece.tasks.all()]
    slow = kinds.count("order") + kinds.count("write")
    page = teacher.post("/live/new/", {"host_piece": "", "piece": piece.token}, follow=True)
    assert ("left out" in page.text, LiveGame.objects.get().size) == (
        slow > 0,
        len(kinds) + 1 - slow,
    )
    assert Client().post("/live/new/", {"host_piece": "", "piece": piece.token}).status_code == 404


def test_a_puzzle_that_is_in_an_open_test_is_never_hosted(teacher):
    test = school.assign(teacher, school.class_of(teacher.player)[0], "algeble", is_test="on")
    page = teacher.post("/live/new/", {"host_piece": "", "piece": test.token}, follow=True)
    assert ("None of those puzzles" in page.text, LiveGame.objects.count()) == (True, 0)


def test_a_class_plays_as_itself_and_its_marks_reach_the_gradebook(teacher, client_of):
    klass, pupils = school.class_of(teacher.player, "Ada Byron", "Emmy Noether", "Zoe Absent")
    room, (ada, emmy, _zoe) = (
        Room(teacher, offer="factors", **{"class": klass.token}),
        map(client_of, pupils),
    )
    assert Client().post("/live/join/", {"pin": room.game.pin}).url == "/classes/join/"
    assert f"/live/join/{room.token}/" in ada.get("/classes/").text
    for pupil in (ada, emmy):
        pupil.post(f"/live/join/{room.token}/")
    for number in range(2):
        room.next()
        room.answer(ada)
        room.answer(emmy, is_right=bool(number))
        assert "Byron" not in room.shown()
    room.next()
    room.answer(emmy)
    assert klass.assignments.count() == 0
    assert "results" in room.act(end=1)["html"]
    rows = gradebook.of_class(klass, teacher.player).rows
    assert [row.grades[0][:2] for row in rows] == [("done", 100), ("done", 50), ("not-set", None)]
    record = teacher.get(f"/classes/record/{emmy.player.plays.earliest('pk').token}/")
    assert "13 × 13 × 13" in record.text
    assert f"/live/join/{room.token}/" not in ada.get("/classes/").text


def test_any_process_shows_the_podium_of_a_class_whose_last_round_was_cut_short(teacher, client_of):
    klass, pupils = school.class_of(teacher.player, "Ada Byron", "Emmy Noether")
    room = Room(teacher, offer="factors", **{"class": klass.token})
    ada, emmy = (room.join(client_of(each)) for each in pupils)
    room.next()
    room.answer(ada)
    room.answer(emmy)
    room.shown()
    room.next()
    room.answer(emmy)
    room.act(end=1)
    games._round_at.cache_clear()  # The round's task is deleted, and another process never had it.
    assert "You are number" in room.message_of(emmy)["html"]
    assert "results" in room.shown()


def test_players_have_made_up_names_and_the_host_sees_who_is_connected(owner):
    room = Room()
    member, guest = room.join(owner), room.join()
    room.connect(guest)
    shown = room.shown()
    assert ("owner" in shown, guest.player.name in shown, "1 of 2 connected" in shown) == (
        False,
        True,
        True,
    )
    assert (
        room.message_of(member)["values"]["name"]
        in room.host.get(f"/live/host/{room.token}/players/").text
    )


def test_a_locked_room_takes_nobody_new_and_a_removed_player_stays_out():
    room = Room()
    stays, removed = room.start(2)
    room.act(is_locked=1)
    room.act(remove=room.game.seats.get(player=removed.player).pk)
    assert "locked" in Client().post("/live/join/", {"pin": room.game.pin}).text
    assert "Round 1" in room.message_of(room.join(stays))["html"]
    room.act(is_locked=0)
    assert "removed you" in room.message_of(room.join(removed))["html"]
    assert removed.post(f"/live/play/{room.token}/answer/").status_code == 404
    room.answer(stays)
    assert "1 of 1 got it right" in room.shown()


def test_teams_are_even_and_the_host_can_move_a_player():
    room = Room()
    players = [room.join() for _each in range(4)]
    room.act(teams=3)
    players += [room.join() for _each in range(2)]
    assert sorted(room.game.seats.values_list("team", flat=True)) == [1, 1, 2, 2, 3, 3]
    for seat in room.game.seats.all():
        room.act(seat=seat.pk, team=1 if seat.player == players[0].player else 2)
    room.next()
    for player in players[:-1]:
        room.answer(player)
    room.reveal()
    assert "The winner: <bdi>▲ Triangles" in room.act(end=1)["html"]


def test_playing_again_takes_everyone_along():
    room = Room()
    [player] = room.start(1)
    room.act(end=1)
    token = room.host.post(f"/live/play/{room.token}/rematch/").url.split("/")[-2]
    assert room.message_of(player)["go"] == f"/live/play/{token}/"
    assert "You are in" in player.get(f"/live/play/{token}/").text


def test_a_guest_who_signs_in_keeps_their_seat_and_their_room(owner):
    room = Room()
    room.join(room.host)
    room.next()
    room.answer(room.host)
    room.shown()
    room.host.post(
        "/accounts/sign-in/", {"name": "owner", "password": PASSWORD, "bring_games": "on"}
    )
    assert (room.game.host, room.points_of(owner)[0] // 1000) == (owner.player, 1)


def test_the_halls_owner_can_keep_hosting_to_teachers(host, teacher, owner):
    host.post("/host/live/", {"teachers": ""})
    tries = [each.post("/live/new/", {"offer": "factors"}) for each in (Client(), owner, teacher)]
    assert [each.status_code for each in tries] == [403, 403, 302]
    assert Client().post("/live/join/", {"pin": LiveGame.objects.get().pin}).status_code == 302
    host.post("/host/live/", {"anyone": ""})
    assert owner.post("/live/new/", {"offer": "factors"}).status_code == 302


def test_a_pin_is_read_as_people_type_it_and_cannot_be_guessed_at_scale(client):
    pin = Room().game.pin
    wide = pin.translate(str.maketrans("0123456789", "０１２３４５６７８９"))
    for typed in (f" {pin[:4]} {pin[4:]}", wide):
        assert Client().post("/live/join/", {"pin": typed}).status_code == 302
    assert "That has 3" in client.post("/live/join/", {"pin": "123"}).text
    tries = [client.post("/live/join/", {"pin": f"0000{n:04}"}).status_code for n in range(12)]
    assert (tries[0], tries[-1]) == (422, 429)
    assert client.post("/live/join/", {"pin": pin}).status_code == 429


def test_rooms_and_players_have_limits(owner, teacher, monkeypatch):
    rooms = [Room(owner) for _each in range(hosting.MOST_OF_A_HOST)]
    assert "End one" in owner.post("/live/new/", {"offer": "factors"}, follow=True).text
    monkeypatch.setattr(hosting, "MOST_GAMES", len(rooms))
    assert "no room" in Client().post("/live/new/", {"offer": "factors"}, follow=True).text
    assert Room(teacher).game.pin
    monkeypatch.setattr(seating, "MOST_PLAYERS", 1)
    rooms[0].join()
    guests = Player.objects.count()
    assert "full" in Client().post(f"/live/join/{rooms[0].token}/").text
    assert Player.objects.count() == guests


def test_an_abandoned_room_expires_and_keeps_what_was_played(teacher, client_of, clock):
    klass, [pupil] = school.class_of(teacher.player, "Ada")
    unused, played, taught = (
        Room(),
        Room(),
        Room(teacher, offer="factors", **{"class": klass.token}),
    )
    for room, client in ((played, None), (taught, client_of(pupil))):
        player = room.join(client)
        room.next()
        room.answer(player)
        room.shown()
    clock(minutes=119)
    hosting.end_abandoned()
    assert hosting.open_games().count() == 3
    clock(minutes=2)
    hosting.end_abandoned()
    assert "over" in Client().post(f"/live/join/{unused.token}/").text
    clock(hours=3)
    pruning.prune()
    assert list(LiveGame.objects.all()) == [played.game]
    assert (Play.objects.count(), Assignment.objects.count()) == (2, 2)
    assert gradebook.of_class(klass, teacher.player).rows[0].average == 100
