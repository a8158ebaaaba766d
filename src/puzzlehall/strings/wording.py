"""Formats very large and very small numbers so that they are easy to read."""

from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction
from math import floor, inf, log10

from puzzlehall import i18n
from puzzlehall.i18n import gettext as _


def figure(number: int | float | Fraction) -> str:
    """Writes a number in full if it is below 10¹², and otherwise with a power of ten."""
    if number == inf:
        return _("endless")
    exact = Fraction(number)
    if exact < 10**12:
        places = len(f"{float(exact):.2f}".rstrip("0").partition(".")[2]) if exact < 100 else 0
        return i18n.number(float(exact), f",.{places}f")
    power = log10(exact.numerator) - log10(exact.denominator) + 1e-12
    raised = str(floor(power)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{i18n.number(floor(10 ** (power % 1) * 100) / 100, '.2f')} × 10{raised}"


def one_in(chance: Fraction) -> str:
    return _("1 in {number}").format(number=figure(1 / chance)) if chance else _("never")


def decimal(chance: Fraction) -> str:
    """Writes a chance to six significant figures, however small it is."""
    context = Context(prec=6, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return f"{context.divide(chance.numerator, chance.denominator):g}"
