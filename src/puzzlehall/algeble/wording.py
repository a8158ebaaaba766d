"""What the terminal and the browser both say."""

from typing import NamedTuple

from puzzlehall.algeble.clues import ABSENT, ELSEWHERE, RIGHT, UNTRIED, Clue, Try, marks_for
from puzzlehall.algeble.equation.game import EquationView
from puzzlehall.algeble.equation.settings import EquationSettings
from puzzlehall.algeble.equations import Equations
from puzzlehall.algeble.game import View, title_for
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.algeble.settings import Settings
from puzzlehall.i18n import Text, gettext_lazy, ngettext
from puzzlehall.i18n import gettext as _

AnyView = View | EquationView


class Term(NamedTuple):
    label: Text
    explanation: Text


MARKS = {
    RIGHT: gettext_lazy("right place"),
    ELSEWHERE: gettext_lazy("elsewhere in the secret"),
    ABSENT: gettext_lazy("no more of it"),
    UNTRIED: gettext_lazy("not tried"),
}

MODES = {
    "standard": Term(
        gettext_lazy("Standard"), gettext_lazy("Up to 35 rounds of clues, then a single guess.")
    ),
    "variant": Term(
        gettext_lazy("Variant"), gettext_lazy("Only 5 rounds of clues, but up to 99 guesses.")
    ),
}

JUNIOR = Term(
    gettext_lazy("Junior"), gettext_lazy("Short sums and small numbers. Name the hidden result.")
)
EQUATION = Term(gettext_lazy("Equation"), gettext_lazy("Find the hidden equation in six tries."))
EQUATION_MODES = {
    "classic": gettext_lazy("Six tries."),
    "hard": gettext_lazy("Each try must use your clues."),
    "one-try": gettext_lazy("One clue, and only one answer."),
}
GUIDE = Term(
    gettext_lazy("First game"), gettext_lazy("New here? Learn all three games with a guide.")
)
COMMUTING = Term(
    gettext_lazy("Any order wins"), gettext_lazy("If the secret is 3+5=8, then 5+3=8 wins too.")
)

SETTINGS = {
    "length": Term(
        gettext_lazy("Length"),
        gettext_lazy("The number of characters in the secret and in each entry."),
    ),
    "listed": Term(
        gettext_lazy("Secret from"), gettext_lazy("The generator, or a list of your own equations.")
    ),
    "rounds": Term(gettext_lazy("Rounds"), gettext_lazy("How many clues you may collect.")),
    "guesses": Term(gettext_lazy("Guesses"), gettext_lazy("How many times you may name a result.")),
    "extra_logic": Term(
        gettext_lazy("Extra logic"),
        gettext_lazy("Each target shares at most one digit with the hidden result."),
    ),
    "redundant_secret": Term(
        gettext_lazy("Redundancy in the secret"),
        gettext_lazy("The secret may have idle parts, such as +0 or *1."),
    ),
    "redundant_entries": Term(
        gettext_lazy("Redundancy in entries"),
        gettext_lazy("You may pad your entries with parts such as +0 or *1."),
    ),
    "analysis": Term(
        gettext_lazy("Clue analysis"),
        gettext_lazy("Shows the places and characters that you know."),
    ),
    "repeated_guesses": Term(
        gettext_lazy("Repeated guesses"),
        gettext_lazy("A repeat counts as a guess, where otherwise it is refused."),
    ),
}

GOAL = gettext_lazy(
    "The machine hides an expression whose result is a whole number from {low} to {high}. Name "
    "that result to win. Each round gives you a target: type any expression that equals it, and "
    "its marks show how it compares with the secret."
)
EQUATION_GOAL = gettext_lazy(
    "The machine hides a true equation. Type any true equation of the same length, and its marks "
    "show how it compares with the secret."
)
EQUATION_RULES = gettext_lazy(
    "Use digits, + - * / and one =. * and / come before + and -. A try that is refused costs "
    "nothing. The secret has one whole number, 0 or more, after its =, and no 0 by itself "
    "before it."
)
ARITHMETIC = gettext_lazy(
    "Use digits and + - * /, with no brackets, signs or leading zeros. * and / come first, then "
    "left to right. Fractions and negative values are fine on the way: 1+7/3*51 is 120. Unless a "
    "custom game allows them, redundant parts are refused: 0+ 0* 0/ +0 -0 *0 1* 1/ *1 /1."
)
EXAMPLE_SECRET = "22*31-75"
EXAMPLE = Clue(268, "7+299-38", marks_for(EXAMPLE_SECRET, "7+299-38"))
REPEATS_EXAMPLE = Clue(212, "232-10*2", marks_for(EXAMPLE_SECRET, "232-10*2"))
REPEATS_EXPLAINED = gettext_lazy(
    "The secret has two 2s, and this entry has three. Every O is given first, so the opening 2 "
    "uses up one. The other goes to the next 2 from the left, as a #. None is left for the last 2, "
    "which gets an X: that says “no more 2s”, not “no 2s”."
)


class Example(NamedTuple):
    """A secret with its result, and a clue to it."""

    secret: str
    result: int | None
    clue: Clue | Try


def example_for(settings: Settings | EquationSettings) -> Example:
    if isinstance(settings, EquationSettings):
        return Example("9+8=17", None, Try("7+5=12", marks_for("9+8=17", "7+5=12")))
    if isinstance(settings, JuniorSettings):
        return Example("25+13", 38, Clue(61, "21+40", marks_for("25+13", "21+40")))
    return Example(EXAMPLE_SECRET, 607, EXAMPLE)


def goal_of(settings: Settings | EquationSettings) -> str:
    if isinstance(settings, EquationSettings):
        return str(EQUATION_GOAL)
    return GOAL.format(low=settings.results[0], high=settings.results[-1])


def arithmetic_of(settings: Settings | EquationSettings) -> str:
    return str(EQUATION_RULES if isinstance(settings, EquationSettings) else ARITHMETIC)


def opening_advice(settings: Settings | EquationSettings) -> str:
    if isinstance(settings, Settings):
        advice = _(
            "Find the secret's result. For a clue, type {length} characters that equal the target."
        )
    elif settings.mode == "one-try":
        advice = _("Only one equation fits this clue, and you have one try. Which is it?")
    else:
        advice = _("Find the secret equation. For a clue, fill the {length} boxes with a true one.")
    return advice.format(length=settings.length)


def guess_advice(settings: Settings) -> str:
    advice = _("Name the secret's result, from {low} to {high}. A miss gets no hint.")
    return advice.format(low=settings.results[0], high=settings.results[-1])


def title_of(settings: Settings | EquationSettings) -> str:
    if isinstance(settings, JuniorSettings | EquationSettings):
        return settings.title
    return title_for(settings.mode, settings.length)


def rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count)


def guesses(count: int) -> str:
    return ngettext("{count} guess", "{count} guesses", count).format(count=count)


def tries(count: int) -> str:
    return ngettext("{count} try", "{count} tries", count).format(count=count)


def progress_of(view: AnyView) -> str:
    """Where a game stands, in a few words and without spoiling it."""
    if isinstance(view, EquationView):
        return {
            "tries": _("Try {number} of {of}"),
            # Translators: {tries}, {rounds} and {guesses} are counted nouns, such as "3 tries".
            "won": _("Won in {tries}"),
            "lost": _("Lost after {tries}"),
            "surrendered": _("Surrendered after {tries}"),
        }[view.phase].format(number=view.tries + 1, of=view.settings.tries, tries=tries(view.tries))
    sentences = {
        "clues": _("Round {round} of {of}"),
        "guesses": ngettext(
            "Guessing, with {left} guess left",
            "Guessing, with {left} guesses left",
            view.guesses_left,
        ),
        "won": _("Won with {rounds} and {guesses}"),
        "lost": _("Lost after {rounds} and {guesses}"),
        "surrendered": _("Surrendered after {rounds}"),
    }
    return sentences[view.phase].format(
        round=len(view.clues) + 1,
        of=view.settings.rounds,
        left=view.guesses_left,
        rounds=rounds(len(view.clues)),
        guesses=guesses(len(view.guesses)),
    )


def game_of(settings: Settings | EquationSettings) -> str:
    """Returns the name of the game that has these settings, as a heading shows it."""
    if isinstance(settings, JuniorSettings):
        return f"Algeble {JUNIOR.label}"
    return "Algeble" if isinstance(settings, Settings) else f"Algeble {EQUATION.label}"


def summary_of(equations: Equations, length: int) -> str:
    """What a list of equations means for a game of this length."""
    count = sum(len(secret) == length for secret in equations.accepted)
    if not count:
        sentence = _("The list has no secret of length {length}, so the generator makes one.")
    else:
        sentence = ngettext(
            "The secret is the list's only one of length {length}.",
            "The secret is one of the list's {count} of length {length}.",
            count,
        )
    return sentence.format(count=count, length=length)
