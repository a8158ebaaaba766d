"""What must hold for every game in the hall."""

import copy
import json
from dataclasses import asdict
from datetime import timedelta

import pytest

from puzzlehall.hall import history, players, plays, plugins
from puzzlehall.hall.models import Entry, Play
from puzzlehall.protocol import Refusal, replay
from tests.hall.subjects import SUBJECTS

pytestmark = pytest.mark.django_db


@pytest.fixture(
    params=[(name, seed) for name in plugins.games() for seed in (123456789, 987654321)], ids=str
)
def play(request):
    name, seed = request.param
    play = plays.start(players.new_guest(), name, SUBJECTS[name].settings, ranked=True, seed=seed)
    Play.objects.update(started_at=play.started_at - timedelta(minutes=5))  # time to have played
    return reloaded(play)


def numbered_moves(play):
    return list(enumerate(SUBJECTS[play.game].moves(play)))


def reloaded(play):
    return Play.objects.get(pk=play.pk)


def test_a_seed_deals_one_puzzle_which_survives_storage(play):
    game = plugins.rules_of(play)
    assert game.deal(play.settings, play.seed) == reloaded(play).puzzle
    assert game.identify(play.settings, play.seed) == play.puzzle_key


def test_replay_gives_the_same_state_after_every_move(play):
    game = plugins.rules_of(play)
    state = game.start(play.settings, play.puzzle)
    for number, sent in numbered_moves(play):
        current = plays.move(play, number, sent)
        record, before = reloaded(play), copy.deepcopy(state)
        moves = [made["move"] for made in record.moves]
        previous, state = state, game.apply(state, moves[-1])
        assert previous == before
        assert replay(game, record.settings, record.puzzle, moves) == state
        assert plays.resume(record) == current
    assert current.outcome.board in ([board.key for board in game.boards] or [None])
    assert record.score == current.outcome.score


def test_a_repeated_move_is_harmless(play):
    for number, sent in numbered_moves(play):
        racing = reloaded(play)  # a request that read the play before the move was stored
        current = plays.move(play, number, sent)
        assert plays.move(reloaded(play), number, sent) == current
        assert plays.move(racing, number, sent) == current
        assert reloaded(play).move_count == number + 1
    periods = 2 if plugins.rules_of(play).boards else 0
    assert [entry.score for entry in Entry.objects.all()] == [current.outcome.score] * periods


def test_a_move_out_of_turn_or_after_the_end_is_refused(play):
    moves = numbered_moves(play)
    for number in (-1, 1):
        with pytest.raises(Refusal, match="moved on"):
            plays.move(play, number, moves[0][1])
    for number, sent in moves:
        plays.move(play, number, sent)
    with pytest.raises(Refusal, match="over"):
        plays.move(play, len(moves), moves[0][1])


@pytest.mark.parametrize("sent", [{}, {"kind": None}, {"kind": "entry", "text": 5}, {"score": 99}])
def test_a_malformed_move_is_refused_and_not_stored(play, sent):
    with pytest.raises(Refusal):
        plays.move(play, 0, sent)
    assert reloaded(play).moves == []


def test_the_players_view_and_download_hold_no_secret(play):
    for number, sent in numbered_moves(play):
        seen = json.dumps([asdict(plays.resume(play)), history.data_of(play.player)], default=str)
        assert [secret for secret in SUBJECTS[play.game].secrets(play) if secret in seen] == []
        plays.move(play, number, sent)


@pytest.mark.parametrize("damage", [{"puzzle": {}}, {"moves": [7]}, {"move_count": 3}])
def test_a_play_that_fails_to_replay_is_set_aside_and_kept(play, damage):
    Play.objects.update(**damage)
    with pytest.raises(Refusal, match="set aside"):
        plays.resume(reloaded(play))
    assert reloaded(play).status == Play.Status.SET_ASIDE


def test_a_play_under_newer_rules_is_left_alone(play):
    Play.objects.update(rules_version=999)
    with pytest.raises(Refusal, match="newer"):
        plays.resume(reloaded(play))
    assert reloaded(play).status == Play.Status.OPEN
