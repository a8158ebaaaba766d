"""The coach's help with a stored play of Algeble, Junior or Equation."""

from dataclasses import asdict
from datetime import timedelta

from django.utils import timezone
from msgspec import convert

from puzzlehall.algeble import coach
from puzzlehall.algeble.equation import coach as equation_coach
from puzzlehall.algeble.equation.game import EquationView
from puzzlehall.algeble.wording import AnyView
from puzzlehall.hall import plays
from puzzlehall.hall.models import Play, Review
from puzzlehall.hall.school.deadlines import is_past
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.workers import Busy

_ABANDONED_AFTER = timedelta(seconds=2 * coach.SECONDS)


def hints_for(view: AnyView) -> dict[str, str]:
    if isinstance(view, EquationView):
        return equation_coach.hints_for(view)
    return coach.hints_for(view)


def verdict_on(found: coach.Review, view: AnyView) -> str:
    if isinstance(view, EquationView):
        return equation_coach.verdict_on(found, view)
    return found.verdict


def hint(play: Play, kind: str, *, agreed: bool) -> tuple[str, str]:
    """Returns the coach's words, and an entry if it suggests one.

    A hint makes the play unranked, so the player of a ranked one must have agreed to that.
    """
    current: plays.PlayView[AnyView] = plays.resume(play)
    if current.outcome or not current.policy.hints or is_past(current.policy.deadline):
        raise Refusal("hint", _("There are no hints here."))
    if current.ranked and not agreed:
        raise Refusal("ranked", _("A hint would make this game unranked."))
    if isinstance(view := current.view, EquationView):
        given = equation_coach.hint(kind, view)
    else:
        given = coach.hint(kind, view)
    plays.record_hint(play)  # This comes last, since a busy coach gives no hint.
    return given


def review(play: Play) -> coach.Review:
    """Returns a finished play's review, which is worked out once and stored.

    It raises Busy while another request, in any process, is working it out.
    """
    current: plays.PlayView[AnyView] = plays.resume(play)
    if not current.outcome or not (view := current.view).secret:
        raise Refusal("review", _("There is a review once the secret has been shown."))
    stored, is_new = Review.objects.get_or_create(play=play)
    if stored.findings:
        return convert(stored.findings, coach.Review)
    claim, now = Review.objects.filter(pk=stored.pk), timezone.now()
    if not is_new and not claim.filter(begun_at__lt=now - _ABANDONED_AFTER).update(begun_at=now):
        raise Busy
    try:
        found = (
            equation_coach.review(view) if isinstance(view, EquationView) else coach.review(view)
        )
    except BaseException:
        claim.delete()
        raise
    claim.update(findings=asdict(found))
    return found
