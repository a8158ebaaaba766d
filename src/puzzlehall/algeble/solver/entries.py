"""Makes entries that equal a target, and scores how much each would reveal about the result."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from puzzlehall.algeble.columns import Column, Numbers, are_redundant, solved_for, values_of
from puzzlehall.algeble.expressions import CHARACTERS, DIGITS, OPERATORS
from puzzlehall.algeble.shapes import Shape, shapes_of
from puzzlehall.algeble.solver.parts import Floats
from puzzlehall.algeble.solver.sample import Sample, Texts, characters_of
from puzzlehall.chance import Stream

_TRIES = 60_000  # About one try in twenty gives a valid entry.
_ROW_BITS = 12  # A row's index and its marks are packed together into 32 bits.
JUDGES = 2**_ROW_BITS  # Entries can be scored against at most this many secrets.
# Each trial scores the entries against a number of secrets, and keeps a number of the best.
_TRIALS = ((256, 200), (JUDGES, 1))


def best_entry(target: int, sample: Sample, length: int, redundant: bool) -> int:
    """Tries some thousands of entries, and returns the one that best tells the results apart.

    The entry is in packed form, which `sample.unpacked` turns into text.
    """
    entries = entries_for(target, sample, length, redundant)
    for judges, staying in _TRIALS:
        bits = information_of(entries, sample.thinned(judges), length)
        entries = entries.take(np.argsort(-bits.round(9), kind="stable")[:staying])
    return int(entries[0])


def entries_for(target: int, sample: Sample, length: int, redundant: bool) -> Texts:
    """Returns valid entries that equal the target, in packed form.

    About half of their characters are copied from the sample's secrets, because only an O confirms
    a place.
    """
    stream, shapes = Stream(target, "entries"), shapes_of(length)
    secrets = characters_of(sample.thinned(1000).texts, length)
    found = [
        texts
        for shape in shapes
        for texts in _of_shape(target, shape, secrets, _TRIES // len(shapes), stream, redundant)
    ]
    return np.unique(np.concatenate(found))


def _of_shape(
    target: int, shape: Shape, secrets: Column, count: int, stream: Stream, redundant: bool
) -> Iterator[Texts]:
    """Yields random entries of this shape, each with one number solved to give the target."""

    def drawn(place: int, first: int, size: int) -> Column:
        lots = stream.words(count).astype(np.int64) >> 8 & 2**40 - 1
        likely = secrets[place].take(lots % secrets.shape[1]).astype(np.int64) - first
        is_taken = (lots >> 39 == 1) & (likely >= 0) & (likely < size)
        return np.where(is_taken, likely, (lots >> 16) % size).astype(np.uint8)

    operators: list[Column] = []
    numbers: list[Numbers] = []
    place = 0
    for size in shape:
        if numbers:
            operators.append(drawn(place - 1, len(DIGITS), len(OPERATORS)))
        number = drawn(place, 1, len(DIGITS) - 1).astype(np.int32) + 1
        for later in range(1, size):
            number = number * 10 + drawn(place + later, 0, len(DIGITS))
        numbers.append(number)
        place += size + 1

    for which, size in enumerate(shape):
        if size == max(shape):
            solved = solved_for(target, operators, numbers, which)
            rows = np.flatnonzero((solved >= 10 ** (size - 1)) & (solved < 10**size))
            signs, own = [each.take(rows) for each in operators], [n.take(rows) for n in numbers]
            own[which] = solved.take(rows).astype(np.int32)
            lawful = (values_of(signs, own) == target) & (redundant | ~are_redundant(signs, own))
            yield _texts_of(shape, signs, own)[lawful]


def _texts_of(shape: Shape, operators: list[Column], numbers: list[Numbers]) -> Texts:
    texts, place = np.zeros(len(numbers[0]), np.int64), 0
    for index, (size, number) in enumerate(zip(shape, numbers, strict=True)):
        characters = [number // 10**power % 10 for power in reversed(range(size))]
        for each in (*characters, *(sign + len(DIGITS) for sign in operators[index : index + 1])):
            texts += each.astype(np.int64) << 4 * place
            place += 1
    return texts


def marks_of(entries: Texts, secrets: Texts, length: int) -> NDArray[np.uint32]:
    """Returns a code for the marks that each entry (a row) gets against each secret (a column).

    Within a row, two codes are equal exactly when the marks are. A code records which places agree
    and, for each copy of a character in the entry, whether the secret has that many.
    """
    typed, hidden = characters_of(entries, length), characters_of(secrets, length)
    # The axes are place, character and secret.
    is_at = hidden[:, None] == np.arange(len(CHARACTERS))[:, None]
    # Item [n, character, secret] says whether the secret has more than n copies.
    has_more = is_at.sum(axis=0) > np.arange(length)[:, None, None]
    marks = np.zeros((len(entries), len(secrets)), np.uint32)
    for place, chars in enumerate(typed):
        earlier = (typed[:place] == chars).sum(axis=0)
        marks <<= 2
        marks += 2 * is_at[place, chars].view(np.uint8) + has_more[earlier, chars]
    return marks


def information_of(entries: Texts, sample: Sample, length: int) -> Floats:
    """Returns how many bits of information about the result each entry is expected to give."""
    sample = sample.where(sample.results.argsort(kind="stable"))
    shares = sample.weights / sample.weights.sum()
    keys = marks_of(entries, sample.texts, length) << _ROW_BITS
    keys += np.arange(len(shares), dtype=np.uint32)
    keys.sort(axis=1)  # This orders each row by marks, and then by result.
    marks, rows = keys >> _ROW_BITS, keys & 2**_ROW_BITS - 1
    new_marks = np.ones(keys.shape, np.bool_)
    new_marks[:, 1:] = marks[:, 1:] != marks[:, :-1]
    new_results, results = new_marks.copy(), sample.results.astype(np.int16).take(rows)
    new_results[:, 1:] |= results[:, 1:] != results[:, :-1]
    sorted_shares = shares.take(rows).ravel()

    def entropy(starts_a_group: NDArray[np.bool_]) -> Floats:
        starts = np.flatnonzero(starts_a_group)
        groups = np.add.reduceat(sorted_shares, starts)
        return -np.bincount(starts // len(shares), groups * np.log2(groups)).astype(np.float64)

    return doubt_in(sample) - (entropy(new_results) - entropy(new_marks))


def doubt_in(sample: Sample) -> float:
    """Returns the entropy of the sample's results, in bits."""
    weights = np.bincount(sample.results, sample.weights)
    shares = weights[weights > 0] / weights.sum()
    return float(-(shares * np.log2(shares)).sum())
