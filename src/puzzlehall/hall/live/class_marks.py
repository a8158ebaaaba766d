"""Turns a class's finished live game into closed work, so that its marks are in the gradebook."""

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from puzzlehall.hall.live import games
from puzzlehall.hall.models import Attempt, LiveGame
from puzzlehall.hall.school import marks


def enter(game: LiveGame) -> None:
    """Runs in the transaction that ends the game. Only those who took part are marked."""
    if not (klass := game.klass) or not klass.owner_id:
        return
    work, done = game.assignment, games.tasks_done(game)
    seated = games.seats_in(game).filter(player__pupil__klass=klass).values("player")
    played = game.plays.filter(place__lt=done, player__in=seated, move_count__gt=0)
    if not (players := set(played.values_list("player", flat=True))):
        return
    work.klass, work.closes_at = klass, timezone.now()
    work.is_draft, work.is_for_all, work.is_released = False, False, True
    work.save()
    work.tasks.filter(place__gte=done).delete()
    work.chosen.set(players)
    attempts = Attempt.objects.bulk_create(
        Attempt(assignment=work, player_id=pk, started_at=work.opens_at) for pk in sorted(players)
    )
    own = work.attempts.filter(player=OuterRef("player")).values("pk")
    played.update(attempt=Subquery(own), live=None)
    marks.fill_in([attempt.pk for attempt in attempts])
