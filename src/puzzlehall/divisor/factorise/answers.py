"""How each question went, in either form. Marks, stars, practice and heat maps come from this."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from puzzlehall.divisor.factorise.questions import Kind, Question
from puzzlehall.divisor.world import stars_for
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy
from puzzlehall.protocol import Board

FULL_MARKS = 2  # Each mistake costs one of a question's marks.
TOPICS = {
    "factors": gettext_lazy("Prime factors"),
    "hcf": gettext_lazy("Highest common factor"),
    "lcm": gettext_lazy("Lowest common multiple"),
}


@dataclass(frozen=True)
class Answer:
    question: Question
    mistakes: int
    millis: int
    is_finished: bool
    is_slow: bool  # Each form has its own idea of slow.

    @property
    def marks(self) -> int:
        return max(0, FULL_MARKS - self.mistakes) * self.is_finished


@dataclass(frozen=True)
class Details:
    """What is stored beside a round's figures. A question is here once it is finished or missed."""

    level: int = 1
    answers: list[Answer] = field(default_factory=list)


def finished(answers: Sequence[Answer]) -> int:
    return sum(answer.is_finished for answer in answers)


def marks_for(answers: Sequence[Answer]) -> int:
    return sum(answer.marks for answer in answers)


def figures_of(answers: Sequence[Answer], level: int, *, is_won: bool) -> dict[str, int]:
    mistakes = sum(answer.mistakes for answer in answers)
    return {
        "level": level,
        "finished": finished(answers),
        "marks": marks_for(answers),
        "mistakes": mistakes,
        "stars": stars_for(mistakes) * is_won,
    }


def board_key(game: str, kind: Kind | str) -> str:
    return f"{game}-{kind}"


def boards_of(game: str, *, timed: bool) -> tuple[Board, ...]:
    columns = {"score": _("Score"), "level": _("Level")}
    return tuple(
        Board(board_key(game, kind), str(title), columns, timed) for kind, title in TOPICS.items()
    )
