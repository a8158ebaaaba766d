from itertools import pairwise

import pytest

from puzzlehall.divisor.progress import ClearedLevel, Details, progress_of
from puzzlehall.divisor.replay import Mistake
from puzzlehall.divisor.rules import Game
from puzzlehall.divisor.world import HURRY, LEVELS, RIGHT, SHAKE, UNDO, Settings, T, factors_of
from tests.divisor.support import catch, level_of, put, run, scene, state_of


def sent_at(level, ticks=6000, stars=3, form=0, **settings):
    """The cubes that are sent to a player who catches none."""
    game, cubes = Game(Settings("journey", level, timed=False, **settings), 1), []
    game.world.stars, game.world.form = stars, form
    for _ in range(ticks):
        game.world.rest = 2
        game.step(0)
        cubes += [cube for cube in game.world.cubes if cube.age == 1]
    return cubes


def test_the_first_levels_add_a_prime_each_and_the_rest_speed():
    for level, prime in enumerate((2, 3, 5, 7), start=1):
        numbers = {Game(Settings("journey", level), seed).world.number for seed in range(20)}
        assert {max(factors_of(number)) for number in numbers} == {prime}
    speeds = [Game(Settings("journey", level), 1).world.speed_of(1) for level in LEVELS[3:]]
    assert speeds == sorted(set(speeds))


@pytest.mark.parametrize(
    "feature", ["star", "hazard", "diamond", "ball", "dart", "two-faced", "shooter", "surprise"]
)
def test_each_thing_falls_from_its_own_level_on(feature):
    def has_it(cube):
        return feature in (
            cube.kind,
            cube.shape,
            cube.why,
            cube.other and "two-faced",
            cube.kind == "bolt" and "shooter",
        )

    assert any(map(has_it, sent_at(level_of(feature))))
    assert not any(map(has_it, sent_at(level_of(feature) - 1)))


def test_three_plays_clear_a_level_with_stars_for_mastery():
    game = scene("twos", numbers=(2,) * 12)
    for slips in (0, 0, 0, 1, 0, 1, 1, 1, 1):
        catch(game, *[1] * slips, 1, 2)
        run(game, T.rest)
    assert (game.world.level, game.world.mastery) == (4, [3, 2, 1])


def test_the_last_level_completes_the_journey():
    game = scene("surprise", numbers=(2,) * 9)
    for _ in range(3):
        run(game, T.rest)
        catch(game, 1, 2)
    assert game.world.status == "complete"


def test_each_shape_moves_in_its_own_way():
    game = scene("dart")
    diamond = put(game, 7, x=9000, y=0, shape="diamond", dx=T.drift)
    ball = put(game, 7, x=36_000, y=0, shape="ball", dx=T.drift)
    dart = put(game, 7, x=500, y=0, shape="dart")
    run(game, T.sway)
    assert diamond.x > 9000
    run(game, T.sway)
    assert (diamond.x, dart.x) == (9000, 500)
    assert ball.x < 36_000
    assert dart.y > ball.y == diamond.y


def test_star_cubes_replace_the_star_for_a_finished_play():
    game = scene("star")
    game.world.stars = 3
    put(game, kind="star")
    catch(game, 1, 2, 2, 3, 5)
    assert (game.world.solved, game.world.stars) == ([60], 4)


def test_a_hazard_costs_two_stars():
    game = scene("hazard")
    put(game, kind="hazard")
    game.step(0)
    assert game.world.stars == 3


@pytest.mark.parametrize(("keys", "stars"), [(0, 4), (RIGHT, 5)])
def test_a_shooter_warns_and_then_fires_where_the_player_was(keys, stars):
    game = scene("shooter")
    shooter = put(game, 7, x=500, y=0, fuse=T.warning + 1)
    assert (run(game, 1), shooter.aim) == (["warned"], game.world.x)
    assert run(game, T.warning - 1, keys) == []
    assert run(game, 100)[0] == "fired"
    assert game.world.stars == stars


@pytest.mark.parametrize(("age", "outcome"), [(0, "wrong"), (T.flip - 1, "needed")])
def test_the_face_that_shows_at_the_catch_counts(age, outcome):
    game = scene("two-faced")
    put(game, 7, other=5, age=age)
    assert run(game, 1)[-1] == outcome


def test_a_surprise_merges_into_a_prime():
    game = scene("surprise")
    prey = put(game, 2, x=500, y=9000)
    put(game, 5, x=500, y=0, speed=300, prey=prey.id)
    assert run(game, 50) == ["joined", "merged"]
    assert [cube.number for cube in game.world.cubes] == [7]
    assert {cube.number for cube in sent_at(level_of("surprise"))} <= {0, 1, 2, 3, 5, 7}


@pytest.mark.parametrize(("feature", "fallen"), [("star", 1000), ("hurry", 2000)])
def test_hurry_once_unlocked_doubles_the_fall_and_not_the_clock(feature, fallen):
    game = scene(feature)
    cube = put(game, 7, y=0)
    run(game, 10, HURRY)
    assert (cube.y, game.world.clock) == (fallen, T.clock - 10)


def test_a_shake_is_earned_and_reshuffles_the_cubes():
    game = scene("shake", numbers=(60, 60, 60))
    cubes = [put(game, 7, y=0, speed=1) for _ in range(6)]
    catch(game, 1, 2, 2, 3, 5)
    assert "shake" not in run(game, T.rest, SHAKE)
    catch(game, 1, 2, 2)
    assert run(game, 2, SHAKE).count("shake") == 1
    assert game.world.quake > 0
    assert len({cube.x for cube in cubes}) > 1
    assert all(abs(cube.x - game.world.x) > T.size for cube in cubes)


def test_undo_rolls_everything_back_a_few_seconds_three_times():
    game = Game(Settings("journey", level_of("undo")), 1)
    for left in (2, 1, 0):
        states = [state_of(game) for _ in range(300) if not game.step(0)]
        clock = game.world.clock
        game.step(UNDO)
        assert (game.undos, 3 * T.second <= game.world.clock - clock <= 4 * T.second) == (
            left,
            True,
        )
        game.step(0)
        assert any(state.endswith(state_of(game).split(",", 2)[2]) for state in states)
    assert "undo" not in run(game, 100, UNDO)


def test_the_supervisor_sends_every_needed_cube_in_time():
    for level in LEVELS:
        game, coming = Game(Settings("journey", level, numbers=(96,)), level), []
        game.world.x, game.world.form = -(10**6), T.form
        for _ in range(T.clock):
            game.world.stars = 5
            game.world.needs = [1, 2, 2, 2, 2, 2, 3]
            game.step(0)
            coming += [event[4] for event in game.world.events if event[0] in ("missed", "needed")]
        assert (coming.count(1) >= 1, coming.count(2) >= 5, coming.count(3) >= 1) == (True,) * 3


def test_the_supervisor_varies_the_mix_and_follows_the_players_form():
    def repeats(cubes):
        return sum(
            one.number == two.number and two.why == "variety" for one, two in pairwise(cubes)
        )

    assert repeats(sent_at(4)) == 0 < repeats(sent_at(4, supervised=False))
    eased, tightened = (
        [cube.why for cube in sent_at(level_of("hazard"), form=form)] for form in (-3, 3)
    )
    assert eased.count("needed") > tightened.count("needed")
    assert eased.count("challenge") < tightened.count("challenge")


def test_progress_counts_ranked_games_and_everyones_mistakes():
    progress = progress_of(
        [
            ({"plays": 3}, Details([ClearedLevel(1, 2)], [Mistake(8, 3, 1)]), 20, True),
            ({"plays": 3}, Details([ClearedLevel(1, 1)]), 10, True),
            ({"plays": 9}, Details([ClearedLevel(2, 3)], [Mistake(60, 7, 2)]), 500, False),
        ]
    )
    assert (progress.mastery, progress.reached, progress.credits) == ({1: 2}, 2, 10)
    assert progress.weak_numbers == [60, 8]


def test_a_second_undo_goes_further_back():
    game = scene("undo")
    run(game, 900)
    for _ in range(3):
        clock = game.world.clock
        game.step(UNDO)
        assert game.world.clock - clock >= 2 * T.second
        run(game, 10)
