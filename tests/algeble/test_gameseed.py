import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlehall.algeble import AlgebleError, generate
from puzzlehall.algeble.gameseed import ALPHABET, SEEDS, read_gameseed, write_gameseed
from puzzlehall.algeble.puzzles import from_list, may_be_target, puzzle_for
from puzzlehall.algeble.settings import Settings

GOLDEN = json.loads(Path(__file__).with_name("golden.json").read_text())

seeds = st.integers(0, SEEDS - 1)
any_settings = st.builds(
    Settings,
    st.integers(8, 10),
    st.booleans(),
    st.integers(1, 35),
    st.integers(1, 99),
    *[st.booleans()] * 5,
)


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda golden: golden["gameseed"])
def test_a_gameseed_always_gives_the_same_game(golden):
    settings, seed = read_gameseed(golden["gameseed"])
    assert asdict(settings) == golden["settings"]
    assert asdict(puzzle_for(settings, seed)) == golden["puzzle"]


@given(any_settings, seeds)
def test_it_holds_all_settings_and_forgives_how_it_is_typed(settings, seed):
    text = write_gameseed(settings, seed)
    assert len(text) == 13
    sloppy = f" {text[:4]}-{text[4:]} ".lower().replace("0", "o").replace("1", "l")
    assert read_gameseed(text) == read_gameseed(sloppy) == (settings, seed)


def test_any_one_slip_or_swap_is_caught():
    text = GOLDEN[0]["gameseed"]
    slips = {text[:at] + char + text[at + 1 :] for at in range(13) for char in ALPHABET}
    swaps = {text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(12)}
    for wrong in (slips | swaps) - {text}:
        with pytest.raises(AlgebleError, match="typing slip"):
            read_gameseed(wrong)


@pytest.mark.parametrize(("typed", "cause"), [("ABC", "has 3"), ("U" * 13, "never contains")])
def test_other_mistakes_are_named(typed, cause):
    with pytest.raises(AlgebleError, match=cause):
        read_gameseed(typed)


def test_extra_logic_counts_repeats_and_ignores_place():
    assert [may_be_target(123, result, True) for result in (321, 134, 111, 145)] == [0, 0, 1, 1]
    assert not may_be_target(115, 121, True)
    assert may_be_target(123, 321, False)
    assert not may_be_target(123, 123, False)


@given(any_settings, seeds)
def test_targets_follow_the_settings(settings, seed):
    puzzle = puzzle_for(replace(settings, listed=False), seed)
    assert len(puzzle.secret) == settings.length
    assert len(set(puzzle.targets)) == settings.rounds
    assert all(may_be_target(each, puzzle.result, settings.extra_logic) for each in puzzle.targets)


@given(st.integers(8, 10), seeds)
def test_a_listed_secret_travels_in_its_gameseed(length, seed):
    secret = next(generate(length, seed))
    gameseed = write_gameseed(*from_list(Settings(length=length), ["100+200", secret], seed))
    assert puzzle_for(*read_gameseed(gameseed)).secret == secret


def test_a_list_without_that_length_leaves_it_to_the_generator():
    assert from_list(Settings(length=9), ["3+807-45"], 5) == (Settings(length=9), 5)
