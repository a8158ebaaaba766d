"""Moves that arrive after an assignment's deadline. They count once a teacher accepts them.

A game whose page can be played offline calls `keep` when `plays.move` raises TimeUp.
"""

from copy import copy

from django.db import transaction
from django.utils import timezone

from puzzlehall.hall import plays
from puzzlehall.hall.models import LateWork, Play
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal


def waiting_for(play: Play) -> LateWork | None:
    """Returns the play's unaccepted late work, or None. A move in extra time supersedes it."""
    return play.late_work.filter(after=play.move_count).first() if play.attempt_id else None


def including(play: Play, late: LateWork | None) -> Play:
    """Returns a copy of the play with the late moves added. It must never be saved."""
    if not late:
        return play
    whole = copy(play)
    whole.moves = play.moves[: late.after] + late.moves
    whole.move_count = late.after + len(late.moves)
    return whole


def keep(play: Play, sent: Json) -> LateWork:
    """Validates a move as usual and stores it as late work. A repeat changes nothing."""
    earlier = waiting_for(play)
    if earlier and earlier.moves[-1]["sent"] == plays.checksum_of(sent):
        return earlier
    whole, now = including(play, earlier), timezone.now()
    game, state = plays.replayed(whole)
    if game.outcome(state):
        raise Refusal("over", _("This game is over."))
    made = plays.admit(whole, game, state, sent, now)
    made["late"] = True
    state = game.apply(state, made["move"])
    outcome = game.outcome(state)
    with transaction.atomic():
        locked = Play.objects.select_for_update().get(pk=play.pk)
        if including(locked, waiting_for(locked)).moves != whole.moves:
            raise plays.OutOfTurn("out-of-turn", _("This game has moved on elsewhere."))
        if locked.move_count != play.move_count:  # The earlier late moves were accepted meanwhile.
            earlier = None
        late = earlier or LateWork(play=play, after=locked.move_count)
        late.moves, late.arrived_at = [*late.moves, made], now
        late.status = plays.status_of(outcome)
        late.figures = dict(outcome.figures if outcome else game.figures(state))
        late.save()
    return late


@transaction.atomic
def accept(play: Play, seen: int) -> None:
    """Makes the late moves count. `seen` is how many of them the teacher was shown."""
    play = Play.objects.select_for_update().get(pk=play.pk)
    if not (late := waiting_for(play)):
        raise Refusal("none", _("No late work is waiting there."))
    if len(late.moves) != seen:
        raise Refusal("changed", _("More of that work has arrived. Look at it again first."))
    whole = including(play, late)
    game, state = plays.replayed(whole)
    # When it arrived says nothing about how long it took.
    changes = plays.changes_for(game, state, whole.moves, late.arrived_at, seconds=None)
    plays.commit(play, changes, game.outcome(state))
    late.is_accepted = True
    late.save(update_fields=["is_accepted"])
