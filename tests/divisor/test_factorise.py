"""Factorise's questions, and its falling form."""

import json
from collections import Counter
from dataclasses import asdict
from itertools import pairwise, product
from math import gcd, lcm, prod
from pathlib import Path

import pytest

from puzzlehall.divisor.factorise import falling
from puzzlehall.divisor.factorise.levels import DEALT, LEVELS, FallingSettings, Settings, deal
from puzzlehall.divisor.factorise.questions import NUMBERS, PRIMES, Question
from puzzlehall.divisor.factorise.rules import Factorise
from puzzlehall.divisor.replay import replay_with
from puzzlehall.divisor.world import DivisorError, T
from tests.divisor.support import catch, run

GOLDEN = json.loads(Path(__file__).with_name("golden_factorise.json").read_text())


def scene(*numbers, level=1, **settings):
    """A round in which nothing falls but what a test sends."""
    game = Factorise(FallingSettings(level, numbers, **settings), 1)
    game.world.cubes, game.world.wait = [], 10**6
    return game


def test_dividing_by_a_questions_primes_in_any_order_finds_its_answer():
    for pair in product(NUMBERS[::7], repeat=2):
        for kind, answer in (("hcf", gcd(*pair)), ("lcm", lcm(*pair))):
            left = Question(kind, pair)
            assert prod(left.primes) == answer
            for prime in reversed(left.primes):
                assert prime in left.primes
                left = left.after(prime)
            assert left.value == 1


def test_a_wrong_prime_always_has_a_remainder_to_show():
    for kind, pair, prime in product(("hcf", "lcm"), product((1, 3, 10), repeat=2), PRIMES):
        question = Question(kind, pair)
        assert prime in question.primes or question.remainders(prime)


@pytest.mark.parametrize("level", LEVELS)
def test_any_limits_that_a_teacher_chooses_deal_a_round_within_them(level):
    for prime, most in product((0, *PRIMES[1:]), (0, 30, 31, 47, 100, 500)):
        settings = Settings(level, prime=prime, most=most)
        dealt = deal(settings, prime + most)
        assert len(set(dealt)) == DEALT
        assert max(map(max, dealt)) <= (most or LEVELS[level].most)
        for numbers in dealt:
            primes = Question(settings.kind, numbers).primes
            assert primes[-1] <= (prime or LEVELS[level].prime)
            assert set(primes) <= set(settings.primes)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"level": 11}, "levels 1 to 10"),
        ({"numbers": [[34]]}, "34 cannot be set"),
        ({"numbers": [[512]]}, "512 cannot be set"),
        ({"numbers": [[1]]}, "1 cannot be set"),
        ({"numbers": [[6]] * 13}, "at most 12"),
        ({"level": 7, "numbers": [[12]]}, "takes a pair"),
        ({"level": 7, "numbers": [[8, 9]]}, "share no prime"),
        *((bad, "settings") for bad in ({"numbers": [6]}, {"prime": 4}, {"most": 5}, {"timed": 1})),
    ],
)
def test_settings_that_cannot_be_played_are_refused_with_the_cause(settings, cause):
    with pytest.raises(DivisorError, match=cause):
        FallingSettings(**settings)


def test_the_number_divides_as_its_factors_land():
    game, seen = scene((60,)), []
    for prime in (2, 2, 3, 5):
        catch(game, prime)
        seen += game.world.left
    assert seen == [30, 15, 5, 1]
    assert (game.world.status, game.world.score, game.world.mastery) == ("complete", 22, [3])


def test_a_prime_that_no_longer_divides_costs_a_star_and_gives_time_to_read_why():
    game = scene((60,))
    catch(game, 2, 2, 2)
    world, clock = game.world, game.world.clock
    assert (world.left, world.stars, world.mistakes) == ((15,), T.stars - 1, [(0, 2)])
    catch(game, 7)
    run(game, 100)
    assert (world.stars, world.clock) == (T.stars - 1, clock)


@pytest.mark.parametrize(
    ("level", "primes", "left"), [(7, (3, 2), (2, 3)), (9, (3, 2, 3, 2), (1, 1))]
)
def test_a_pair_is_divided_until_its_hcf_or_lcm_is_found(level, primes, left):
    game = scene((12, 18), level=level)
    catch(game, *primes)
    assert (game.world.status, game.world.solved, game.world.left) == (
        "complete",
        [prod(primes)],
        left,
    )


def test_each_factor_restarts_the_clock():
    game = scene((8,))
    run(game, T.clock - 5)
    catch(game, 2)
    run(game, T.clock - 2)
    assert game.world.status == "playing"
    run(game, 1)
    assert game.world.status == "timeout"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("form", [-T.form, T.form])
def test_the_supervisor_sends_every_prime_equally_often_and_always_in_time(level, form):
    game = Factorise(FallingSettings(level, prime=13, timed=False), level)
    world, landings = game.world, {}
    world.form, world.rest = form, 10**6  # Nothing is caught.
    for _tick in range(4 * T.clock):
        game.step(0)
        for cube in world.cubes:
            if cube.y > T.floor - T.size:
                landings.setdefault(cube.id, (cube.number, game.ticks))
    counts = Counter(number for number, _tick in landings.values())
    assert sorted(counts) == list(PRIMES)
    assert max(counts.values()) - min(counts.values()) <= 1
    for prime in PRIMES:
        ticks = [0, *(tick for number, tick in landings.values() if number == prime), game.ticks]
        crossing = T.width // T.stride
        assert max(b - a for a, b in pairwise(ticks)) + crossing < T.clock


def test_what_falls_does_not_depend_on_the_number():
    games = [Factorise(FallingSettings(5, ((number,),)), 9) for number in (64, 429)]
    assert [vars(each) for each in games[0].world.cubes] == [
        vars(each) for each in games[1].world.cubes
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_the_bot_finishes_every_level_and_its_replay_verifies(level):
    replay = falling.replay_by_bot(FallingSettings(level), 1)
    summary, fault = falling.verify(replay)
    assert (fault, summary.status, summary.score) == (None, "complete", replay.score)
    assert [each.question.numbers for each in summary.answers] == [*deal(replay.settings, 1)]


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda golden: golden["replay"]["settings"]["level"])
def test_a_stored_replay_always_plays_the_same(golden):
    summary, fault = falling.verify(replay_with(FallingSettings, golden["replay"]))
    assert (fault, json.loads(json.dumps(asdict(summary)))) == (None, golden["summary"])
