"""What both forms of Factorise say."""

from msgspec import to_builtins

from puzzlehall.divisor.factorise.answers import TOPICS
from puzzlehall.divisor.factorise.levels import Settings
from puzzlehall.divisor.factorise.practice import Heat
from puzzlehall.divisor.factorise.questions import Question
from puzzlehall.games.divisor import wording
from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.protocol import Json

LEVEL_TITLES = {
    1: _("Twos and threes"),
    2: _("Fives"),
    3: _("Sevens"),
    4: _("Elevens"),
    5: _("Thirteens"),
    6: _("Up to 500"),
    7: _("HCF"),
    8: _("Bigger HCF"),
    9: _("LCM"),
    10: _("Bigger LCM"),
}
RULES = {
    2: _("2 divides a number that ends in 0, 2, 4, 6 or 8."),
    3: _("3 divides a number whose digits add up to a multiple of 3."),
    5: _("5 divides a number that ends in 0 or 5."),
    7: _("For 7, take twice the last digit from the rest. You should get 0 or a multiple of 7."),
    11: _("For 11, subtract and add the digits in turn. You should get 0 or a multiple of 11."),
    13: _("For 13, add four times the last digit to the rest. You should get a multiple of 13."),
}
PAIR = _("{a} and {b}")
EITHER = _("{a} or {b}")
REMAINDER = _("{number} ÷ {prime} leaves {remainder}.")
HEATS: dict[Heat, tuple[str, Text]] = {
    "missed": ("✗", _("missed last time")),
    "shaky": ("?", _("right, after a recent mistake")),
    "slow": ("…", _("right, but slow")),
    "secure": ("✓", _("right and quick")),
}

_NAMES: dict[str, Text] = {
    "factors": "{numbers}",
    "hcf": _("HCF of {numbers}"),
    "lcm": _("LCM of {numbers}"),
}
_GOALS = {
    "factors": _("Catch a prime that divides {left}."),
    "hcf": _("Catch a prime that divides both {left}."),
    "lcm": _("Catch a prime that divides {left}."),
}
_CARDS = {
    "factors": _("Drag, or use ← →, to catch primes that divide your number. Get it down to 1!"),
    "hcf": _("Catch primes that divide both numbers. They multiply to the highest common factor."),
    "lcm": _(
        "Catch primes that divide either number, until both are 1. They multiply to the lowest"
        " common multiple."
    ),
}


def numbers_in(question: Question) -> str:
    first, *others = question.numbers
    return PAIR.format(a=first, b=others[0]) if others else str(first)


def name_of(question: Question) -> str:
    return _NAMES[question.kind].format(numbers=numbers_in(question))


def solution_of(question: Question) -> str:
    """Returns a line such as "60 = 2 × 2 × 3 × 5"."""
    is_plain = question.kind == "factors"
    if is_plain and len(question.primes) == 1:
        return _("{number} is prime").format(number=question.value)
    total = "" if is_plain or len(question.primes) == 1 else f" = {question.value}"
    return f"{name_of(question)} = {' × '.join(map(str, question.primes))}{total}"


def why_not(left: Question, prime: int) -> str:
    """Returns the divisions that show why a prime is wrong."""
    return " ".join(
        REMAINDER.format(number=number, prime=prime, remainder=remainder)
        for number, remainder in left.remainders(prime)
    )


def title_of(settings: Settings) -> str:
    if settings.numbers or settings.prime or settings.most:
        return str(TOPICS[settings.kind])
    return _("Level {n}: {title}").format(n=settings.level, title=LEVEL_TITLES[settings.level])


def for_scripts(settings: Settings, questions: list[Question]) -> Json:
    """Returns the words of the falling form's page, in the current language."""
    own = {
        "card": _CARDS[settings.kind],
        "goal": _GOALS[settings.kind],
        "pair": EITHER if settings.kind == "lcm" else PAIR,
        "remainder": REMAINDER,
        "rules": {str(prime): rule for prime, rule in RULES.items()},
        "names": [name_of(question) for question in questions],
        "solutions": [solution_of(question) for question in questions],
        "progress": _("{n} of {size}"),
    }
    words: Json = to_builtins(own, enc_hook=str)
    return wording.for_scripts() | words
