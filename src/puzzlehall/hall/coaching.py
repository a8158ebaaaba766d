"""The coach's help with a stored play of Algeble."""

from dataclasses import asdict
from datetime import timedelta

from django.utils import timezone

from puzzlehall.algeble import coach
from puzzlehall.algeble.game import View
from puzzlehall.hall import plays
from puzzlehall.hall.models import Play, Review
from puzzlehall.hall.terms import is_past
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.workers import Busy

_ABANDONED_AFTER = timedelta(seconds=2 * coach.SECONDS)


def hint(play: Play, kind: str, *, agreed: bool) -> tuple[str, str]:
    """As `coach.hint`. It makes the play unranked, to which its player must have agreed."""
    sitting: plays.Sitting[View] = plays.resume(play)
    if sitting.outcome or not sitting.terms.hints or is_past(sitting.terms.deadline):
        raise Refusal("hint", _("There are no hints here."))
    if sitting.ranked and not agreed:
        raise Refusal("ranked", _("A hint would make this game unranked."))
    given = coach.hint(kind, sitting.view)
    plays.unrank(play)  # only now, since a busy coach gives nothing
    plays.note_slip(play, "hint")
    return given


def review(play: Play) -> coach.Review:
    """It is worked out once. Whoever asks meanwhile, in any process, is told Busy."""
    sitting: plays.Sitting[View] = plays.resume(play)
    if not sitting.outcome or not (view := sitting.view).secret:
        raise Refusal("review", _("There is a review once the secret has been shown."))
    stored, is_new = Review.objects.get_or_create(play=play)
    if stored.findings:
        return coach.Review.of(stored.findings)
    claim, now = Review.objects.filter(pk=stored.pk), timezone.now()
    if not is_new and not claim.filter(begun_at__lt=now - _ABANDONED_AFTER).update(begun_at=now):
        raise Busy
    try:
        found = coach.review(view)
    except BaseException:
        claim.delete()
        raise
    claim.update(findings=asdict(found))
    return found
