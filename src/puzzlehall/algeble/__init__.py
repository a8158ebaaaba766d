"""Algeble: deduce the result of a hidden expression.

>>> check("1 + 7 ÷ 3 × 51")
Expression(text='1+7/3*51', value=Fraction(120, 1))
>>> clue("22*31-75", "7+299-38")
'#X#XXO#X'
>>> solve(8, [("7+299-38", "#X#XXO#X")]).expressions
23813
"""

from puzzlehall.algeble.clues import clue
from puzzlehall.algeble.equations import read_equations
from puzzlehall.algeble.errors import AlgebleError, Contradiction
from puzzlehall.algeble.expressions import check
from puzzlehall.algeble.puzzles import generate
from puzzlehall.algeble.solving import solve

__all__ = [
    "AlgebleError",
    "Contradiction",
    "check",
    "clue",
    "generate",
    "read_equations",
    "solve",
]
