from puzzlehall.blanks.game import LEVELS, View
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.i18n import gettext as _
from puzzlehall.web.blanks.assigning import BlanksAssigning
from puzzlehall.web.blanks.profile import part_of_profile
from puzzlehall.web.rooms import Room, Summary


def _summary_of(view: View) -> Summary:
    endings = {"open": _("open"), "won": _("solved"), "revealed": _("answer seen")}
    progress = f"{view.category} · {LEVELS[view.level].title} · {endings[view.phase]}"
    return Summary(TRACKS[view.track].title, progress)


def _squares_of(view: View) -> list[str]:
    tries = "".join(
        "🟩" if view.phase == "won" and each is view.tries[-1] else "⬛" for each in view.tries[-8:]
    )
    return ["💡" * view.hints + tries + "❌" * (view.phase == "revealed")]


ROOM = Room(
    name="blanks",
    title=_("Complete the Expression"),
    tagline=_("Learn Wolfram Language and Python by filling the blanks in real code."),
    accent="teal",
    ranking=_("Points come once for each example and level."),
    profile=part_of_profile,
    assigning=BlanksAssigning(),
    summarise=_summary_of,
    squares=_squares_of,
)
