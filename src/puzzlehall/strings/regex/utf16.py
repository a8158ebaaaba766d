"""Without the u flag, ECMAScript sees a character beyond U+FFFF as two surrogates."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars
from puzzlehall.strings.graph import END, Arc, State, depth_first
from puzzlehall.strings.limits import Meter

PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")

_ASTRAL = Chars([(0x10000, 0x110000)])
_HIGH, _LOW = Chars([(0xD800, 0xDC00)]), Chars([(0xDC00, 0xE000)])


def split(text: str) -> str:
    """Returns the text with one character for each of its UTF-16 code units."""
    return "".join(map(_units, text))


def joined(units: str) -> str:
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def units_of(alphabet: Chars) -> Chars:
    """Returns code units that are enough to write each character of the alphabet."""
    spans = list((alphabet - _ASTRAL).spans)
    for start, stop in (alphabet & _ASTRAL).spans:
        (high, low), (last_high, last_low) = (map(ord, _units(chr(n))) for n in (start, stop - 1))
        spans.append((high, last_high + 1))
        spans += [(low, last_low + 1)] if high == last_high else _LOW.spans
    return Chars(spans)


def in_characters(start: State, alphabet: Chars) -> State:
    """Turns a graph of code units into one of the alphabet's characters."""

    @cache
    def copy(state: State) -> State:
        return END if state is END else State(partial(arcs, state))

    def arcs(state: State) -> Iterator[Arc]:
        for arc in state.arcs:
            if isinstance(arc.output, str):
                yield arc._replace(target=copy(arc.target))
                continue
            if chars := arc.output & alphabet:
                yield Arc(chars.size, chars, copy(arc.target))
            for seconds, target in _next_units(arc.target) if arc.output & _HIGH else ():
                if chars := _pairs(arc.output, seconds, alphabet):
                    yield Arc(chars.size, chars, copy(target))

    return copy(start)


def _units(char: str) -> str:
    high, low = divmod(ord(char) - 0x10000, 0x400)
    return char if high < 0 else chr(0xD800 + high) + chr(0xDC00 + low)


def _next_units(start: State) -> Iterator[tuple[Chars, State]]:
    """Yields the output and target of each arc that can be the next to write something."""
    meter = Meter(_("Following empty arcs"))

    def onward(state: State) -> list[State]:
        meter.spend()
        return [arc.target for arc in state.arcs if not arc.output]

    for state, cycle in depth_first(start, onward):
        for arc in () if cycle else state.arcs:
            if isinstance(arc.output, Chars):
                yield arc.output, arc.target


@lru_cache(1024)
def _pairs(firsts: Chars, seconds: Chars, alphabet: Chars) -> Chars:
    offsets = [0x10000 + (ord(high) - 0xD800) * 0x400 - 0xDC00 for high in firsts & _HIGH]
    lows = (seconds & _LOW).spans
    return alphabet & Chars((at + start, at + stop) for at in offsets for start, stop in lows)
