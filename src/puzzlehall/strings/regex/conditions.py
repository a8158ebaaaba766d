"""What the rest of a string must satisfy: and, or and not, over "this thread matches it".

These are binary decision diagrams, so equal conditions are one object. That keeps the number of
states finite however lookarounds nest.
"""

from collections.abc import Callable
from math import inf

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.regex.threads import Thread


class Condition:
    """If `thread` matches then `yes`, else `no`. TRUE and FALSE have no thread."""

    __slots__ = ("least", "no", "order", "thread", "when_empty", "yes")

    def __init__(self, thread: Thread, yes: "Condition", no: "Condition") -> None:
        self.thread: Thread | None = thread
        self.yes, self.no = yes, no
        self.order: float = -thread.serial
        self.least: float = min(no.least, max(thread.least, yes.least))  # characters
        # Whether it holds of the empty string, provided that its threads are all at letters.
        self.when_empty: bool = no.when_empty


def _constant(truth: bool) -> Condition:
    constant = Condition.__new__(Condition)
    constant.thread, constant.order = None, inf
    constant.yes = constant.no = constant
    constant.least, constant.when_empty = 0 if truth else inf, truth
    return constant


TRUE, FALSE = _constant(True), _constant(False)


class Conditions:
    def __init__(self) -> None:
        self._made: dict[tuple[Thread, Condition, Condition], Condition] = {}
        self._picked: dict[tuple[Condition, Condition, Condition], Condition] = {}
        self.renew()

    def renew(self) -> None:
        """Starts a new budget. One diagram can take exponentially many steps to make."""
        self._meter = Meter(_("Compiling a lookaround"))

    def matches(self, thread: Thread) -> Condition:
        return self._node(thread, TRUE, FALSE)

    def both(self, one: Condition, other: Condition) -> Condition:
        return self.pick(one, other, FALSE)

    def either(self, one: Condition, other: Condition) -> Condition:
        return self.pick(one, TRUE, other)

    def pick(self, test: Condition, yes: Condition, no: Condition) -> Condition:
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
        """The condition with `meaning` in place of each of its threads."""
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
