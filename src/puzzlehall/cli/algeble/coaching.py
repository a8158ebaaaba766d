"""The coach, in the terminal."""

from contextlib import suppress
from itertools import zip_longest

from rich.cells import cell_len

from puzzlehall import i18n
from puzzlehall.algeble import coach
from puzzlehall.algeble.wording import AnyView
from puzzlehall.cli.terminal import Back, Terminal
from puzzlehall.games.algeble import coaching
from puzzlehall.hall.models import Play
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import pgettext
from puzzlehall.protocol import Refusal

_ALIGNMENTS = "><>><>>"


def give_hint(terminal: Terminal, play: Play, view: AnyView) -> None:
    if play.ranked and not terminal.confirm(_("A hint makes this game unranked. Go on?")):
        return
    hints = coaching.hints_for(view)
    kind = list(hints)[terminal.choose(_("Hints"), [(label, "") for label in hints.values()])]
    terminal.say(coaching.hint(play, kind, agreed=True)[0], "bold")


def offer_review(terminal: Terminal, play: Play, view: AnyView) -> None:
    with suppress(Back):
        if view.clues and terminal.confirm(_("See the coach's review?"), default=True):
            try:
                _show(terminal, coaching.review(play), view)
            except Refusal as refusal:
                terminal.warn(refusal.message)


def _show(terminal: Terminal, review: coach.Review, view: AnyView) -> None:
    terminal.heading(_("The coach's review"))
    headings = (
        _("Entry"),
        _("Secrets left"),
        pgettext("possible values of the secret", "Results"),
        _("Solver's"),
        _("Skill"),
        _("Luck"),
    )
    rows = [["", *headings], ["", "", i18n.number(review.secrets), i18n.number(review.results)]]
    entries = [clue.entry for clue in view.clues]
    for number, (entry, each) in enumerate(zip(entries, review.rounds, strict=True), start=1):
        rating = (each.suggestion, each.skill, each.luck) if each.suggestion else ()
        counts = i18n.number(each.secrets), i18n.number(each.results)
        rows.append(list(map(str, (number, entry, *counts, *rating))))
    header, *lines = _in_columns(rows)
    terminal.say(header, "bold")
    for number, line in enumerate(lines):
        terminal.say(line, "green" if 0 < number == review.certain_at else "")
    terminal.say()
    terminal.say(coaching.verdict_on(review, view), "bold")
    if review.skill is not None:
        terminal.say(_("Skill {skill}, luck {luck}.").format(skill=review.skill, luck=review.luck))
        terminal.explain(coach.SCORES_EXPLAINED)


def _in_columns(rows: list[list[str]]) -> list[str]:
    """Pads each column to its widest cell, as a terminal shows it."""
    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    return [
        "  ".join(
            f"{cell:{alignment}{width - cell_len(cell) + len(cell)}}"
            for cell, alignment, width in zip(row, _ALIGNMENTS, widths, strict=False)
        ).rstrip()
        for row in rows
    ]
