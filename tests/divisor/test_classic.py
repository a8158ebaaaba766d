from collections import Counter

import pytest

from puzzlehall.divisor.rules import Game
from puzzlehall.divisor.world import HURRY, LEFT, NUMBERS, QUIT, RIGHT, SHAKE, UNDO, Settings, T
from tests.divisor.support import catch, put, run, scene


def test_the_numbers():
    assert (len(NUMBERS), NUMBERS[0], NUMBERS[-1], 11 in NUMBERS) == (44, 2, 98, False)
    assert {Game(Settings(), seed).world.number for seed in range(300)} == set(NUMBERS)


def test_three_cubes_a_second_fall_in_ten_columns_at_their_speeds():
    game, cubes = Game(Settings(timed=False), 1), {}
    for _ in range(100 * T.second):
        game.world.rest = 2  # so that nothing is caught
        game.step(0)
        cubes |= {cube.id: cube for cube in game.world.cubes if cube.age == 1}
    assert len(cubes) == 300
    assert {cube.x for cube in cubes.values()} == set(range(500, 40_000, 4000))
    assert {(cube.number, cube.speed) for cube in cubes.values()} == {
        (n, 130 + 10 * n) for n in (1, 2, 3, 5, 7)
    }
    assert min(Counter(cube.number for cube in cubes.values()).values()) > 40


def test_a_play_needs_the_unit_and_each_factor_as_often_as_it_divides():
    game = scene()
    assert game.world.needs == [1, 2, 2, 3, 5]
    game.world.stars = 3
    catch(game, 5, 2, 1, 3)
    assert (game.world.needs, game.world.score, game.world.solved) == ([2], 11, [])
    catch(game, 2)
    assert (game.world.solved, game.world.stars, game.world.needs) == ([60], 4, [1, 2, 7])
    assert game.world.clock == 20 * T.second


def test_stars_stop_at_five():
    game = scene()
    catch(game, 1, 2, 2, 3, 5)
    assert game.world.stars == 5


def test_a_factor_that_is_no_longer_needed_costs_its_number():
    game = scene()
    catch(game, 1, 1, 3, 3, 3)
    assert (game.world.score, game.world.stars) == (-3, 5)


def test_a_cube_that_is_no_factor_costs_a_star_and_the_last_ends_the_game():
    game = scene()
    catch(game, 7, 7, 7, 7)
    assert (game.world.stars, game.world.score, game.world.status) == (1, 0, "playing")
    catch(game, 7)
    assert (game.world.status, game.world.mistakes) == ("over", [(60, 7)] * 5)


def test_a_cube_is_caught_only_where_it_touches_and_a_miss_costs_nothing():
    game = scene()
    put(game, 7, x=game.world.x + T.size)
    put(game, 2, x=game.world.x - T.size + 1)
    assert run(game, 100) == ["needed", "missed"]
    assert game.world.stars == 5


def test_nothing_is_caught_in_the_second_between_plays():
    game = scene()
    catch(game, 1, 2, 2, 3, 5, 3)
    assert game.world.stars == 5


@pytest.mark.parametrize(("timed", "status"), [(True, "timeout"), (False, "playing")])
def test_the_clock_ends_it_whatever_the_stars(timed, status):
    game = scene(timed=timed)
    run(game, 20 * T.second - 1)
    assert game.world.status == "playing"
    game.step(0)
    assert (game.world.status, game.world.stars) == (status, 5)


def test_cubes_are_a_tenth_faster_every_third_play():
    game, speeds = scene(numbers=(2,) * 8), []
    for _ in range(7):
        speeds.append(game.world.speed_of(7))
        catch(game, 1, 2)
        run(game, T.rest)
    assert speeds == [200, 200, 200, 220, 220, 220, 242]


def test_the_arrows_move_five_units_a_tick_within_the_field():
    game, start = scene(), scene().world.x
    run(game, 2, LEFT)
    run(game, 5, LEFT | RIGHT)
    assert game.world.x == start - 1000
    run(game, 99, RIGHT)
    assert game.world.x == 37_000
    run(game, 99, LEFT)
    assert game.world.x == 0


def test_classic_has_none_of_the_journeys_skills():
    plain, pressing = Game(Settings(), 1), Game(Settings(), 1)
    assert run(plain, 400) == run(pressing, 400, HURRY | SHAKE | UNDO)
    assert plain.world.clock == pressing.world.clock


def test_a_game_can_be_quit_and_has_a_longest_length():
    game = scene()
    game.step(QUIT)
    assert game.world.status == "quit"
    game = scene()
    game.ticks = T.longest - 1
    game.step(0)
    assert game.world.status == "complete"
