"""What the calm form asks, and what it says about a move."""

from typing import NamedTuple

from puzzlehall.divisor.factorise.calm import NO_MORE, Working
from puzzlehall.divisor.factorise.questions import Question
from puzzlehall.games.divisor.factorise.wording import (
    EITHER,
    RULES,
    numbers_in,
    solution_of,
    why_not,
)
from puzzlehall.i18n import gettext_lazy as _

INSTRUCTIONS = {
    "factors": _("Tap a prime, and keep dividing until you reach 1."),
    "hcf": _("Find the highest common factor. When no prime divides both, press No more."),
    "lcm": _("Find the lowest common multiple. Keep dividing until both numbers are 1."),
}


class Feedback(NamedTuple):
    is_right: bool
    text: str
    rule: str = ""


def prompt_for(left: Question) -> str:
    if left.kind == "hcf":
        return _("Which prime divides both {left}?").format(left=numbers_in(left))
    first, *others = (number for number in left.numbers if number > 1)
    named = EITHER.format(a=first, b=others[0]) if others else first
    return _("Which prime divides {left}?").format(left=named)


def feedback_on(working: Working) -> Feedback:
    """Returns what to say about the last step of a question."""
    step = working.steps[-1]
    left, prime = step.left, step.prime
    if working.is_finished:
        return Feedback(True, f"{solution_of(working.question)}.")
    if prime == NO_MORE:
        return Feedback(False, _("{left} still share a prime.").format(left=numbers_in(left)))
    if not step.is_right:
        return Feedback(False, why_not(left, prime), str(RULES[prime]))
    sums = (f"{each} ÷ {prime} = {each // prime}." for each in left.numbers if each % prime == 0)
    return Feedback(True, " ".join(sums))
