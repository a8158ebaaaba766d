"""Where the hall changes how Mathics3 behaves."""

from collections.abc import Iterator
from typing import Any, NoReturn

from mathics.builtin import scoping
from mathics.core.list import ListExpression
from mathics.core.symbols import Symbol
from sympy.parsing import sympy_parser


def patch() -> None:
    sympy_parser.parse_expr = _refuse_text  # it hands text to Python's eval, as in Arg["…"]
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
    """As in Wolfram's kernel, With, Module and Block take x := value as well as x = value."""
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
