"""The Squigbificator's hooks into the hall. It is a room, but no game: it stores no plays."""

from collections.abc import Callable, Mapping

from puzzlehall import strings
from puzzlehall.hall.checks import expect
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy
from puzzlehall.web.rooms import Room


class SquigbyRoom(Room):
    name = "squigby"
    title = "Squigbificator"
    tagline = gettext_lazy(
        "One name, billions of spellings, and a playground for strings of your own."
    )
    accent = "rose"
    credits = gettext_lazy("The Squigbificator follows the one by Schuyler and Mike.")

    def self_checks(self) -> Mapping[str, Callable[[], str]]:
        return {_("strings"): _check_counting}


def _check_counting() -> str:
    expect(strings.from_regex("[ab]{3}").count() == 2**3)
    return _("it counts")


plugin = SquigbyRoom()
