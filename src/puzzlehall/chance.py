"""Seeds, and the one generator behind everything that decides a game.

The generator is SplitMix64. Its nth word is a function of a key and n alone, so a stream can be
resumed from a count, computed in bulk, or matched in a few lines of JavaScript. Stored gameseeds
and replays depend on every number that comes out of here: none may ever change.
"""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["SEEDS", "Stream", "new_seed"]

T = TypeVar("T")

SEEDS = 2**53  # Seeds are below this, so that JSON and JavaScript hold them exactly.

_MASK = 2**64 - 1
_STEP = 0x9E3779B97F4A7C15
_FIRST = 0xBF58476D1CE4E5B9
_SECOND = 0x94D049BB133111EB


def new_seed(limit: int = SEEDS) -> int:
    """Returns an unpredictable seed below `limit`."""
    return secrets.randbelow(limit)


def mix(word: int) -> int:
    """Scrambles a 64-bit word. It is also a quicker way to make a key than creating a Stream."""
    word &= _MASK
    word = (word ^ word >> 30) * _FIRST & _MASK
    word = (word ^ word >> 27) * _SECOND & _MASK
    return word ^ word >> 31


def word_at(key: int, count: int) -> int:
    """Returns word number `count`, counting from 1, of the stream that has this key."""
    return mix(key + count * _STEP)


def words_at(key: int, counts: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Does what `word_at` does, for an array of counts."""
    import numpy as np

    words = counts * np.uint64(_STEP)
    words += np.uint64(key)
    words ^= words >> np.uint64(30)
    words *= np.uint64(_FIRST)
    words ^= words >> np.uint64(27)
    words *= np.uint64(_SECOND)
    words ^= words >> np.uint64(31)
    return words


class Stream:
    """The random numbers that a seed gives for one purpose.

    Each purpose has its own stream, so an extra draw for one purpose does not affect another.
    `drawn` is its only state: `Stream(seed, purpose, drawn)` carries on from that point.
    """

    __slots__ = ("drawn", "key")

    def __init__(self, seed: int, purpose: str, drawn: int = 0) -> None:
        self.key = 0
        for byte in f"{seed}/{purpose}".encode():
            self.key = mix((self.key ^ byte) + _STEP)
        self.drawn = drawn

    def word(self) -> int:
        """Returns the next 64 random bits."""
        self.drawn += 1
        return word_at(self.key, self.drawn)

    def words(self, count: int) -> NDArray[np.uint64]:
        """Returns what `count` calls of `word` would give, as an array."""
        import numpy as np

        counts = np.arange(self.drawn + 1, self.drawn + count + 1, dtype=np.uint64)
        self.drawn += count
        return words_at(self.key, counts)

    def below(self, limit: int) -> int:
        """Returns a whole number from 0 to `limit - 1`, without bias, however large the limit."""
        if limit < 1:
            raise ValueError(f"no whole number is at least 0 and below {limit}")
        size = (limit.bit_length() + 63) // 64
        fair = (1 << 64 * size) // limit * limit
        while True:
            number = 0
            for _ in range(size):
                number = number << 64 | self.word()
            if number < fair:
                return number % limit

    def pick(self, items: Sequence[T]) -> T:
        """Returns one of the items, all being equally likely."""
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[int]) -> int:
        """Returns an index into `weights`, with a chance in proportion to its weight."""
        left = self.below(sum(weights))
        index = 0
        while left >= weights[index]:
            left -= weights[index]
            index += 1
        return index

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Returns `count` of the items in random order. A longer sample extends a shorter one."""
        pool = list(items)
        for place in range(count):
            other = place + self.below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]


def shuffled(items: Iterable[T]) -> list[T]:
    """Returns the items in an unpredictable order, for a draw that nothing needs to repeat."""
    pool = list(items)
    return Stream(new_seed(), "shuffle").sample(pool, len(pool))
