"""Users' text: files as people really save them, and anything of theirs that is quoted back."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

T = TypeVar("T")

LARGEST_FILE = 16_000_000

# The encodings that are detected, each with a weight for chardet's confidence in it. Names and sums
# are not the prose that chardet knows: unweighted, it reads "Muñoz" as Hungarian ("Muńoz"), and
# "Niccolò" as Bulgarian. So most others must beat Windows-1252 by a margin.
_ENCODINGS = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"), 1.0),
    **dict.fromkeys(("cp1252", "gb18030"), 1.0),
    "cp1250": 0.7,
    "cp932": 0.5,
    **dict.fromkeys(("cp1251", "cp1253", "cp1255", "cp1256"), 0.2),
}
_LEAST_SCORES = {"cp1252": 0.01}  # so that it wins where there are no words to go by
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENTS = (b"PK\x03\x04", OLD_OFFICE, b"%PDF-", b"{\\rtf")
_LINE_END = re.compile(r"\r*\n|\r")


def read_text(file: BinaryIO, limit: int = LARGEST_FILE, encoding: str | None = None) -> str:
    """The text of a file of at most `limit` bytes. Its encoding is detected, unless it is given."""
    data = file.read(limit + 1)
    if len(data) > limit:
        raise Refusal("too-large", _("It is over the limit of {size}.").format(size=size(limit)))
    if data.startswith(_DOCUMENTS):
        raise Refusal(
            "not-text", _("It is a workbook or a document. Save it as CSV or as plain text.")
        )
    text = _decoded(data, encoding) if encoding else data.decode(_encoding_of(data), "replace")
    if "\0" in text:
        raise Refusal(
            "not-text", _("It is not a text file. If it is meant to be, save it as UTF-8.")
        )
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


def _encoding_of(data: bytes) -> str:
    import chardet  # only now, since it takes longer to load than most commands take to run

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
