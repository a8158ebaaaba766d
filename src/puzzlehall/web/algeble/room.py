from puzzlehall.algeble import wording
from puzzlehall.i18n import gettext as _
from puzzlehall.web.algeble.assigning import AlgebleAssigning
from puzzlehall.web.algeble.tiles import squares_of
from puzzlehall.web.rooms import Room, Summary

ROOM = Room(
    name="algeble",
    title="Algeble",
    tagline=_("Deduce the result of a hidden expression, one clue at a time."),
    accent="violet",
    ranking=_("Fewest guesses lead, then fewest rounds, then least time."),
    squares=squares_of,
    assigning=AlgebleAssigning(),
    summarise=lambda view: Summary(wording.title_of(view.settings), wording.progress_of(view)),
)
