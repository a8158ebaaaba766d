"""Points, places and teams. Nothing here queries."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

RIGHT, RATED = 1000, 100  # These are the most points for a marked answer, and for a rated one.


class Standing(NamedTuple):
    player: int
    name: str
    team: int
    first_round: int
    points: int
    millis: int


def points_for(scoring: str, percent: int, time_used: float | None, tasks: int) -> int:
    """Returns an answer's points. `time_used` is a share of the time, or None if speed is off.

    All of a game's bonuses for speed come to less than one right answer, so they only part those
    who are right equally often.
    """
    if scoring != "marked":
        return RATED * percent // 100 if scoring == "rated" else 0
    if percent < 100 or time_used is None:
        return RIGHT * percent // 100
    return RIGHT + round(min(RIGHT // 2, (RIGHT - 1) // tasks) * max(0, 1 - time_used))


def ranked(standings: Iterable[Standing], *, counts_speed: bool) -> list[tuple[int, Standing]]:
    """Returns each with their place, the best first. Those who are level share a place."""

    def order(each: Standing) -> tuple[int, int]:
        return -each.points, each.millis * counts_speed

    places: dict[tuple[int, int], int] = {}
    listed = sorted(standings, key=lambda each: (order(each), each.name))
    return [(places.setdefault(order(each), at), each) for at, each in enumerate(listed, start=1)]


def team_scores(standings: Sequence[Standing], rounds: int) -> list[tuple[int, int, int]]:
    """Returns each team's place, number and score, the best first.

    A score is what an average member has earned. A latecomer counts only for their own rounds.
    """
    points, played = Counter[int](), Counter[int]()
    for each in standings:
        points[each.team] += each.points
        played[each.team] += max(0, rounds - each.first_round + 1)
    scores = {team: round(points[team] * rounds / (played[team] or 1)) for team in sorted(points)}
    best_first = sorted(scores.values(), reverse=True)
    return sorted((best_first.index(score) + 1, team, score) for team, score in scores.items())


def smallest_team(members: Iterable[int], teams: int) -> int:
    """Returns the team for a newcomer, given each present member's. Without teams, that is 0."""
    sizes = Counter(members)
    return min(range(1, teams + 1), key=sizes.__getitem__, default=0)
