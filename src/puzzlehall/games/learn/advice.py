"""Says in a beginner's words what one of Python's errors means."""

import re

from puzzlehall.blanks.examples import Result
from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext_lazy as _

_MEANINGS = {
    "SyntaxError": _(
        "Python could not read that line. Look for a missing bracket, quote or colon, and at how "
        "far it is indented."
    ),
    "NameError": _(
        "Python does not know that name. Check its spelling, and that it gets a value on an "
        "earlier line. Text needs quotes."
    ),
    "TypeError": _("Something got the wrong kind of value, or the wrong number of values."),
    "ValueError": _("The value is of the right kind, but it cannot be used there."),
    "AttributeError": _("That kind of value has no method of that name."),
    "IndexError": _("That position is past the end. The first position is 0."),
    "KeyError": _("The dictionary does not have that key."),
    "ZeroDivisionError": _("Nothing can be divided by zero."),
    "RecursionError": _("A function keeps calling itself. It needs a case in which it stops."),
}


def advice_for(result: Result | None) -> Text:
    if not result or result.digest:
        return ""
    name = re.search(r"\w+Error", result.text.rpartition("\n")[2])
    return _MEANINGS.get(name[0], "") if name else ""
