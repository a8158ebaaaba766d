from puzzlehall.i18n import gettext as _
from puzzlehall.web.rooms import Room

ROOM = Room(
    name="squigby",
    title="Squigbificator",
    tagline=_("One name, billions of spellings, and a playground for strings of your own."),
    accent="rose",
)
