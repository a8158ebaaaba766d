"""Junior's hooks into the hall."""

from collections.abc import Sequence
from dataclasses import replace

from puzzlehall.algeble import wording
from puzzlehall.algeble.junior.game import RULES
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.games.algeble import variants
from puzzlehall.games.algeble.junior.deals import listed_deal
from puzzlehall.games.algeble.junior.forms import JuniorSectionForm
from puzzlehall.games.algeble.rooms import REFUSALS, TileRoom
from puzzlehall.hall.models import Play, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.i18n import gettext_lazy as _


class JuniorRoom(TileRoom[JuniorSettings]):
    name = "junior"
    title = _("Algeble Junior")
    short_title, tagline = wording.JUNIOR
    has_card = is_in_masthead = False  # Algeble's lobby leads here.
    versions = RULES
    default_settings = JuniorSettings()
    daily_offer = _("One game of length 5, with + and −.")
    unranked_note = _("Junior is ranked with + and −, or with all four signs, and with no list.")
    section_form = JuniorSectionForm
    refusals = REFUSALS | {"guess": _("A guess that is not from 10 to 99")}

    def draw_variant(self, task: Task, met: Sequence[Play], player: Player) -> Deal[JuniorSettings]:
        settings, known = self.settings_of(task), variants.known_secrets(task, met)
        if unmet := variants.left_in_pool(task, known):
            return listed_deal(settings, unmet)
        return variants.fresh_deal(self.name, replace(settings, listed=False), known)


plugin = JuniorRoom()
