"""Examples, the symbols in them, and what blanking does to their text."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_noop
from puzzlehall.protocol import Refusal
from puzzlehall.text import excerpt

Places = Mapping[str, Sequence[int]]  # This maps each symbol to its offsets in the code.

_IN_A_WORD = "[A-Za-z0-9À-ÖØ-öø-ɏ]"  # Chinese is left out, as it may touch a name with no space.
MASK = "▢"
NUMPY = "NumPy"  # The names of NumPy's categories start with this. Alone, it stands for them all.

# A result's text may begin with one of these. It is stored, and so is translated when shown.
NOTICES = {
    "time": gettext_noop("That took too long."),
    "memory": gettext_noop("That took too much memory."),
    "picture": gettext_noop("A picture too large to show."),
    "long": gettext_noop("A very long result."),
    "engine": gettext_noop("Mathics3 cannot evaluate that."),
    "woxi": gettext_noop("Woxi cannot evaluate that."),
}


class BlanksError(Refusal):
    """An answer, move, pack or choice of exercise that is refused."""


def impure(name: str) -> BlanksError:
    message = _("{name} is not among the pure symbols that this game runs.")
    return BlanksError("impure", message.format(name=excerpt(name)))


@dataclass(frozen=True)
class Symbol:
    name: str  # This is what a player types.
    title: str  # This includes its owner, as in str.upper.
    category: str  # Without one, it has a page in the reference, but is not listed there.
    summary: str
    usage: str


@dataclass(frozen=True)
class Draft:
    """An example that has not been verified."""

    track: str
    category: str
    caption: str
    code: str
    subject: str = ""  # The draft comes from this symbol's documentation.
    line: int = 0  # This is its line number in its pack.

    @property
    def id(self) -> str:
        return hashlib.sha256(f"{self.track}\n{self.code}".encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Result:
    text: str = ""
    picture: str = ""  # This SVG is not escaped, so it must be shown only as an image.
    digest: str = ""  # Equivalent results have equal digests. It is empty after an error.

    @property
    def shown_text(self) -> str:
        """The text, with any notice at its start in the current language."""
        notice = next(filter(self.text.startswith, NOTICES.values()), None)
        return _(notice) + self.text.removeprefix(notice) if notice else self.text


@dataclass(frozen=True)
class Blank:
    """A symbol that may be hidden."""

    title: str
    places: Sequence[int]
    sharp: bool  # Few other symbols would pass, so a test may use it.


@dataclass(frozen=True)
class Example:
    id: str
    track: str
    category: str
    caption: str
    code: str
    subject: str
    result: Result
    blanks: Mapping[str, Blank] = field(default_factory=dict)
    engine: str = ""  # This names the engine that gave the result, unless it is the track's own.

    @property
    def sharp_names(self) -> list[str]:
        return [name for name, blank in self.blanks.items() if blank.sharp]


def uses_numpy(track: str, code: str) -> bool:
    return track == "python" and re.search(r"\b(numpy\b|np\.)", code) is not None


def pieces_of(code: str, places: Places) -> list[tuple[str, str | None]]:
    """Splits the code at these symbols, into pairs of text and the symbol (or None) after it."""
    pieces: list[tuple[str, str | None]] = []
    done = 0
    for start, name in sorted((at, each) for each in places for at in places[each]):
        pieces.append((code[done:start], name))
        done = start + len(name)
    return [*pieces, (code[done:], None)]


def filled(code: str, places: Places, answers: Mapping[str, str]) -> str:
    pieces = pieces_of(code, {name: places[name] for name in answers})
    return "".join(text + (answers[name] if name else "") for text, name in pieces)


def mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<!{_IN_A_WORD}){re.escape(name)}(?!{_IN_A_WORD})", text) is not None


def masked(prose: str, names: Iterable[str]) -> str:
    """Returns the prose with these names masked, in any case, split into words or inflected."""
    for name in names:
        words = r"[\s_-]*".join(map(re.escape, re.split(r"_|(?<=[a-z0-9])(?=[A-Z])", name)))
        word = rf"(?<!{_IN_A_WORD}){words}(?:s|es|e?d|ing)?(?!{_IN_A_WORD})"
        prose = re.sub(word, MASK, prose, flags=re.IGNORECASE)
    return prose
