"""Fits the weights with which Algeble's generator balances its digits and operators.

Iterative proportional fitting: draw secrets, then reweigh them until every character takes an even
share. It prints the contents of weights.json, in a few minutes. Gameseeds depend on that file, so
other weights need a new version of the rules.
"""

import json
import sys
from itertools import islice

import numpy as np

from puzzlehall.algeble.expressions import CHARACTERS, DIGITS, LENGTHS, OPERATORS
from puzzlehall.algeble.generator import LOTS, Weights, draw_secrets
from puzzlehall.algeble.shapes import shape_of

DRAWS = (10_000, 50_000, 1_000_000)  # each pass draws with the weights of the one before
GROUPS = (slice(len(DIGITS)), slice(len(DIGITS), None))


def in_lots(weights: list[float]) -> Weights:
    """Whole weights in the same proportions, with each group adding up to LOTS."""
    lots = {}
    for chars, group in zip((DIGITS, OPERATORS), GROUPS, strict=True):
        edges = np.rint(np.cumsum(weights[group]) / sum(weights[group]) * LOTS).astype(int)
        lots |= dict(zip(chars, np.diff(edges, prepend=0).tolist(), strict=True))
    return lots


def refit(secrets: list[str], weights: Weights) -> Weights:
    """The weights under which these secrets, drawn with `weights`, would have been balanced."""
    counts = np.array([[secret.count(char) for char in CHARACTERS] for secret in secrets], float)
    numbering: dict[tuple[int, ...], int] = {}
    shapes = np.array([numbering.setdefault(shape_of(each), len(numbering)) for each in secrets])
    change = np.zeros(len(CHARACTERS))
    for _ in range(150):
        mass = np.exp(counts @ change)
        mass /= np.bincount(shapes, mass)[shapes]  # shapes stay even, whatever the weights
        shares = mass @ counts
        for group in GROUPS:
            change[group] += 0.7 * np.log(shares[group].mean() / shares[group])
    return in_lots((np.exp(change) * [weights[char] for char in CHARACTERS]).tolist())


def fit(length: int, redundant: bool) -> Weights:
    weights = in_lots([1.0] * len(CHARACTERS))
    for seed, count in enumerate(DRAWS):
        secrets = list(islice(draw_secrets(length, seed, redundant, weights), count))
        weights = refit(secrets, weights)
    print(f"fitted length {length}, redundant {redundant}", file=sys.stderr)
    return weights


if __name__ == "__main__":
    tables = {
        kind: {length: fit(length, kind == "redundant") for length in LENGTHS}
        for kind in ("plain", "redundant")
    }
    print(json.dumps(tables, indent=2))
