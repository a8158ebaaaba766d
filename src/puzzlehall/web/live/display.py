"""A live game as its screens show it. Each part is worked out only if a template asks for it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.translation import get_language

from puzzlehall.hall import presence
from puzzlehall.hall.live import games, races, scoring
from puzzlehall.hall.live.rounds import Answer, Reveal
from puzzlehall.hall.live.scoring import Standing
from puzzlehall.hall.models import LiveGame
from puzzlehall.hall.prepared import Values
from puzzlehall.i18n import Text, pgettext_lazy
from puzzlehall.web.live.rounds import Progress, Question, Race, ShownRound

SHOWN = 40  # A projector shows this many players.
_BARS = 5


_standings_in = Values(games.SEATED.order_by("pk").values_list(*Standing._fields), "game")


class Team(NamedTuple):
    number: int
    sign: str
    title: Text


TEAMS = (
    Team(1, "▲", pgettext_lazy("team", "Triangles")),
    Team(2, "●", pgettext_lazy("team", "Circles")),
    Team(3, "■", pgettext_lazy("team", "Squares")),
    Team(4, "◆", pgettext_lazy("team", "Diamonds")),
    Team(5, "★", pgettext_lazy("team", "Stars")),
    Team(6, "♥", pgettext_lazy("team", "Hearts")),
)


class Row(NamedTuple):
    """A player in a list."""

    place: int
    standing: Standing
    team: Team | None
    is_here: bool = True
    progress: Progress | None = None
    status: str = ""  # This is a racer's `Play.status`.


class Bar(NamedTuple):
    """One answer in the spread."""

    letter: str
    label: str
    size: int
    percent: int


def team_of(number: int) -> Team | None:
    return TEAMS[number - 1] if number else None


@lru_cache(256)  # The host's screen is drawn again each time that the count of answers changes.
def puzzle_html_of(question: Question, _language: str | None) -> str:
    return question.puzzle_html()


class Display:
    def __init__(self, game: LiveGame) -> None:
        self.game = game

    @cached_property
    def round(self) -> ShownRound:
        present = games.round_of(self.game)
        assert isinstance(present, ShownRound)
        return present

    @property
    def question(self) -> Question | None:
        return self.round if isinstance(self.round, Question) else None

    @cached_property
    def reveal(self) -> Reveal | None:
        return games.reveal_of(self.game)

    @property
    def is_last(self) -> bool:
        return games.tasks_done(self.game) == self.game.size

    @property
    def may_repeat(self) -> bool:
        """Whether fresh puzzles of the same kind can be dealt."""
        return "offer" in self.game.options

    @cached_property
    def standings(self) -> list[Standing]:
        """These are in order of arrival."""
        return list(map(Standing._make, _standings_in(self.game.pk)))

    @cached_property
    def present(self) -> set[int]:
        connected = presence.players_on(games.channel_of(self.game.pk))
        return connected.intersection(each.player for each in self.standings)

    @property
    def newest(self) -> list[Row]:
        shown = self.standings[-SHOWN:]
        shown.sort(key=lambda each: each.team)
        return [Row(0, each, team_of(each.team), each.player in self.present) for each in shown]

    @property
    def unshown(self) -> int:
        return max(0, len(self.standings) - SHOWN)

    @cached_property
    def answered(self) -> int:
        return len(games.answers_to(self.game))

    @cached_property
    def ranked(self) -> list[tuple[int, Standing]]:
        return scoring.ranked(self.standings, counts_speed=self.game.counts_speed)

    @cached_property
    def leaders(self) -> list[Row]:
        return [Row(place, each, team_of(each.team)) for place, each in self.ranked[:SHOWN]]

    @cached_property
    def teams(self) -> list[tuple[int, Team, int]]:
        """Each is a place, a team and its score."""
        rounds = self.game.round - (not self.reveal)
        scores = scoring.team_scores(self.standings, rounds) if self.game.teams else ()
        return [(place, TEAMS[number - 1], score) for place, number, score in scores]

    @cached_property
    def podium(self) -> list[tuple[int, str, int]]:
        """Each is a place, a name and its points: the best three teams, or else players."""
        teams = [(place, f"{team.sign} {team.title}", score) for place, team, score in self.teams]
        return (teams or [(place, each.name, each.points) for place, each in self.ranked[:3]])[:3]

    @property
    def winners(self) -> list[str]:
        return [name for place, name, points in self.podium if place == 1 and points]

    @cached_property
    def racers(self) -> list[Row]:
        """Winners come first, in order, and then those who have made the most moves."""
        race = self.round
        assert isinstance(race, Race)
        by_player = {each.player: each for each in self.standings}
        plays = races.plays_in(self.game).filter(
            player__in=games.seats_in(self.game).values("player")
        )
        order = races.WINNERS_FIRST, "-move_count", "pk"
        return [
            Row(
                place,
                own,
                team_of(own.team),
                own.player in self.present,
                race.progress_of(play),
                play.status,
            )
            for place, play in enumerate(
                plays.defer("settings", "puzzle").order_by(*order)[:SHOWN], 1
            )
            if (own := by_player.get(play.player_id))
        ]

    @cached_property
    def choices(self) -> list[tuple[str, str, str]]:
        """Each is a letter, a value and a label."""
        choices = self.question.choices if self.question else ()
        return [(letter, *each) for letter, each in zip(ascii_uppercase, choices, strict=False)]

    @cached_property
    def spread(self) -> Sequence[Bar]:
        if not self.question or not self.reveal or self.round.scoring == "rated":
            return []
        if not self.choices:
            return [
                Bar("", self.question.text_of(each.answer), each.count, each.percent)
                for each in self.reveal.spread[:_BARS]
            ]
        counts = {each.answer[0]: each.count for each in self.reveal.spread}
        right = self.question.right_choices(self.reveal)
        right |= {each.answer[0] for each in self.reveal.spread if each.percent == 100}
        return [
            Bar(letter, label, counts.get(value, 0), 100 * (value in right))
            for letter, value, label in self.choices
        ]

    @cached_property
    def solution(self) -> str:
        return self.round.solution_html(self.reveal) if self.reveal else ""

    @property
    def puzzle(self) -> str:
        return puzzle_html_of(self.question, get_language()) if self.question else ""

    @cached_property
    def mistake(self) -> tuple[str, str] | None:
        """The commonest wrong answer, and what it gave."""
        wrong = self.reveal and self.round.scoring == "marked" and self.reveal.commonest_wrong
        gave = wrong and self.question and self.question.gave_html(wrong)
        return (self.text_of(wrong.answer), gave) if wrong and gave else None

    def text_of(self, answer: Answer) -> str:
        """Returns an answer as plain text, which for a choice begins with its letter."""
        text = self.question.text_of(answer) if self.question else ""
        letters = [letter for letter, value, _label in self.choices if (value,) == answer]
        return " · ".join(filter(None, [*letters, text]))
