"""Counts the secrets that fit some clues, and works out how likely each result is."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from puzzlehall.algeble.clues import Clue
from puzzlehall.algeble.expressions import RESULTS, check
from puzzlehall.algeble.generator import weights_for
from puzzlehall.algeble.puzzles import generate, may_be_target
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.shapes import shapes_of
from puzzlehall.algeble.solver.facts import facts_of
from puzzlehall.algeble.solver.parts import Floats
from puzzlehall.algeble.solver.sample import Sample, packed, together
from puzzlehall.algeble.solver.search import Search
from puzzlehall.protocol import Json

# scripts/count_algeble_secrets.py writes the files in this folder.
TOTALS_FOLDER = Path(__file__).with_name("totals")

_SPAN = RESULTS.stop  # This is the size of an array that is indexed by result.
_SAMPLED = 256  # This many secrets are kept from each batch for the sample.


class Census(NamedTuple):
    """The number of secrets that fit, the odds of each result, and a sample of those secrets.

    `odds` is indexed by result, and adds up to 1 unless no secret fits. The sample's weights follow
    the odds. Once there is a clue, the sample includes every result that fits.
    """

    secrets: int
    odds: Floats
    sample: Sample


def census_of(settings: Settings, clues: Sequence[Clue], draws: int) -> Census:
    """Returns the census for these clues. With no clue, its sample is `draws` generated secrets."""
    length, redundant = settings.length, settings.redundant_secret
    totals = _totals_of(length, redundant)
    if not clues:
        drawn = list(islice(generate(length, 0, redundant=redundant), draws))
        values = np.array([int(check(each, allow_redundancy=True).value) for each in drawn])
        sample = Sample(packed(drawn), values, np.full(draws, 1 / draws))
        return Census(totals["secrets"], np.pad(totals["odds"], (RESULTS.start, 0)), sample)

    ways, weights, witnesses = np.zeros(_SPAN), np.zeros(_SPAN), np.zeros(_SPAN, np.int64)
    likelihood, samples = likelihood_of([clue.target for clue in clues], settings), []
    if facts := facts_of(length, clues):
        search = Search(facts, weights_for(length, redundant), redundant)
        # The generator picks every shape equally often, so each shape's weights are normalised.
        for shape, shape_weight in zip(shapes_of(length), totals["shapes"], strict=True):
            for parts in search.secrets(shape):
                results = parts.value.astype(np.intp)
                weight = parts.weight * (likelihood / shape_weight).take(results)
                ways += np.bincount(results, parts.ways, _SPAN)
                weights += np.bincount(results, weight, _SPAN)
                witnesses[results] = parts.example
                samples.append(Sample(parts.example, results, weight).thinned(_SAMPLED))

    odds, sample = weights / (weights.sum() or 1), together(samples)
    sample = sample.where(sample.weights > 0)
    sampled = np.bincount(sample.results, sample.weights, _SPAN)
    shares = sample.weights / sampled.take(sample.results)
    missed = np.flatnonzero((odds > 0) & (sampled == 0))
    sample = sample._replace(weights=shares * odds.take(sample.results))
    sample = together([sample, Sample(witnesses.take(missed), missed, odds.take(missed))])
    return Census(int(ways[likelihood > 0].sum()), odds, sample)


def likelihood_of(targets: Sequence[int], settings: Settings) -> Floats:
    """Returns, for each result, the relative chance that its game would draw these targets."""
    likelihood = np.zeros(_SPAN)
    for result in RESULTS:
        if all(may_be_target(target, result, settings.extra_logic) for target in targets):
            likelihood[result] = 1
    if settings.extra_logic:  # Extra logic leaves more possible targets for 111 than for 123.
        for drawn in range(len(targets)):
            likelihood[RESULTS.start :] *= len(RESULTS) / (_targets_by_result() - drawn)
    return likelihood


@cache
def _targets_by_result() -> Floats:
    """Returns how many targets extra logic allows, for each result from 100 to 999."""
    digits = np.sort(np.array(RESULTS)[:, None] // [1, 10, 100] % 10)
    has_pair = np.zeros((100, len(RESULTS)), np.bool_)
    pairs = [10 * digits[:, one] + digits[:, other] for one, other in ((0, 1), (0, 2), (1, 2))]
    for pair in pairs:
        has_pair[pair, np.arange(len(RESULTS))] = True
    shares_a_pair = has_pair[pairs[0]] | has_pair[pairs[1]] | has_pair[pairs[2]]
    counts: Floats = np.count_nonzero(~shares_a_pair, axis=1).astype(np.float64)
    return counts


def count_all(length: int, redundant: bool) -> Json:
    """Counts all the secrets of a length. This takes seconds, so the totals are kept in files."""
    facts = facts_of(length, [])
    assert facts
    search = Search(facts, weights_for(length, redundant), redundant)
    secrets, shapes, odds = 0, [], np.zeros(_SPAN)
    for shape in shapes_of(length):
        weights = np.zeros(_SPAN)
        for parts in search.secrets(shape):
            secrets += int(parts.ways.sum())
            weights += np.bincount(parts.value.astype(np.intp), parts.weight, _SPAN)
        shapes.append(weights.sum())
        odds += weights / weights.sum() / len(shapes_of(length))
    return {"secrets": secrets, "shapes": shapes, "odds": odds[RESULTS.start :].tolist()}


def totals_file(length: int, redundant: bool) -> Path:
    return TOTALS_FOLDER / f"{length}{'-redundant' * redundant}.json"


@cache
def _totals_of(length: int, redundant: bool) -> Json:
    totals: Json = json.loads(totals_file(length, redundant).read_bytes())
    return totals
