"""What the sandbox says of code that fails. It is stored in English, and translated when shown."""

import re

from puzzlehall.i18n import gettext, gettext_noop

STOPPED = gettext_noop("The sandbox had to stop that code.")
TOO_SLOW = gettext_noop("It was stopped after a second. Does a loop never end?")
TOO_LARGE = gettext_noop("It was stopped for printing or storing too much. Does a loop never end?")
LACKING = gettext_noop(
    "That may be good Python, but this sandbox cannot run it. It has no input(), del, "
    "yield, super(), files or NumPy, and a class cannot extend a built-in one."
)
NOT_A_VALUE = gettext_noop(
    "This sandbox can call {name}, but cannot pass it on as a value. Use a lambda."
)
AT_A_LINE = gettext_noop("Line {line}: {cause}")

_PATTERNS = {
    message: re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(message)))
    for message in (STOPPED, TOO_SLOW, TOO_LARGE, LACKING, NOT_A_VALUE, AT_A_LINE)
}


def translated(output: str) -> str:
    """Returns the output of a run that failed, with its last line in the current language."""
    printed, newline, error = output.rpartition("\n")
    for message, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(error):
            return printed + newline + gettext(message).format(**found.groupdict())
    return output
