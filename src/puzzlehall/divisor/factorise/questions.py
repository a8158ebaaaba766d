"""The arithmetic of Factorise.

A question is worked by dividing by one prime at a time. What is *left* of its numbers shrinks,
and the primes that were used multiply to its answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd, lcm, prod
from typing import Literal

from puzzlehall.divisor.world import factors_of

PRIMES = (2, 3, 5, 7, 11, 13)
LARGEST = 500

Kind = Literal["factors", "hcf", "lcm"]
Numbers = tuple[int, ...]


def primes_of(number: int) -> list[int]:
    """Returns the number's prime factors up to 13, each as often as it divides the number."""
    return factors_of(number, PRIMES)


NUMBERS = tuple(number for number in range(2, LARGEST + 1) if prod(primes_of(number)) == number)


def divided(left: Sequence[int], prime: int) -> Numbers:
    """Divides each number that the prime goes into, and keeps any other as it is."""
    return tuple(number if number % prime else number // prime for number in left)


@dataclass(frozen=True)
class Question:
    kind: Kind
    numbers: Numbers  # There is one to factorise, or there are two for an HCF or an LCM.

    @property
    def value(self) -> int:
        """The product of the primes that answer it."""
        return gcd(*self.numbers) if self.kind == "hcf" else lcm(*self.numbers)

    @property
    def primes(self) -> list[int]:
        return primes_of(self.value)

    def after(self, prime: int) -> "Question":
        """Returns the question that remains once one of its primes has been used."""
        return Question(self.kind, divided(self.numbers, prime))

    def remainders(self, prime: int) -> list[tuple[int, int]]:
        """Returns each number that the prime does not divide, with its remainder.

        A number that is down to 1 is left out, unless it is all that stands in the way.
        """
        missed = [(each, each % prime) for each in self.numbers if each % prime]
        return [pair for pair in missed if pair[0] > 1] or missed
