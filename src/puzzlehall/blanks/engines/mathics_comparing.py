"""Decides whether a value from Mathics3 is the one that Woxi gave."""

from typing import Any

from mathics.core.atoms import Complex, Real
from mathics.core.expression import Expression

_MACHINE_DIGITS = 11  # Two sound algorithms may differ in the last few digits.


def is_same(own: Any, other: Any) -> bool:
    match own, other:
        case Expression(), Expression():
            ours, theirs = [own.head, *own.elements], [other.head, *other.elements]
            return len(ours) == len(theirs) and all(map(is_same, ours, theirs))
        case Complex(), Complex():
            return is_same(own.real, other.real) and is_same(own.imag, other.imag)
        case Real(), Real() if own.is_machine_precision() == other.is_machine_precision():
            bits = min(own.get_precision(), other.get_precision())
            digits = _MACHINE_DIGITS if own.is_machine_precision() else max(bits * 3 // 10 - 1, 1)
            first, second = own.to_sympy(), other.to_sympy()
            return bool(abs(first - second) * 10 ** int(digits) <= abs(first))
    return bool(own.sameQ(other))
