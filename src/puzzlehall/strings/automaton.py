"""A machine's graph, and the forms that are worked out from it when a question needs them."""

from collections.abc import Callable
from functools import cached_property
from math import inf

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars
from puzzlehall.strings.graph import State
from puzzlehall.strings.language import Language
from puzzlehall.strings.limits import StringsError, matches_nothing
from puzzlehall.strings.odds import Odds
from puzzlehall.strings.regex.irregular import Checker
from puzzlehall.strings.sampling import uniform
from puzzlehall.strings.sampling.steps import Steps
from puzzlehall.strings.steering import distance, steered


class Automaton:
    """The strings that the graph from `start` makes within `max_length`, if `checker` agrees."""

    # For a pattern, this compiles it again with more characters in its alphabet.
    widened: Callable[[Chars], "Automaton"] | None = None

    def __init__(
        self, start: State, max_length: int | None = None, checker: Checker | None = None
    ) -> None:
        self.start, self.max_length, self.checker = start, max_length, checker
        self.room = inf if max_length is None else max_length
        shortest = 0 if start.clear and max_length is None else distance(start)
        self.is_empty = shortest == inf or shortest > self.room

    def __contains__(self, text: str) -> bool:
        return self.checker.accepts(text) if self.checker else text in self.language

    @cached_property
    def walkable(self) -> State:
        """The graph without dead ends. If there is a checker, it makes other strings too."""
        if self.is_empty:
            raise matches_nothing()
        return steered(self.start, self.max_length)

    @property
    def graph(self) -> State:
        """The graph without dead ends, which makes exactly the strings."""
        self.require_exact()
        return self.walkable

    @cached_property
    def uniform_graph(self) -> State:
        """The graph on which all the strings are equally likely."""
        self.require_finite()
        return uniform.graph_of(self.language.start)

    @cached_property
    def language(self) -> Language:
        self.require_exact()
        return Language(self.start, self.max_length)

    @cached_property
    def odds(self) -> Odds:
        return Odds(self.graph)

    @cached_property
    def steps(self) -> Steps:
        return Steps(self.graph)

    @cached_property
    def uniform_steps(self) -> Steps | None:
        """The steps of `uniform_graph`, or None if the strings are so long that it is slow."""
        self.require_finite()
        return Steps(self.uniform_graph) if self.language.longest <= uniform.LONGEST else None

    def require_finite(self) -> None:
        if self.is_empty:
            raise matches_nothing()
        if self.language.longest == inf:
            message = _(
                "There are endless strings, so it takes a maximum length to sample them uniformly."
            )
            raise StringsError("infinite", message)

    def require_exact(self) -> None:
        if self.checker:
            message = _(
                "That cannot be exact: the pattern is not regular, or too large to expand, so its "
                "strings can only be sampled and checked."
            )
            raise StringsError("inexact", message)
