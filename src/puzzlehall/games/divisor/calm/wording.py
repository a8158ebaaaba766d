"""What the calm form asks, and what it says about a move."""

from typing import NamedTuple

from puzzlehall.divisor.factorise.calm import NO_MORE, Working
from puzzlehall.divisor.factorise.questions import Question
from puzzlehall.games.divisor.factorise.wording import RULES, numbers_in, solution_of, why_not
from puzzlehall.i18n import gettext_lazy as _

_PROMPTS = {
    "factors": _("Which prime divides {left}?"),
    "hcf": _("Which prime divides both {left}?"),
    "lcm": _("Which prime divides either of {left}?"),
}


class Feedback(NamedTuple):
    is_right: bool
    text: str
    rule: str = ""


def prompt_for(left: Question) -> str:
    return _PROMPTS[left.kind].format(left=numbers_in(left))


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
