"""Compiles a regular expression to a graph.

`pattern` has it parsed into a `tree`, by `python`, `ecmascript` or `re2`. `threads` works out the
ways to match that tree, and `lookarounds` builds the graph from those. `compiling` runs these
stages.
"""

from puzzlehall.strings.regex.pattern import DIALECTS, Dialect, Pattern

__all__ = ["DIALECTS", "Dialect", "Pattern"]
