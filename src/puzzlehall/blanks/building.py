"""Builds the catalog: collects examples once for each engine version, then verifies them."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, zip_longest
from pathlib import Path

from puzzlehall.blanks.catalog import BASICS, Catalog
from puzzlehall.blanks.examples import NUMPY, Draft, Symbol
from puzzlehall.blanks.jobs import Harvest
from puzzlehall.blanks.pack_files import read_pack
from puzzlehall.blanks.rarity import Rarity, rarity_of
from puzzlehall.blanks.tracks import WOXI, Track
from puzzlehall.blanks.verifying import verify_all

SMALLEST_CATEGORY = 40
OTHERS, NUMPY_OTHERS = "Miscellany", f"{NUMPY}: other tools"

_FOLDER = Path(__file__).parent
_BATCH = 40
# The catalog is built afresh when any of these changes.
_SOURCES = (
    *("engines/*.py", "engines/*.txt", "packs/*.txt", "common/*.txt"),
    *("easiness.py", "fairness.py", "rarity.py", "verifying.py"),
)


def build(
    catalog: Catalog,
    track: Track,
    packs: Sequence[Draft],
    *,
    workers: int = 1,
    on_progress: Callable[[], object] = lambda: None,
) -> None:
    """Verifies a track's pending examples, and merges small categories. It can be interrupted."""
    prepare(catalog, track, packs)
    pool = track.pool if workers == 1 else track.new_pool(workers)
    woxi = WOXI.new_pool(workers)  # In the shared one, players would wait behind each batch.

    def verify_batch(batch: list[Draft]) -> None:
        if not catalog.version(track.name):  # The file was replaced, so this work would be wasted.
            return
        for draft, verified in zip(batch, verify_all(batch, pool, woxi), strict=True):
            catalog.record_verification(draft, verified.example, verified.titles)
            on_progress()

    batches = batches_of(catalog.pending(track.name), alone=set(packs))
    try:
        if workers == 1:
            for batch in batches:
                verify_batch(batch)
        else:
            with ThreadPoolExecutor(workers) as threads:
                list(threads.map(verify_batch, batches))
    finally:
        woxi.close()
        # Once Mathics3 has given its opinions, few exercises need it, and it is the largest worker.
        if pool is not track.pool or (batches and track.name == WOXI.name):
            pool.close()
    _merge_small_categories(catalog, track)


def _merge_small_categories(catalog: Catalog, track: Track) -> None:
    counts = catalog.counts(track.name)
    counts.pop(BASICS, None)
    small = {name: count for name, count in counts.items() if count < SMALLEST_CATEGORY}
    is_enough = sum(small.values()) + counts.get(OTHERS, 0) >= SMALLEST_CATEGORY
    for category in small:
        plain = (name for name in counts if not name.startswith(NUMPY))
        into = OTHERS if is_enough else max(plain, key=counts.__getitem__, default=OTHERS)
        catalog.merge(track.name, category, NUMPY_OTHERS if category.startswith(NUMPY) else into)


def prepare(catalog: Catalog, track: Track, packs: Sequence[Draft]) -> None:
    """Stores a track's drafts as pending, collecting them afresh if its version has changed."""
    version = f"{track.version}, {_own_version()}"
    if catalog.version(track.name) != version:
        harvest = track.call(Harvest(), seconds=120)
        symbols = harvest.symbols
        own = [
            each
            for file in _FOLDER.glob("packs/*.txt")
            for each in read_pack(file.read_text("utf-8"))[0]
        ]
        drafts = [each for each in own if each.track == track.name]
        drafts += harvest.drafts
        catalog.begin(track.name, version, symbols, _in_order(drafts, symbols, track))
    catalog.set_packs(track.name, [draft for draft in packs if draft.track == track.name])


def batches_of(drafts: list[Draft], alone: set[Draft]) -> list[list[Draft]]:
    """Returns batches of drafts, with each one in `alone` in a batch of its own.

    A host's example might change what the others in its batch see, as `math.pi = 3` does.
    """
    shared = [draft for draft in drafts if draft not in alone]
    batches = [shared[start : start + _BATCH] for start in range(0, len(shared), _BATCH)]
    return batches + [[draft] for draft in drafts if draft in alone]


def _own_version() -> str:
    """Returns a hash of the game's own files that decide what is in the catalog."""
    files = sorted(file for pattern in _SOURCES for file in _FOLDER.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _in_order(drafts: list[Draft], symbols: list[Symbol], track: Track) -> list[Draft]:
    """Puts common symbols first, and lets categories take turns, so that all are playable early."""
    rarities: dict[str, Rarity] = {}
    for symbol in symbols:
        rarity = rarity_of(track.name, [symbol.title])
        rarities[symbol.name] = min(rarity, rarities.get(symbol.name, rarity))

    def rarest_in(draft: Draft) -> int:
        names = re.findall(track.name_pattern, draft.code)
        return max((rarities[name] for name in names if name in rarities), default=0)

    by_category = defaultdict(list)
    for draft in sorted(drafts, key=rarest_in):
        by_category[draft.category].append(draft)
    return [draft for draft in chain.from_iterable(zip_longest(*by_category.values())) if draft]
