"""A machine's graph, and the forms that are worked out from it when a question needs them."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, reduce
from math import inf
from operator import or_

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.graph import State, states_from
from puzzlehall.strings.language import Language
from puzzlehall.strings.limits import Meter, StringsError, budget, matches_nothing
from puzzlehall.strings.odds import Odds
from puzzlehall.strings.regex.irregular import Checker
from puzzlehall.strings.sampling import uniform
from puzzlehall.strings.sampling.steps import Steps
from puzzlehall.strings.steering import distance, steered


class Automaton:
    """The strings that the graph from `start` makes within `max_length`, if `checker` agrees."""

    # If it comes from patterns, this makes it again as `widened` describes.
    remake: Callable[[Chars, bool], "Automaton"] | None = None

    def __init__(
        self, start: State, max_length: int | None = None, checker: Checker | None = None
    ) -> None:
        self.start, self.max_length, self.checker = start, max_length, checker
        self.room = inf if max_length is None else max_length
        shortest = 0 if start.clear and max_length is None else distance(start)
        self.is_empty = shortest == inf or shortest > self.room

    def __contains__(self, text: str) -> bool:
        return self.checker.accepts(text) if self.checker else text in self.language

    def widened(self, more: Chars, *, always: bool = False) -> "Automaton":
        """Returns the automaton of the same patterns, with more characters in their alphabets.

        An alphabet that the caller chose stays as it is, unless `always` is true.
        """
        return self.remake(more, always) if self.remake else self

    @cached_property
    def alphabet(self) -> Chars:
        """The characters that it may write. A huge graph is searched only near its start."""
        outputs: set[str | Chars] = set()
        with suppress(StringsError), budget(states=50_000, seconds=inf):
            for state in states_from(self.start, Meter("")):
                outputs.update(arc.output for arc in state.arcs)
        texts = chars_in("".join(each for each in outputs if isinstance(each, str)))
        return reduce(or_, (each for each in outputs if isinstance(each, Chars)), texts)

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
