"""Draws samples by the weights of a graph.

A seed's strings come in blocks, each with its own stretch of random bytes. A block starts new
strings until it has used BLOCK bytes, and finishes every string that it starts. Blocks therefore
give the same strings whether they run one after another or side by side.
"""

import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import cache
from importlib.util import find_spec
from itertools import count
from math import inf
from os import urandom

from puzzlehall.chance import mix, word_at
from puzzlehall.i18n import gettext as _
from puzzlehall.strings.limits import Meter, StringsError
from puzzlehall.strings.sampling.steps import BLOCK, BLOCK_WORDS, Step, Steps, Taken

LONGEST_WALK = 1_000_000  # One walk may use at most this many random bytes.

# NumPy is quicker from this many blocks, or from the second figure if it must first be imported.
_WORTH_NUMPY, _WORTH_LOADING_IT = 32, 1000
_TRIAL = 12  # This many strings are drawn first, to learn how many a block holds.


def batches(steps: Steps, seed: int, wanted: float) -> Iterator[list[str]]:
    """Yields the seed's first `wanted` strings, a list at a time."""
    if not wanted:
        return
    key = mix(seed)
    trial, used = _block(steps.first, key, 0, min(wanted, _TRIAL))
    yield trial.copy()
    blocks = wanted / len(trial) * min(1, used / BLOCK)
    worth = _WORTH_NUMPY if "numpy" in sys.modules else _WORTH_LOADING_IT
    if blocks > worth and _has_numpy():
        # An endless run may be dropped at any time, so it earns NumPy first.
        source = _in_bulk(steps, key, worth if wanted == inf else 0, blocks)
    else:
        source = _one_by_one(steps, key, count(), wanted)
    made, skipped = len(trial), len(trial)
    with closing(source):
        while made < wanted:
            batch = next(source)
            del batch[:skipped], batch[int(min(wanted - made, len(batch))) :]
            made, skipped = made + len(batch), 0
            yield batch


def _one_by_one(
    steps: Steps, key: int, blocks: Iterable[int], wanted: float = inf
) -> Generator[list[str], None, None]:
    for block in blocks:
        strings, _used = _block(steps.first, key, block, wanted)
        wanted -= len(strings)
        yield strings


def _in_bulk(
    steps: Steps, key: int, done: int, expected: float
) -> Generator[list[str], None, None]:
    """Yields all the blocks' strings, using NumPy once `done` blocks have been drawn without it.

    It works ahead, to a little past the `expected` block.
    """
    yield from _one_by_one(steps, key, range(done))
    from puzzlehall.strings.sampling import bulk

    try:
        table = steps.tables.pop()  # Removing it keeps other threads from using it meanwhile.
    except IndexError:
        table = bulk.Table(steps)
    try:
        while True:
            lanes = int(min(bulk.LANES, max(expected * 1.15 - done, done / 4) + 2))
            yield from table.run(key, range(done, done + lanes))
            done += lanes
    except bulk.Unsuitable:
        yield from _one_by_one(steps, key, count(done))
    except GeneratorExit:
        steps.tables.append(table)
        raise


@cache
def _has_numpy() -> bool:
    return find_spec("numpy") is not None


def unseeded(first: Step) -> str:
    """Returns one string that no seed need repeat, and so can use the system's quicker bytes."""
    text, step, used, meter = "", first, 0, None
    while True:
        for byte in urandom(64):
            part, following = step[byte]
            text += part
            if following is None:
                return text
            step = following
        used, meter = used + 64, meter or Meter(_("Walking"))
        _check_length(used, meter)


def _block(first: Step, key: int, block: int, wanted: float) -> tuple[list[str], int]:
    """Returns at most `wanted` of the block's strings, and the number of bytes that they took."""
    strings: list[str] = []
    parts: list[str] = []
    step, used, meter = first, 0, None
    for drawn in count(block * BLOCK_WORDS + 1):
        for byte in word_at(key, drawn).to_bytes(8, "little"):
            text, following = step[byte]
            parts.append(text)
            if following is None:
                strings.append("".join(parts))
                used += len(parts)
                if used >= BLOCK or len(strings) >= wanted:
                    return strings, used
                following, parts = first, []
            step = following
        if len(parts) > 64:
            meter = meter or Meter(_("Walking"))
            _check_length(len(parts), meter)
    raise AssertionError


def traced(steps: Steps, seed: int) -> Iterator[tuple[str, list[Taken]]]:
    """Yields the same strings as `batches`, each with the arcs that its walk took."""
    key = mix(seed)
    known: dict[tuple[object, int], tuple[str, Step | None, list[Taken]]] = {}
    for block in count():
        words = (word_at(key, drawn) for drawn in count(block * BLOCK_WORDS + 1))
        source = enumerate((byte for word in words for byte in word.to_bytes(8, "little")), 1)
        used, meter = 0, Meter(_("Walking"))
        while used < BLOCK:
            step: Step | None = steps.first
            text, path = "", []
            while step is not None:
                used, byte = next(source)
                if used > BLOCK:
                    _check_length(used, meter)
                if (effect := known.get((step.place, byte))) is None:
                    taken: list[Taken] = []
                    effect = known[step.place, byte] = *steps.effect(step.place, byte, taken), taken
                text, step = text + effect[0], effect[1]
                path += effect[2]
            yield text, path


def _check_length(length: int, meter: Meter) -> None:
    meter.spend(0)
    if length > LONGEST_WALK:
        message = _("A walk went past {limit:,} steps. A maximum length would stop it.")
        raise StringsError("limit", message.format(limit=LONGEST_WALK))
