"""Who plays in a live game, and in which team."""

from django.db import transaction
from django.utils import timezone

from puzzlehall import chance
from puzzlehall.hall import names
from puzzlehall.hall.live import games, races, scoring
from puzzlehall.hall.models import LiveGame, Player, Seat, pupil_of
from puzzlehall.hall.prepared import Lookup
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

MOST_PLAYERS = 1000

_seat_with = Lookup(Seat.objects.all(), "game", "player")


def seat_of(game: LiveGame, player: Player) -> Seat | None:
    return _seat_with(game.pk, player.pk)


def check_admits(game: LiveGame, player: Player | None) -> None:
    """Raises a Refusal that says why someone who has no seat cannot have one, if they cannot."""
    pupil = pupil_of(player)
    if game.is_over:
        raise Refusal("over", _("That game is over."))
    if game.klass_id and not (pupil and game.klass_id in pupil.class_pks):
        raise Refusal("class", _("That game is for one class. Sign in with your card to join it."))
    if game.is_locked:
        raise Refusal("locked", _("The host has locked that game. Ask them to unlock it."))
    if games.seats_in(game).count() >= (2 if game.is_duel else MOST_PLAYERS):
        raise Refusal("full", _("That game is full."))


@transaction.atomic
def join(game: LiveGame, player: Player) -> Seat:
    """Returns the player's seat, which is new if need be. Raises a Refusal."""
    games.lock(game)
    if seat := seat_of(game, player):
        return seat
    check_admits(game, player)
    teams = games.seats_in(game).values_list("team", flat=True) if game.teams else ()
    is_asking = game.phase == LiveGame.Phase.ASKING
    seat = Seat.objects.create(
        game=game,
        player=player,
        name=_name_for(game, player),
        team=scoring.smallest_team(teams, game.teams),
        first_round=game.round + (not is_asking),
    )
    if is_asking and games.round_of(game).is_race:
        races.start(game, [player.pk], timezone.now())
    games.announce_progress(game.pk)
    return seat


def remove(game: LiveGame, seat_pk: int) -> None:
    """Takes a player out for good. Their seat stays, so that they cannot come back."""
    with games.changing(game):
        game.seats.filter(pk=seat_pk).update(is_removed=True)


def make_teams(game: LiveGame, count: int) -> None:
    """Deals the players at random into so many even teams. With 0, each plays alone."""
    with games.changing(game):
        game.teams = count if count > 1 else 0
        pks = chance.shuffled(games.seats_in(game).values_list("pk", flat=True))
        game.seats.update(team=0)
        for team in range(game.teams):
            game.seats.filter(pk__in=pks[team :: game.teams]).update(team=team + 1)


def move_to_team(game: LiveGame, seat_pk: int, team: int) -> None:
    with games.changing(game):
        if 0 < team <= game.teams:
            game.seats.filter(pk=seat_pk).update(team=team)


def merge(guest: Player, account: Player) -> None:
    """Gives an account a guest's games and seats. Where both have a seat, the guest's goes."""
    both = account.seats.values("game")
    guest.plays.filter(live__in=both).delete()
    guest.seats.exclude(game__in=both).update(player=account)
    guest.hosted.update(host=account)


def _name_for(game: LiveGame, player: Player) -> str:
    """A chosen name is shown only to a friend in a duel, and never on a projector."""
    name = player.name
    if player.hidden or (player.has_account and not game.is_duel):
        name = names.generated()
    while game.seats.filter(name=name).exists():
        name = names.generated()
    return name
