"""Checks what a player tries: that it is true, that it uses the clues, and whether it commutes."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from puzzlehall.algeble.clues import ABSENT, RIGHT, Try
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import check, check_characters, check_length, plain
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import ngettext

_NUMBER = re.compile("-?(?:0|[1-9][0-9]*)")
_MISPLACED = re.compile(r"(?:^|=)[+*/]|[+*/-](?:[+*/=-]|$)")
_TERM = re.compile(r"([+-]?)([^+-]+)")
_FACTOR = re.compile(r"[*/][0-9]+")


def check_equation(typed: str, length: int) -> str:
    """Returns a true equation in plain characters, or raises an AlgebleError that says why not."""
    text = plain(typed)
    check_characters(text.replace("=", ""))
    check_length(text, length)
    left, _equals, right = text.partition("=")
    if not left or not right or "=" in right:
        raise AlgebleError("equals", _("It needs one =, with something on each side."))
    if _MISPLACED.search(text):
        raise AlgebleError("operator", _("An operator needs a number on each side."))
    if (value := _value_of(left)) != (other := _value_of(right)):
        message = _("That is not true: the left side is {value}, and the right is {other}.")
        raise AlgebleError("value", message.format(value=value, other=other))
    return text


def check_uses(entry: str, clues: Sequence[Try]) -> None:
    """Applies hard mode: each O must stay in its place, and each # must be used."""
    for earlier, marks in clues:
        for place, (char, mark) in enumerate(zip(earlier, marks, strict=True)):
            if mark == RIGHT and entry[place] != char:
                message = _("Hard mode: place {place} must be {char}.")
                raise AlgebleError("hard", message.format(place=place + 1, char=char))
        found = Counter(char for char, mark in zip(earlier, marks, strict=True) if mark != ABSENT)
        for char in found - Counter(entry):
            message = ngettext(
                "Hard mode: you must use {char}.",
                "Hard mode: you must use {char} {count} times.",
                found[char],
            )
            raise AlgebleError("hard", message.format(char=char, count=found[char]))


def commutes(entry: str, secret: str) -> bool:
    """Returns whether two equations differ at most in the order of their terms and factors."""
    return _unordered(entry) == _unordered(secret)


def _unordered(equation: str) -> tuple[list[tuple[bool, list[str]]], str]:
    left, _equals, right = equation.partition("=")
    terms = (
        (sign == "-", sorted(_FACTOR.findall(f"*{term}"))) for sign, term in _TERM.findall(left)
    )
    return sorted(terms), right


def _value_of(side: str) -> Fraction:
    if _NUMBER.fullmatch(side):
        return Fraction(side)
    return check(f"0{side}" if side[0] == "-" else side, allow_redundancy=True).value
