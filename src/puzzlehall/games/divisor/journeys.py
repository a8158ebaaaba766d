"""A player's progress in LuckyDivisor, and the looks that they have bought."""

from django.db import transaction
from django.utils import timezone
from msgspec import convert

from puzzlehall.divisor.progress import LOOKS, PlayedGame, Progress, progress_of
from puzzlehall.hall.models import Player
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

_FIRST_LOOK = next(iter(LOOKS))


def progress(player: Player | None) -> Progress:
    if not player:
        return Progress()
    handed_in = player.plays.filter(game="divisor", move_count__gt=0)  # Open ones count too.
    rows = handed_in.values_list("figures", "details", "score", "ranked")
    return progress_of(convert(list(rows), list[PlayedGame]))


def looks_of(player: Player | None) -> list[str]:
    """Returns the looks that the player owns, with the one that they wear first."""
    bought = player.looks.order_by("-chosen_at").values_list("name", flat=True) if player else []
    return list(dict.fromkeys([*bought, _FIRST_LOOK]))


def credits_left(player: Player) -> int:
    return max(0, progress(player).credits - sum(LOOKS[name][1] for name in looks_of(player)))


@transaction.atomic
def wear(player: Player, name: str) -> None:
    """Buys a look if need be, and puts it on."""
    Player.lock(player.pk)  # Two purchases must not share credits.
    if name not in LOOKS or (
        name not in looks_of(player) and LOOKS[name][1] > credits_left(player)
    ):
        raise Refusal("credits", _("You have too few credits for that look."))
    player.looks.update_or_create(name=name, defaults={"chosen_at": timezone.now()})
