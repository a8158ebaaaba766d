from collections import Counter
from itertools import islice, product

import numpy as np
import pytest

from puzzlehall.algeble import AlgebleError, generate, generator
from puzzlehall.algeble.expressions import DIGITS, OPERATORS, check_secret
from puzzlehall.algeble.shapes import alphabets_of, shape_of, shapes_of


def worst_gap(counts, keys):
    even = sum(counts[key] for key in keys) / len(keys)
    return max(abs(counts[key] / even - 1) for key in keys)


@pytest.mark.parametrize(("length", "shapes"), [(8, 15), (9, 23), (10, 37)])
def test_draws_are_balanced_secrets(length, shapes):
    secrets = list(islice(generate(length, seed=1), 60_000))
    assert all(len(check_secret(secret).text) == length for secret in secrets[:5000])
    characters, drawn = Counter("".join(secrets)), Counter(map(shape_of, secrets))
    assert worst_gap(characters, DIGITS) < 0.03
    assert worst_gap(characters, OPERATORS) < 0.03
    # 3% of a shape's share is within this sample's noise, so it gets a chi-square's bound.
    even = len(secrets) / shapes
    assert len(drawn) == shapes
    assert sum((count - even) ** 2 / even for count in drawn.values()) < 2.5 * shapes


@pytest.mark.parametrize("redundant", [False, True])
def test_every_character_can_be_drawn(redundant):
    assert all(min(generator.weights_for(n, redundant).values()) > 0 for n in (8, 9, 10))


@pytest.mark.slow
def test_the_bulk_check_finds_every_secret_of_length_8():
    total = 0
    for shape in shapes_of(8):
        alphabets = alphabets_of(shape)
        indexes = [[(DIGITS + OPERATORS).index(char) % 10 for char in each] for each in alphabets]
        for first in indexes[0]:
            grid = np.meshgrid(*map(np.uint8, [[first], *indexes[1:]]), indexing="ij")
            total += len(generator._secrets_among([each.ravel() for each in grid], shape, False))
    assert total == 19_211_648


@pytest.mark.parametrize("redundant", [False, True])
def test_the_bulk_check_agrees_with_the_single_one(redundant):
    shape = (3, 1, 1, 1)
    alphabets = [OPERATORS if each == OPERATORS else "019" for each in alphabets_of(shape)]
    texts = list(map("".join, product(*alphabets)))
    columns = np.uint8([[(DIGITS + OPERATORS).index(char) % 10 for char in text] for text in texts])

    def is_secret(text):
        try:
            return check_secret(text, allow_redundancy=redundant)
        except AlgebleError:
            return False

    found = generator._secrets_among(list(columns.T), shape, redundant)
    assert [texts[index] for index in found] == list(filter(is_secret, texts)) != []


def test_other_lengths_are_refused():
    with pytest.raises(AlgebleError, match="from 8 to 10"):
        generate(7, seed=1)
