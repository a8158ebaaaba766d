import json
from dataclasses import asdict
from pathlib import Path

import pytest

from puzzlehall.divisor import bot
from puzzlehall.divisor.factorise import falling
from puzzlehall.divisor.factorise.levels import FallingSettings
from puzzlehall.divisor.replay import Replay, replay_in, verify
from puzzlehall.divisor.world import HURRY, LEFT, QUIT, RIGHT, SHAKE, UNDO, Settings
from tests.divisor.support import game_of, put, scene, state_of, twin_states

GOLDEN = json.loads(Path(__file__).with_name("golden.json").read_text())
EVERYTHING = {
    *("sent", "missed", "needed", "spare", "wrong", "finished", "cleared", "star", "hazard"),
    *("bolt", "warned", "fired", "flipped", "joined", "merged", "shake", "shaken", "undo"),
    *("over", "timeout", "complete", "quit", "diamond", "ball", "dart", "faster"),
}


def worlds_agreed_on(replay):
    """Yields the world after each tick, once the twin is seen to have the same."""
    game = game_of(replay.settings, replay.seed)
    keys = [keys for keys, ticks in replay.inputs for _ in range(ticks)]
    for held, twin in zip(keys, twin_states(replay), strict=True):
        game.step(held)
        assert state_of(game) == twin
        yield game.world
        if game.world.status != "playing":
            break


@pytest.mark.slow
def test_the_twins_agree_on_every_tick_of_games_that_reach_everything():
    replays = [replay_in(each["replay"]) for each in GOLDEN]
    replays += [bot.replay_by_bot(Settings("journey", 14), seed) for seed in (1, 2, 3)]
    replays += [bot.replay_by_bot(Settings(numbers=(60, 2, 7, 96)), 2**53 - 1)]
    replays += [Replay(Settings("journey", 14), seed, [[0, 1500]], 0) for seed in range(4)]
    replays += [
        Replay(Settings("journey", numbers=(96,)), 1, [[LEFT, 1200]], 0),
        Replay(Settings(), 1, [[QUIT, 1]], 0),
    ]
    reached = set()
    for replay in replays:
        for world in worlds_agreed_on(replay):
            reached |= {
                world.status,
                *(each[0] for each in world.events),
                *(c.shape for c in world.cubes),
            }
            reached |= {"faster"} if not world.level and world.pace > 1000 else set()
    assert EVERYTHING - reached == set()


@pytest.mark.slow
def test_the_twins_agree_on_every_tick_of_factorise():
    replays = [falling.replay_by_bot(FallingSettings(level), level) for level in (1, 6, 8, 10)]
    pacing = [[keys, 70] for keys in (LEFT, RIGHT) * 60]
    replays += [
        Replay(FallingSettings(6, timed=False), 2**53 - 1, pacing, 0),
        Replay(FallingSettings(numbers=((169,),)), 3, [[LEFT, 4000]], 0),
        Replay(FallingSettings(), 1, [[HURRY | SHAKE | UNDO, 200], [QUIT, 1]], 0),
    ]
    reached = set()
    for replay in replays:
        for world in worlds_agreed_on(replay):
            reached |= {world.status, *(each[0] for each in world.events)}
    assert reached == {
        *("sent", "missed", "needed", "wrong", "finished"),
        *("playing", "over", "timeout", "complete", "quit"),
    }


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda golden: golden["replay"]["settings"]["mode"])
def test_a_stored_replay_always_plays_the_same(golden):
    summary, fault = verify(replay_in(golden["replay"]))
    assert json.loads(json.dumps(asdict(summary) | {"fault": fault})) == golden["summary"]


def test_the_bot_takes_a_human_time_to_react():
    game = scene(numbers=(60,))
    moves = bot.playing(game, 1)
    assert not any(next(moves) & LEFT for _ in range(30))
    put(game, 5, x=500, y=40_000)
    assert [bool(next(moves) & LEFT) for _ in range(25)].index(True) >= 15
