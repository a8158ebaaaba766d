"""Reads files that are named on the command line."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import read_file, read_text

T = TypeVar("T")


def read(name: str | Path, reader: Callable[[BinaryIO], T]) -> T:
    """Returns what `reader` reads from the named file, or from standard input if it is "-"."""
    if name != "-":
        return read_file(Path(name), reader)
    try:
        return reader(sys.stdin.buffer)
    except Refusal as refusal:
        message = _("Cannot read standard input: {cause}")
        raise Refusal(refusal.code, message.format(cause=refusal)) from None


def text_in(name: str | Path) -> str:
    return read(name, read_text)
