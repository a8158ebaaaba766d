"""Examples, the symbols in them, and what blanking does to their text."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_noop
from puzzlehall.protocol import Refusal
from puzzlehall.text import excerpt

Places = Mapping[str, Sequence[int]]  # where in the code each symbol starts

MASK = "▢"

# A result's text may begin with one of these. It is stored, and so is translated when shown.
NOTICES = {
    "time": gettext_noop("That took too long."),
    "memory": gettext_noop("That took too much memory."),
    "picture": gettext_noop("A picture too large to show."),
    "long": gettext_noop("A very long result."),
    "engine": gettext_noop("Mathics3 cannot evaluate that."),
}


class BlanksError(Refusal):
    """An answer, move, pack or choice of exercise that is refused."""


def impure(name: str) -> BlanksError:
    message = _("{name} is not among the pure symbols that this game runs.")
    return BlanksError("impure", message.format(name=excerpt(name)))


@dataclass(frozen=True)
class Symbol:
    name: str  # as a player types it
    title: str  # with its owner, such as str.upper
    category: str
    summary: str
    usage: str


@dataclass(frozen=True)
class Draft:
    """An example that has not been verified."""

    track: str
    category: str
    caption: str
    code: str
    subject: str = ""  # the symbol whose documentation it comes from
    line: int = 0  # in its pack

    @property
    def id(self) -> str:
        return hashlib.sha256(f"{self.track}\n{self.code}".encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Result:
    text: str = ""
    picture: str = ""  # SVG, to be shown only as an image: its text is not escaped
    digest: str = ""  # equal for results that count as the same; empty after an error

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
    sharp: bool  # few other symbols would do, so a test may use it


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


def pieces_of(code: str, places: Places) -> list[tuple[str, str | None]]:
    """The code cut at these symbols: each stretch of text, and the symbol that follows it."""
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
    return re.search(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", text) is not None


def masked(prose: str, names: Iterable[str]) -> str:
    """The prose without these names: in any letter case, as separate words, or as a plural."""
    for name in names:
        words = r"[\s_-]*".join(map(re.escape, re.split(r"_|(?<=[a-z0-9])(?=[A-Z])", name)))
        word = rf"(?<![A-Za-z0-9]){words}(?:s|es|e?d|ing)?(?![A-Za-z0-9])"
        prose = re.sub(word, MASK, prose, flags=re.IGNORECASE)
    return prose
