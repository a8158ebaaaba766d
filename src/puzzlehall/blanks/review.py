"""Schedules missed symbols for review, with the FSRS spaced-repetition algorithm."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

_SCHEDULER = Scheduler(enable_fuzzing=False)


class Meeting(NamedTuple):
    """One time that a player had to name a symbol."""

    symbol: str
    at: datetime
    recalled: bool  # It was named at the first try, without a hint.


def due_times(meetings: Iterable[Meeting]) -> dict[str, datetime]:
    """Returns when each symbol is due, earliest first. Only symbols once missed are included."""
    cards: dict[str, Card] = {}
    for symbol, at, recalled in sorted(meetings, key=lambda meeting: meeting.at):
        if symbol in cards or not recalled:
            card = cards.get(symbol) or Card(card_id=len(cards))
            rating = Rating.Good if recalled else Rating.Again
            cards[symbol], _log = _SCHEDULER.review_card(card, rating, at.astimezone(UTC))
    return dict(
        sorted(((name, card.due) for name, card in cards.items()), key=lambda each: each[1])
    )
