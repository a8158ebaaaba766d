"""Algeble: deduce the result of a hidden expression.

>>> check("1 + 7 ÷ 3 × 51")
Expression(text='1+7/3*51', value=Fraction(120, 1))
>>> clue("22*31-75", "7+299-38")
'#X#XXO#X'
"""

from puzzlehall.algeble.clues import clue
from puzzlehall.algeble.equations import read_equations
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import check
from puzzlehall.algeble.puzzles import generate

__all__ = ["AlgebleError", "check", "clue", "generate", "read_equations"]
