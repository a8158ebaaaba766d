"""Files that are named on the command line."""

import sys
from pathlib import Path

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import LARGEST_FILE, read_text, text_of_file


def text_in(name: str | Path) -> str:
    """The text of a file, or of standard input for "-"."""
    if name != "-":
        return text_of_file(Path(name))
    try:
        return read_text(sys.stdin.buffer, LARGEST_FILE)
    except Refusal as refusal:
        message = _("Cannot read standard input: {cause}")
        raise Refusal(refusal.code, message.format(cause=refusal)) from None
