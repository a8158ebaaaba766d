"""Samples many blocks at once with NumPy.

Each block has a lane, which is one position in the arrays. All lanes read a byte together.
"""

from collections.abc import Iterator
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from puzzlehall.chance import words_at
from puzzlehall.strings.sampling.steps import BLOCK, BLOCK_WORDS, Place, Row, Steps

LANES = 2048

_MOST_STEPS, _WIDEST_TEXT, _LONGEST_TAIL = 8192, 64, 2048  # These limits bound the memory used.
_STEPS_A_LANE = 16  # With more, filling the table takes longer than walking without it.
_SLICE = 64  # Text is joined for this many lanes at a time, so that it fits the processor's cache.
_FILLER, _SEPARATOR = b"\xff", b"\xfe"  # Neither byte can occur in UTF-8.
_AS_NEWLINE = bytes.maketrans(_SEPARATOR, b"\n")
_UNKNOWN = -1
# An entry is a step's number times 256, plus a byte. A walk that has just ended is at _AGAIN,
# which does what the first step does, and a lane that has finished its block is at _RESTING.
_RESTING, _AGAIN = 0, 256


class Unsuitable(Exception):
    """Raised when a machine has too many steps, or too long a string, to be sampled in bulk."""


class Table:
    """Arrays of the text and the next step for each step and byte, filled in as they are needed."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._places = [steps.first.place] * 2
        self._entries: dict[Place | None, int] = {None: _AGAIN}  # These are steps' first entries.
        self._following = np.full(1024, _UNKNOWN, dtype=np.intp)
        self._following[:_AGAIN] = _RESTING
        self._texts = np.full((1024, 4), _FILLER[0], dtype=np.uint8)
        self._has_newline = False

    def run(self, key: int, blocks: range) -> Iterator[list[str]]:
        """Returns the strings of these blocks, a list at a time.

        If Unsuitable is raised, it is raised by this call and never during iteration.
        """
        counts = np.arange(blocks.start, blocks.stop, dtype=np.uint64) * np.uint64(BLOCK_WORDS)
        at = np.full(len(blocks), _AGAIN, dtype=np.intp)
        rows = np.empty((BLOCK + _LONGEST_TAIL, len(blocks)), dtype=np.int32)
        entries = np.empty_like(at)
        known: dict[object, Row] = {}
        for used, row in enumerate(rows):
            if used % 8 == 0:
                counts += np.uint64(1)
                lots = words_at(key, counts).astype("<u8", copy=False).view(np.uint8).reshape(-1, 8)
            if used >= BLOCK:
                at[at == _AGAIN] = _RESTING
                if not at.any():
                    return self._strings_of(rows[:used])
            np.add(at, lots[:, used % 8], out=entries)
            row[:] = entries
            self._following.take(entries, out=at, mode="wrap")
            if at[at.argmin()] == _UNKNOWN:  # This is quicker than `at.min()`.
                if len(self._places) > _STEPS_A_LANE * len(blocks) + 256:
                    raise Unsuitable
                self._learn(entries[at == _UNKNOWN], known)
                self._following.take(entries, out=at, mode="wrap")
        raise Unsuitable

    def _strings_of(self, rows: NDArray[np.int32]) -> Iterator[list[str]]:
        texts = self._texts.view(f"V{self._texts.shape[1]}").ravel()
        for start in range(0, rows.shape[1], _SLICE):
            padded = texts.take(rows[:, start : start + _SLICE].T, mode="wrap").tobytes()
            if self._has_newline:
                pieces = padded.translate(None, _FILLER).split(_SEPARATOR)
                strings = [piece.decode(errors="surrogatepass") for piece in pieces]
            else:
                joined = padded.translate(_AS_NEWLINE, _FILLER)
                strings = joined.decode(errors="surrogatepass").split("\n")
            strings.pop()
            yield strings

    def _learn(self, entries: NDArray[np.intp], known: dict[object, Row]) -> None:
        """Fills in all the entries of the steps that these entries belong to."""
        for number in set((entries >> 8).tolist()):
            try:
                texts, places = self._steps.row(self._places[number], known)
            except RecursionError:
                raise Unsuitable from None
            for place in set(places) - self._entries.keys():
                assert place
                self._entries[place] = len(self._places) * 256
                self._places.append(place)
            encoded = list(map(str.encode, texts, repeat("utf-8"), repeat("surrogatepass")))
            if None in places:
                pairs = zip(encoded, places, strict=True)
                encoded = [text if place else text + _SEPARATOR for text, place in pairs]
            self._make_room(max(map(len, encoded)))
            width = self._texts.shape[1]
            padded = b"".join(map(bytes.ljust, encoded, repeat(width), repeat(_FILLER)))
            self._has_newline |= b"\n" in padded
            row = slice(number * 256, (number + 1) * 256)
            self._following[row] = [self._entries[place] for place in places]
            self._texts[row] = np.frombuffer(padded, dtype=np.uint8).reshape(-1, width)

    def _make_room(self, text_size: int) -> None:
        if len(self._places) > _MOST_STEPS or text_size > _WIDEST_TEXT:
            raise Unsuitable
        entries, width = self._texts.shape
        more = max(0, (256 << (len(self._places) - 1).bit_length()) - entries)
        wider = max(0, (1 << (text_size - 1).bit_length()) - width)
        if more or wider:
            self._following = np.pad(self._following, (0, more), constant_values=_UNKNOWN)
            self._texts = np.pad(self._texts, ((0, more), (0, wider)), constant_values=_FILLER[0])
