"""Words that free play and the courses share."""

from collections.abc import Mapping

from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import ngettext, pgettext


def tries_in_words(figures: Mapping[str, int], move_count: int) -> str:
    """Says how an exercise went, as in "2 tries, hint". An open one has no figures yet."""
    tries = figures.get("tries", move_count)
    if not tries and figures:
        return _("gave up")
    words = ngettext("{count} try", "{count} tries", tries).format(count=tries)
    return f"{words}, {_('hint')}" if figures.get("hints") else words


def topic_title(name: str) -> str:
    """Translates a category, a unit or a lesson's title. One that a user named stays as it is."""
    return name and pgettext("topic", name)
