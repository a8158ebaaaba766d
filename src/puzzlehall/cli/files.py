"""Files that are named on the command line."""

import sys
from pathlib import Path

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import excerpt, read_text

LARGEST = 16_000_000


def text_in(name: str | Path) -> str:
    """The text of a file, or of standard input for "-"."""
    try:
        if name == "-":
            return read_text(sys.stdin.buffer, LARGEST)
        with Path(name).expanduser().open("rb") as file:
            return read_text(file, LARGEST)
    except OSError as error:
        cause = f"{error.strerror}."
    except (ValueError, RuntimeError) as error:  # a Refusal, or a name that no file can have
        cause = str(error)
    message = _("Cannot read {name}: {cause}")
    raise Refusal("file", message.format(name=excerpt(str(name), 200), cause=cause))
