"""A player's journey, from the figures of their games: mastery, achievements and mistakes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlehall.divisor.replay import Mistake
from puzzlehall.divisor.world import LEVELS
from puzzlehall.i18n import Text, pgettext_lazy
from puzzlehall.i18n import gettext_lazy as _

LOOKS = {
    "night": (_("Night"), 0),
    "dusk": (_("Dusk"), 20),
    "reef": (_("Reef"), 50),
    "aurora": (_("Aurora"), 100),
}


class ClearedLevel(NamedTuple):
    level: int
    stars: int


@dataclass(frozen=True)
class Details:
    """What is stored beside a game's figures, so that progress needs no replay."""

    cleared: list[ClearedLevel] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)


class PlayedGame(NamedTuple):
    figures: Mapping[str, int]
    details: Details
    score: int
    is_ranked: bool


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
    title: Text
    task: Text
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
    Achievement(
        pgettext_lazy("achievement", "Regular"),
        _("Finish 100 plays in all."),
        25,
        lambda p: p.total["plays"] >= 100,
    ),
    Achievement(_("All four primes"), _("Clear level 4."), 15, lambda p: 4 in p.mastery),
    Achievement(_("Earthquake"), _("Use a shake."), 20, lambda p: p.total["shakes"] >= 1),
    Achievement(
        pgettext_lazy("achievement", "Master"),
        _("Earn 30 mastery stars."),
        30,
        lambda p: sum(p.mastery.values()) >= 30,
    ),
    Achievement(
        _("Journey's end"), _("Clear the last level."), 40, lambda p: LEVELS[-1] in p.mastery
    ),
)


def progress_of(games: Iterable[PlayedGame]) -> Progress:
    """Adds a player's games up. An unranked game adds only its mistakes."""
    progress = Progress()
    for figures, details, score, is_ranked in games:
        for number, caught, times in details.mistakes:
            progress.mistakes[number][caught] += times
        if not is_ranked:
            continue
        for level, stars in details.cleared:
            progress.mastery[level] = max(stars, progress.mastery.get(level, 0))
        for name, value in {**figures, "score": score}.items():
            progress.best[name] = max(value, progress.best[name])
            progress.total[name] += value
    return progress
