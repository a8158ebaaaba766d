from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlehall.chance import SEEDS, Stream, new_seed

seeds = st.integers(0, SEEDS - 1)


def test_it_is_splitmix64():
    stream = Stream(0, "")
    stream.key = 0  # the state for which the generator's first words are widely published
    assert [stream.word() for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_golden_draws():
    stream = Stream(2026, "golden")
    drawn = [stream.below(1000), stream.below(10**30), stream.weighted([1, 5, 3])]
    assert [*drawn, stream.sample("abcdef", 3)] == [
        452,
        869546739870496027400495080292,
        1,
        ["a", "c", "b"],
    ]


@given(seeds, st.integers(0, 40))
def test_bulk_words_are_the_single_ones(seed, count):
    bulk, single = Stream(seed, "a"), Stream(seed, "a")
    assert [*bulk.words(count).tolist(), bulk.word()] == [single.word() for _ in range(count + 1)]


@given(seeds)
def test_a_stream_resumes_from_its_count(seed):
    stream = Stream(seed, "a")
    stream.sample(range(50), 7)
    assert Stream(seed, "a", stream.drawn).word() == stream.word()


def test_seeds_and_purposes_have_their_own_streams():
    firsts = {Stream(seed, purpose).word() for seed in range(200) for purpose in ("", "1", "a")}
    assert len(firsts) == 600


@pytest.mark.parametrize("limit", [3, 3 * 2**62, 3 * 2**126])
def test_below_has_no_bias_where_a_remainder_would(limit):
    stream = Stream(1, "thirds")
    thirds = Counter(stream.below(limit) * 3 // limit for _ in range(6000))
    assert all(1850 < thirds[third] < 2150 for third in range(3))


def test_weighted_follows_the_weights_and_skips_zeros():
    stream = Stream(1, "weights")
    counts = Counter(stream.weighted([0, 1, 0, 3]) for _ in range(4000))
    assert set(counts) == {1, 3}
    assert 900 < counts[1] < 1100


@given(seeds)
def test_a_longer_sample_starts_with_the_shorter(seed):
    whole = Stream(seed, "a").sample(range(20), 20)
    assert sorted(whole) == list(range(20))
    assert Stream(seed, "a").sample(range(20), 5) == whole[:5]


def test_nothing_is_below_zero():
    with pytest.raises(ValueError, match="below 0"):
        Stream(1, "a").below(0)


def test_new_seeds_differ():
    assert len({new_seed() for _ in range(100)}) == 100
