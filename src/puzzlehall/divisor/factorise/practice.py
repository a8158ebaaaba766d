"""What a player knows, number by number, and which numbers they should meet next.

Each number is a card in the FSRS spaced-repetition algorithm. A mistake makes it due at once.
Each clean answer puts it off for longer, though by less if it was slow.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from fsrs import Card, Rating, Scheduler

from puzzlehall.chance import Stream
from puzzlehall.divisor.factorise.answers import Answer
from puzzlehall.divisor.factorise.levels import DEALT, LEVELS, pool_of

Heat = Literal["missed", "shaky", "slow", "secure"]
HEATS: tuple[Heat, ...] = ("missed", "shaky", "slow", "secure")  # These are worst first.

_RECENT = 3  # A number's heat comes from this many of its latest answers.
# With learning steps, a player who is always slow would never get past their first numbers.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Meeting(NamedTuple):
    at: datetime
    answer: Answer

    @property
    def is_clean(self) -> bool:
        return self.answer.is_finished and not self.answer.mistakes


History = Mapping[int, Sequence[Meeting]]  # Each number's meetings are oldest first.


def history_of(meetings: Iterable[Meeting]) -> History:
    """Sorts meetings by their number. Those with an HCF or an LCM are left out."""
    history = defaultdict(list)
    for meeting in sorted(meetings, key=lambda meeting: meeting.at):
        if meeting.answer.question.kind == "factors":
            history[meeting.answer.question.value].append(meeting)
    return dict(history)


def heat_of(meetings: Sequence[Meeting]) -> Heat:
    if not meetings[-1].is_clean:
        return "missed"
    if not all(meeting.is_clean for meeting in meetings[-_RECENT:]):
        return "shaky"
    return "slow" if meetings[-1].answer.is_slow else "secure"


def due_time(meetings: Sequence[Meeting]) -> datetime:
    if not meetings[-1].is_clean:
        return meetings[-1].at
    card = Card(card_id=0)
    for meeting in meetings:
        rating = Rating.Hard if meeting.answer.is_slow else Rating.Good
        card, _log = _SCHEDULER.review_card(
            card, rating if meeting.is_clean else Rating.Again, meeting.at.astimezone(UTC)
        )
    return card.due


def due_numbers(history: History, now: datetime) -> list[int]:
    """Returns the numbers that are due for review: the weakest first, then the longest due."""
    times = {number: due_time(meetings) for number, meetings in history.items()}
    due = (number for number, time in times.items() if time <= now)
    return sorted(due, key=lambda number: (HEATS.index(heat_of(history[number])), times[number]))


def next_numbers(history: History, now: datetime, seed: int) -> list[int]:
    """Returns a round of practice.

    It has the numbers that are due, then new ones from the lowest level that has any, and then
    those that will be due soonest.
    """
    stream, chosen = Stream(seed, "practice"), due_numbers(history, now)
    for level in LEVELS.values():
        if level.kind == "factors" and len(chosen) < DEALT:
            new = [n for (n,) in pool_of(level) if n not in history and n not in chosen]
            chosen += stream.sample(new, len(new))
    if len(chosen) < DEALT:
        chosen += sorted(history.keys() - chosen, key=lambda number: due_time(history[number]))
    return sorted(chosen[:DEALT])
