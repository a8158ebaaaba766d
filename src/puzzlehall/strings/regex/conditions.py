"""Conditions on the rest of a string, which combine "this thread matches" by and, or and not.

They are binary decision diagrams, so equal conditions are the same object. That keeps the number of
states finite however deeply lookarounds are nested.
"""

from collections.abc import Callable
from math import inf

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.regex.threads import Thread


class Condition:
    """The condition "`yes` if `thread` matches, otherwise `no`". TRUE and FALSE have no thread."""

    __slots__ = ("least", "no", "order", "thread", "when_empty", "yes")

    def __init__(self, thread: Thread, yes: "Condition", no: "Condition") -> None:
        self.thread: Thread | None = thread
        self.yes, self.no = yes, no
        self.order: float = -thread.serial
        # No text shorter than this can satisfy the condition.
        self.least: float = min(no.least, max(thread.least, yes.least))
        # This says whether the empty string satisfies it, provided that each of its threads needs a
        # character next.
        self.when_empty: bool = no.when_empty


def _constant(truth: bool) -> Condition:
    constant = Condition.__new__(Condition)
    constant.thread, constant.order = None, inf
    constant.yes = constant.no = constant
    constant.least, constant.when_empty = 0 if truth else inf, truth
    return constant


TRUE, FALSE = _constant(True), _constant(False)


class Conditions:
    """Makes and combines conditions, reusing the same object for equal ones."""

    def __init__(self) -> None:
        self._made: dict[tuple[Thread, Condition, Condition], Condition] = {}
        self._picked: dict[tuple[Condition, Condition, Condition], Condition] = {}
        self.renew()

    def renew(self) -> None:
        """Starts a new budget. One is needed because a diagram can take exponential time."""
        self._meter = Meter(_("Compiling a lookaround"))

    def matches(self, thread: Thread) -> Condition:
        return self._node(thread, TRUE, FALSE)

    def both(self, one: Condition, other: Condition) -> Condition:
        return self.pick(one, other, FALSE)

    def either(self, one: Condition, other: Condition) -> Condition:
        return self.pick(one, TRUE, other)

    def pick(self, test: Condition, yes: Condition, no: Condition) -> Condition:
        """Returns the condition "`yes` if `test` holds, otherwise `no`"."""
        if test is TRUE or yes is no:
            return yes
        if test is FALSE:
            return no
        key = test, yes, no
        if key not in self._picked:
            self._meter.spend()
            top = min(key, key=lambda each: each.order).thread
            assert top
            self._picked[key] = self._node(
                top,
                self.pick(*[each.yes if each.thread is top else each for each in key]),
                self.pick(*[each.no if each.thread is top else each for each in key]),
            )
        return self._picked[key]

    def rewritten(self, condition: Condition, meaning: Callable[[Thread], Condition]) -> Condition:
        """Returns the condition with each thread replaced by the condition `meaning(thread)`."""
        done = {TRUE: TRUE, FALSE: FALSE}

        def rewrite(part: Condition) -> Condition:
            if part not in done:
                assert part.thread
                test = meaning(part.thread)
                if test is TRUE or test is FALSE:
                    done[part] = rewrite(part.yes if test is TRUE else part.no)
                else:
                    done[part] = self.pick(test, rewrite(part.yes), rewrite(part.no))
            return done[part]

        return rewrite(condition)

    def _node(self, thread: Thread, yes: Condition, no: Condition) -> Condition:
        if yes is no:
            return yes
        key = thread, yes, no
        return self._made.get(key) or self._made.setdefault(key, Condition(*key))


def threads_in(condition: Condition) -> set[Thread]:
    parts, seen = [condition], {condition}
    for part in parts:
        fresh = {part.yes, part.no} - seen
        seen |= fresh
        parts += fresh
    return {part.thread for part in parts if part.thread}
