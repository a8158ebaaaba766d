"""Reads typed expressions, evaluates them exactly, and checks them as entries or secrets."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt, without_invisibles

DIGITS = "0123456789"
OPERATORS = "+-*/"
CHARACTERS = DIGITS + OPERATORS
LENGTHS = (8, 9, 10)
RESULTS = range(100, 1000)
SECRET_DIGITS = 4  # A number in a secret has at most this many digits.
LONGEST = 4000  # This keeps every value under the 4,300 digits that Python will convert.

_PLAIN = {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "×xXｘＸ·÷−–", "******/--"
)
_STRANGER = re.compile(r"[^0-9+*/-]")
_OPERATOR = re.compile(r"([+*/-])")
_LEADING_ZERO = re.compile(r"(?<![0-9])0[0-9]+")
_MISPLACED = re.compile(r"^[+*/-]|[+*/-]{2}|[+*/-]$")
_REDUNDANT = re.compile(r"(?<![0-9])(?:0[+*/]|1[*/])|(?:[+*-]0|[*/]1)(?![0-9])")
_NUMBER = re.compile(r"[+-]?[0-9]+(?:/[1-9][0-9]*|(?:[.,][0-9]+)?(?:[eE][+-]?[0-9]{1,2})?)")
_LONG_NUMBER = re.compile(rf"[0-9]{{{SECRET_DIGITS + 1},}}")


class Expression(NamedTuple):
    """A well-formed expression in plain characters, and its exact value."""

    text: str
    value: Fraction


def plain(typed: str) -> str:
    """Returns the text without spaces, and with look-alikes such as × changed to plain ones."""
    if len(typed) > LONGEST:
        raise AlgebleError("length", _("That is over {limit:,} characters.").format(limit=LONGEST))
    return "".join(without_invisibles(typed).translate(_PLAIN).split())


def check_characters(text: str) -> None:
    if stranger := _STRANGER.search(text):
        message = _("“{char}” is not a character of the game: use digits and + - * /.")
        raise AlgebleError("character", message.format(char=excerpt(stranger[0])))


def check_length(text: str, length: int) -> None:
    if len(text) != length:
        message = _("Wrong length: it needs {length} characters, and has {count}.")
        raise AlgebleError("length", message.format(length=length, count=len(text)))


def check(typed: str, *, length: int | None = None, allow_redundancy: bool = False) -> Expression:
    """Returns the typed expression and its value, or raises an AlgebleError that says why not."""
    text, _equals, stated = plain(typed).partition("=")
    check_characters(text)
    if length is not None:
        check_length(text, length)
    _check_form(text)
    value = _value_of(text)
    if not allow_redundancy and (redundant := _REDUNDANT.search(text)):
        message = _("“{part}” is redundant, and redundancy is not allowed.")
        raise AlgebleError("redundancy", message.format(part=redundant[0]))
    if stated and number_in(stated) != value:
        raise wrong_value(value, stated)
    return Expression(text, value)


def check_secret(
    typed: str,
    *,
    allow_redundancy: bool = False,
    lengths: Sequence[int] = LENGTHS,
    results: range = RESULTS,
) -> Expression:
    """Does what `check` does, and also checks the length, numbers and result of a secret."""
    secret = check(typed, allow_redundancy=allow_redundancy)
    if len(secret.text) not in lengths:
        message = _("Wrong length: a secret has {low} to {high} characters, and this has {count}.")
        raise AlgebleError(
            "length", message.format(low=lengths[0], high=lengths[-1], count=len(secret.text))
        )
    if number := _LONG_NUMBER.search(secret.text):
        message = _("{number} is too long: a number in a secret has at most 4 digits.")
        raise AlgebleError("long-number", message.format(number=number[0]))
    if secret.value.denominator != 1 or secret.value.numerator not in results:
        message = _("Its result, {value}, is not a whole number from {low} to {high}.")
        raise AlgebleError(
            "result", message.format(value=secret.value, low=results[0], high=results[-1])
        )
    return secret


def check_target(value: object) -> None:
    if value not in RESULTS:
        message = _("A target is a whole number from 100 to 999, which {value} is not.")
        raise AlgebleError("value", message.format(value=value))


def number_in(text: str) -> Fraction | None:
    """Reads a whole number, a fraction or a decimal, and returns None for any other text."""
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def wrong_value(value: Fraction, wanted: object) -> AlgebleError:
    message = _("That equals {value}, not {wanted}.")
    return AlgebleError(
        "value", message.format(value=excerpt(str(value)), wanted=excerpt(str(wanted)))
    )


def _check_form(text: str) -> None:
    if not text:
        raise AlgebleError("length", _("The expression is empty."))
    if zero := _LEADING_ZERO.search(text):
        message = _("{number} has a leading zero.")
        raise AlgebleError("leading-zero", message.format(number=excerpt(zero[0])))
    if misplaced := _MISPLACED.search(text):
        message = _("Misplaced operator at character {place}: it needs a number on each side.")
        raise AlgebleError("operator", message.format(place=misplaced.end()))
    if text.isdigit():
        raise AlgebleError("operator", _("It needs at least one operator: + - * or /."))


def _value_of(text: str) -> Fraction:
    first, *rest = _OPERATOR.split(text)
    # The value so far is (total + term) / divisor, which avoids making a Fraction at each step.
    total, term, divisor = 0, int(first), 1
    for operator, number in zip(rest[::2], map(int, rest[1::2]), strict=True):
        if operator == "*":
            term *= number
        elif operator == "/":
            total, divisor = total * number, divisor * number
        else:
            total, term = total + term, divisor * (number if operator == "+" else -number)
    if divisor == 0:
        raise AlgebleError("division-by-zero", _("That is a division by zero."))
    return Fraction(total + term, divisor)
