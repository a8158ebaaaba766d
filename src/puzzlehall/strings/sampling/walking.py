"""Draws samples by the weights of a graph.

A seed's strings come in blocks, each with its own stretch of random bytes. A block starts new
strings until it has used BLOCK bytes, and finishes every string that it starts. Blocks therefore
give the same strings whether they run one after another or side by side.
"""

import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import count
from os import urandom

from puzzlehall.chance import mix, word_at
from puzzlehall.i18n import gettext as _
from puzzlehall.strings.limits import Meter, StringsError
from puzzlehall.strings.sampling.steps import BLOCK, BLOCK_WORDS, Step, Steps, Taken

LONGEST_WALK = 1_000_000  # One walk may use at most this many random bytes.

# NumPy is quicker from this many blocks, or from the second figure if it must first be imported.
_WORTH_NUMPY, _WORTH_LOADING_IT = 48, 300


def batches(steps: Steps, seed: int, wanted: float) -> Iterator[list[str]]:
    """Yields the seed's first `wanted` strings, a list at a time."""
    key, made = mix(seed), 0
    source = (_block(steps.first, key, block, wanted - made) for block in count())
    for blocks in count(1):
        if made >= wanted:
            return
        batch = next(source)
        made += len(batch)
        yield batch
        worth = _WORTH_NUMPY if "numpy" in sys.modules else _WORTH_LOADING_IT
        if blocks == 2 and wanted - made > worth * made / blocks and _has_numpy():
            break

    from puzzlehall.strings.sampling import bulk

    table: bulk.Table | None
    try:
        table = steps.tables.pop()  # Removing it keeps other threads from using it meanwhile.
    except IndexError:
        table = bulk.Table(steps)
    while made < wanted:
        lanes = int(min(bulk.LANES, (wanted - made) / made * blocks * 1.05 + 2))
        try:
            run = table.run(key, range(blocks, blocks + lanes)) if table else None
        except bulk.Unsuitable:
            table = run = None
        for batch in run or (_block(steps.first, key, blocks + at, wanted) for at in range(lanes)):
            if len(batch) > wanted - made:
                del batch[int(wanted - made) :]
            made += len(batch)
            yield batch
        blocks += lanes
    if table:
        steps.tables.append(table)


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


def _block(first: Step, key: int, block: int, wanted: float) -> list[str]:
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
                    return strings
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
