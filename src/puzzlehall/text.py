"""Users' text: files as people really save them, and anything of theirs that is quoted back."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

T = TypeVar("T")

LARGEST_FILE = 16_000_000

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKED = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENTS = (b"PK\x03\x04", OLD_OFFICE, b"%PDF-", b"{\\rtf")
_LINE_END = re.compile(r"\r*\n|\r")


def read_text(file: BinaryIO, limit: int = LARGEST_FILE) -> str:
    """The text of a file of at most `limit` bytes, whichever way it was saved."""
    data = file.read(limit + 1)
    if len(data) > limit:
        raise Refusal("too-large", _("It is over the limit of {size}.").format(size=size(limit)))
    if data.startswith(_DOCUMENTS):
        raise Refusal(
            "not-text", _("It is a workbook or a document. Save it as CSV or as plain text.")
        )
    text = data.decode(_encoding_of(data), errors="replace")
    if "\0" in text:
        raise Refusal("not-text", _("It is not a text file."))
    return text.removesuffix("\x1a")  # the end-of-file mark that DOS tools append


def text_of_file(path: Path) -> str:
    return read_file(path, read_text)


def read_file(path: Path, reader: Callable[[BinaryIO], T]) -> T:
    """What a reader makes of a file, with the file's name in any Refusal."""
    try:
        with path.expanduser().open("rb") as file:
            return reader(file)
    except OSError as error:
        cause = f"{error.strerror}."
    except (ValueError, RuntimeError) as error:  # a Refusal, or a name that no file can have
        cause = str(error)
    message = _("Cannot read {name}: {cause}")
    raise Refusal("file", message.format(name=excerpt(str(path), 200), cause=cause))


def _encoding_of(data: bytes) -> str:
    for marks, encoding in _MARKED:
        if data.startswith(marks):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def lines_of(text: str) -> list[str]:
    """The lines as an editor numbers them, which `str.splitlines` does not."""
    return _LINE_END.split(text)


def size(count: int) -> str:
    """A number of bytes, for a message."""
    return f"{count // 1_000_000:,} MB" if count >= 1_000_000 else f"{count // 1000} KB"


def without_invisibles(text: str) -> str:
    """The text without the zero-width and direction marks that copying brings along."""
    if text.isascii():
        return text
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def excerpt(text: str, limit: int = 60) -> str:
    """The text made safe to quote on one line: short, with control characters spelt out."""
    shown = "".join(
        char if char.isprintable() else char.encode("unicode_escape").decode()
        for char in text[:limit]
    )
    return shown + "…" if len(text) > limit else shown
