"""Builds the catalog: collects examples once for each engine version, then verifies them."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, zip_longest
from pathlib import Path

from puzzlehall.blanks import tracks
from puzzlehall.blanks.catalog import BASICS, Catalog
from puzzlehall.blanks.examples import Draft, Symbol
from puzzlehall.blanks.jobs import Harvest, Verified, Verify
from puzzlehall.blanks.pack_files import read_pack
from puzzlehall.blanks.tracks import Track
from puzzlehall.workers import Pool, Stopped

SMALLEST_CATEGORY = 40
OTHERS = "Miscellany"

_FOLDER = Path(__file__).parent
_BATCH = 40
# An example is basic if it uses only the _COMMONEST symbols and has at most _SHORT characters.
_COMMONEST, _SHORT = 80, 60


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

    def verify_batch(batch: list[Draft]) -> None:
        if not catalog.version(track.name):  # The file was replaced, so this work would be wasted.
            return
        for draft, verified in zip(batch, verify_all(batch, pool), strict=True):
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
        if pool is not track.pool:
            pool.close()
    counts = catalog.counts(track.name)
    counts.pop(BASICS, None)
    small = {name: count for name, count in counts.items() if count < SMALLEST_CATEGORY}
    is_enough = sum(small.values()) + counts.get(OTHERS, 0) >= SMALLEST_CATEGORY
    for category in small:
        catalog.merge(
            track.name, category, OTHERS if is_enough else max(counts, key=counts.__getitem__)
        )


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


def verify(draft: Draft, pool: Pool) -> Verified:
    return next(verify_all([draft], pool))


def verify_all(drafts: list[Draft], pool: Pool) -> Iterator[Verified]:
    """Yields the outcome of each draft, in order. The drafts must all be of one track."""
    while drafts:
        try:
            answers = pool.call(
                Verify(drafts),
                seconds=2 * tracks.SECONDS,
                megabytes=tracks.TRACKS[drafts[0].track].megabytes,
                patience=600,
            )
        except Stopped as stopped:
            if len(drafts) > 1:  # Any of them may be the cause, so each is retried alone.
                yield from (verify(draft, pool) for draft in drafts)
                return
            answers = [Verified(fault=stopped.message)]
        yield from answers
        drafts = drafts[len(answers) :]


def batches_of(drafts: list[Draft], alone: set[Draft]) -> list[list[Draft]]:
    """Returns batches of drafts, with each one in `alone` in a batch of its own.

    A host's example might change what the others in its batch see, as `math.pi = 3` does.
    """
    shared = [draft for draft in drafts if draft not in alone]
    batches = [shared[start : start + _BATCH] for start in range(0, len(shared), _BATCH)]
    return batches + [[draft] for draft in drafts if draft in alone]


def _own_version() -> str:
    """Returns a hash of the engines' source files and of the packs that ship with the game."""
    files = sorted([*_FOLDER.glob("engines/*.py"), *_FOLDER.glob("packs/*.txt")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _in_order(drafts: list[Draft], symbols: list[Symbol], track: Track) -> list[tuple[Draft, bool]]:
    """Returns (draft, is basic) pairs. Categories take turns, so that all are playable early."""
    known = {symbol.name for symbol in symbols}
    names = {draft: known & set(re.findall(track.name_pattern, draft.code)) for draft in drafts}
    simple = [draft for draft in drafts if "numpy" not in draft.code]
    uses = Counter(name for draft in simple for name in sorted(names[draft]))
    commonest = {name for name, _count in uses.most_common(_COMMONEST)}
    basics = {each for each in simple if len(each.code) <= _SHORT and names[each] <= commonest}
    by_category = defaultdict(list)
    for draft in sorted(drafts, key=lambda draft: draft not in basics):
        by_category[draft.category].append(draft)
    turns = chain.from_iterable(zip_longest(*by_category.values()))
    return [(draft, draft in basics) for draft in turns if draft]
