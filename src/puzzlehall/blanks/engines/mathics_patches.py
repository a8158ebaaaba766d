"""Monkey patches for Mathics3."""

from collections.abc import Iterator
from typing import Any, NoReturn

from mathics.builtin import scoping
from mathics.core.list import ListExpression
from mathics.core.symbols import Symbol
from sympy.parsing import sympy_parser


def patch() -> None:
    # The original passes text to Python's eval, as in Arg["…"].
    sympy_parser.parse_expr = _refuse_text
    scoping.get_scoping_vars = _scoping_variables


def _refuse_text(*_arguments: object, **_options: object) -> NoReturn:
    raise TypeError("a string is not a number")


_immediate_variables = scoping.get_scoping_vars


class _Delayed:
    """A value that stays as it was written, when its scope evaluates it on entry."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def evaluate(self, _evaluation: Any) -> Any:
        return self.value


def _scoping_variables(variables: Any, form: str = "", evaluation: Any = None) -> Iterator[Any]:
    """Lets With, Module and Block take x := value as well as x = value, as in Wolfram's kernel."""
    delayed = {}
    if variables.has_form("List", None):
        plain = []
        for each in variables.elements:
            if each.has_form("SetDelayed", 2) and isinstance(each.elements[0], Symbol):
                each, value = each.elements
                delayed[each.get_name()] = _Delayed(value) if form == "Block" else value
            plain.append(each)
        variables = ListExpression(*plain)
    for name, value in _immediate_variables(variables, form, evaluation):
        yield name, delayed.get(name, value)
