"""The terminal's language. What programs read is always in English."""

import os
import re
import sys

from puzzlehall import i18n

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # This is gettext's own order.


def follow_environment() -> None:
    """Follows LANG and the like, if the output goes to a terminal and is not JSON."""
    if not sys.stdout.isatty() or "--json" in sys.argv:
        return
    offered = {"en": None} | {_language_of(each): each for each in i18n.locales()}
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    wanted = map(_language_of, setting.split(":"))
    locale = next((offered[each] for each in wanted if each in offered), None)
    i18n.follow(lambda: locale)


def _language_of(locale: str) -> str:
    return re.split("[_.@]", locale)[0]
