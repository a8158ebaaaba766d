"""A player's journey, from the figures of their games: mastery, achievements and mistakes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlehall.divisor.world import LEVELS
from puzzlehall.i18n import gettext as _

LOOKS = {
    "night": (_("Night"), 0),
    "dusk": (_("Dusk"), 20),
    "reef": (_("Reef"), 50),
    "aurora": (_("Aurora"), 100),
}


@dataclass
class Progress:
    mastery: dict[int, int] = field(default_factory=dict)  # the best stars at each cleared level
    best: Counter[str] = field(default_factory=Counter)  # each figure's, in any one game
    total: Counter[str] = field(default_factory=Counter)
    mistakes: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def reached(self) -> int:
        """The highest level that a journey may start at."""
        return min(max(self.mastery, default=0) + 1, LEVELS[-1])

    @property
    def credits(self) -> int:
        return sum(each.credits for each in ACHIEVEMENTS if each.is_met(self))

    @property
    def weak_numbers(self) -> list[int]:
        return sorted(self.mistakes, key=lambda number: -self.mistakes[number].total())[:5]


class Achievement(NamedTuple):
    title: str
    task: str
    credits: int
    is_met: Callable[[Progress], bool]


ACHIEVEMENTS = (
    Achievement(_("First product"), _("Finish a play."), 10, lambda p: p.total["plays"] >= 1),
    Achievement(
        _("Clean hands"), _("Five flawless plays in a game."), 20, lambda p: p.best["flawless"] >= 5
    ),
    Achievement(_("The long way"), _("Finish 64 or 96."), 15, lambda p: p.best["longest"] >= 1),
    Achievement(
        _("Double century"), _("Score 200 in a game."), 25, lambda p: p.best["score"] >= 200
    ),
    Achievement(_("Regular"), _("Finish 100 plays in all."), 25, lambda p: p.total["plays"] >= 100),
    Achievement(_("All four primes"), _("Clear level 4."), 15, lambda p: 4 in p.mastery),
    Achievement(_("Earthquake"), _("Use a shake."), 20, lambda p: p.total["shakes"] >= 1),
    Achievement(
        _("Master"), _("Earn 30 mastery stars."), 30, lambda p: sum(p.mastery.values()) >= 30
    ),
    Achievement(
        _("Journey's end"), _("Clear the last level."), 40, lambda p: LEVELS[-1] in p.mastery
    ),
)


def progress_of(games: Iterable[tuple[Mapping[str, int], int, bool]]) -> Progress:
    """From each game's figures, score and whether it was ranked. Practice shows only mistakes."""
    progress = Progress()
    for figures, score, ranked in games:
        for name, value in {**figures, "score": score}.items():
            match name.split():
                case ["caught", caught, "for", number]:
                    progress.mistakes[int(number)][int(caught)] += value
                case ["level", level] if ranked:
                    progress.mastery[int(level)] = max(value, progress.mastery.get(int(level), 0))
                case [_name] if ranked:
                    progress.best[name] = max(value, progress.best[name])
                    progress.total[name] += value
    return progress
