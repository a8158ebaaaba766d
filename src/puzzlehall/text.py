"""Reads users' text files in their various encodings, and makes their text safe to quote."""

import json
import re
import unicodedata
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO, TypeVar

from puzzlehall.i18n import gettext as _
from puzzlehall.refusals import Refusal

T = TypeVar("T")

LARGEST_FILE = 16_000_000
# These may part a line's cells. Tabs and semicolons come first, since a comma may be in a name.
SEPARATORS = "\t;,|"

# These encodings are detected, and each has a weight for chardet's confidence in it. chardet is
# made for prose, not names and sums: unweighted, it reads "Muñoz" as Central European ("Muńoz") and
# "Niccolò" as Cyrillic. So most encodings must beat Windows-1252 by a margin.
_ENCODINGS = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"), 1.0),
    **dict.fromkeys(("cp1252", "gb18030"), 1.0),
    "cp1250": 0.7,
    "cp932": 0.5,
    **dict.fromkeys(("cp1251", "cp1253", "cp1255", "cp1256"), 0.2),
}
_LEAST_SCORES = {"cp1252": 0.01}  # Windows-1252 wins when there are no words to judge by.
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENTS = (b"PK\x03\x04", OLD_OFFICE, b"%PDF-", b"{\\rtf")
_QUOTED = re.compile(r'"[^"]*"')
_LINE_END = re.compile(r"\r*\n|\r")


def read_text(file: BinaryIO, limit: int = LARGEST_FILE, encoding: str | None = None) -> str:
    """Returns the text of a file, detecting its encoding unless one is given.

    Raises Refusal if the file is over `limit` bytes, or is not text.
    """
    data = file.read(limit + 1)
    if len(data) > limit:
        raise Refusal("too-large", _("It is over the limit of {size}.").format(size=size(limit)))
    if data.startswith(_DOCUMENTS):
        raise Refusal(
            "not-text", _("It is a workbook or a document. Save it as CSV or as plain text.")
        )
    # The strings library can be installed without chardet.
    if not encoding and not find_spec("chardet"):
        encoding = json.detect_encoding(data)  # It tells UTF-8 from UTF-16 and UTF-32.
    text = _decoded(data, encoding) if encoding else data.decode(encoding_of(data), "replace")
    if "\0" in text:
        raise Refusal(
            "not-text", _("It is not a text file. If it is meant to be, save it as UTF-8.")
        )
    return text.removesuffix("\x1a")  # DOS tools append this end-of-file mark.


def text_of_file(path: Path) -> str:
    return read_file(path, read_text)


def read_file(path: Path, reader: Callable[[BinaryIO], T]) -> T:
    """Opens the file and returns `reader(file)`. A failure is a Refusal that names the file."""
    try:
        with path.expanduser().open("rb") as file:
            return reader(file)
    except OSError as error:
        cause = f"{error.strerror}."
    except (ValueError, RuntimeError) as error:  # This is a Refusal, or an impossible file name.
        cause = str(error)
    message = _("Cannot read {name}: {cause}")
    raise Refusal("file", message.format(name=excerpt(str(path), 200), cause=cause))


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = len(lines_of(data[: error.start].decode("latin-1")))
        message = _("Line {line} is not in the encoding “{name}”.")
        raise Refusal("encoding", message.format(line=line, name=excerpt(encoding))) from None
    except (LookupError, ValueError):
        message = _("“{name}” is not an encoding. Some are utf-8, cp1250, gbk and shift_jis.")
        raise Refusal("encoding", message.format(name=excerpt(encoding))) from None


def encoding_of(data: bytes) -> str:
    """Returns the name of the encoding in which `read_text` reads the data unless it is told."""
    import chardet  # It is imported late, because it is slow to load.

    # chardet would take a text for a binary file if it began "OTTO" or "BM", or had DOS's end mark.
    sample = data[:2].title() + data[2:].removesuffix(b"\x1a")
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) + 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    scores = {
        name: max(each["confidence"] * _ENCODINGS[name], _LEAST_SCORES.get(name, 0))
        for each in guesses
        if (name := each["encoding"])
    }
    return max(scores, key=scores.__getitem__, default="utf-8")


def lines_of(text: str) -> list[str]:
    """Splits text into lines as an editor does. `str.splitlines` splits at other characters too."""
    return _LINE_END.split(text)


def separators_in(line: str) -> list[str]:
    """Returns those of SEPARATORS that a line has outside quotation marks, in that order."""
    unquoted = _QUOTED.sub("", line)
    return [each for each in SEPARATORS if each in unquoted]


def size(count: int) -> str:
    """Formats a number of bytes as KB or MB, for a message."""
    if count >= 1_000_000:
        return _("{size:,} MB").format(size=count // 1_000_000)
    return _("{size} KB").format(size=count // 1000)


def without_invisibles(text: str) -> str:
    """Removes the zero-width characters and direction marks that copied text often contains."""
    if text.isascii():
        return text
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def without_controls(text: str) -> str:
    """Removes what a database may refuse: lone surrogates, and control characters but newlines."""
    return "".join(c for c in text if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs"))


def excerpt(text: str, limit: int = 60) -> str:
    """Returns the text cut short and with control characters escaped, to quote on one line."""
    shown = "".join(
        char if char.isprintable() else char.encode("unicode_escape").decode()
        for char in text[:limit]
    )
    return shown + "…" if len(text) > limit else shown
