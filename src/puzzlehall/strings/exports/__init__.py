"""Writes a machine in other programs' formats."""

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.exports import formats, picture
from puzzlehall.strings.graph import State
from puzzlehall.strings.limits import StringsError

WRITERS = {
    "js": formats.javascript,
    "tsv": formats.table,
    "dot": formats.dot,
    "svg": picture.svg,
    "openfst": formats.openfst,
}


def written(start: State, to: str) -> str:
    if to not in WRITERS:
        message = _("The formats are {names}.")
        raise StringsError("argument", message.format(names=", ".join(WRITERS)))
    return WRITERS[to](start)
