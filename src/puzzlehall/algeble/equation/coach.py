"""The coach's hints and review for Equation. A worker does the sums."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzlehall.algeble import coach
from puzzlehall.algeble.clues import UNKNOWN, Try
from puzzlehall.algeble.equation.game import EquationView
from puzzlehall.algeble.equation.settings import EquationSettings
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy, ngettext
from puzzlehall.protocol import Refusal
from puzzlehall.workers import Job

HINTS = {
    "results": gettext_lazy("How many answers are left?"),
    "place": gettext_lazy("Tell me a place that I could work out"),
    "entry": gettext_lazy("Suggest a try"),
}


@dataclass(frozen=True)
class Advice:
    answers: int
    certain: list[tuple[int, str]]  # These are the places on which all the fitting secrets agree.
    entry: str


class AdviseEquation(Job[Advice]):
    settings: EquationSettings
    clues: Sequence[Try]
    tries_left: int


class ReviewEquation(Job[coach.Review]):
    settings: EquationSettings
    clues: Sequence[Try]
    secret: str


def hints_for(view: EquationView) -> dict[str, str]:
    kinds = ("place", "entry") if view.settings.mode == "one-try" else HINTS
    return {kind: str(HINTS[kind]) for kind in kinds}


def hint(kind: str, view: EquationView) -> tuple[str, str]:
    """Returns a hint's sentence, and the entry that it names or else "". Raises a Refusal."""
    if kind not in hints_for(view):
        raise Refusal("hint", _("There is no such hint now."))
    advice = coach.call(AdviseEquation(view.settings, view.clues, view.tries_left))
    if kind == "entry":
        return coach.suggesting(advice.entry)
    if kind == "results":
        sentence = ngettext(
            "Only one answer still fits: you can work it out.",
            "{count:,} answers still fit.",
            advice.answers,
        )
        return sentence.format(count=advice.answers), ""
    for place, char in advice.certain:
        if view.analysis.known[place] == UNKNOWN:
            return _("Place {place} must be {char}.").format(place=place + 1, char=char), ""
    return _("No other place is certain yet. Try some new characters."), ""


def review(view: EquationView) -> coach.Review:
    assert view.secret
    return coach.call(ReviewEquation(view.settings, view.clues, view.secret))


def verdict_on(review: coach.Review, view: EquationView) -> str:
    if view.settings.mode == "one-try":
        return _("The clue left just one of the {count:,} secrets.").format(count=review.secrets)
    if not review.certain_at:
        left = review.rounds[-1].results if review.rounds else review.results
        return ngettext(
            "Your tries left {count:,} answer.", "Your tries left {count:,} answers.", left
        ).format(count=left)
    if view.phase == "won" and review.certain_at == view.tries:
        return _("You found the answer before it was certain.")
    return _("Only one answer was left after try {number}.").format(number=review.certain_at)
