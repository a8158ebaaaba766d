"""Compiles lookarounds, anchors and atomic groups into the graph itself.

Each state combines three things. The main thread makes the walk's choices. The condition says what
the lookaheads passed so far still require. The history says how far each lookbehind's body has
matched, from every position at which it could have started.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial, reduce

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, partition
from puzzlehall.strings.graph import END, Arc, State
from puzzlehall.strings.limits import Meter, too_deep
from puzzlehall.strings.regex import tree
from puzzlehall.strings.regex.conditions import FALSE, TRUE, Condition, Conditions, threads_in
from puzzlehall.strings.regex.threads import Guard, Thread, Threads

# Each item is a lookbehind, a thread of its body, and what lookaheads in that body require.
History = frozenset[tuple[tree.Look, Thread, Condition]]
Reached = dict[Thread, Condition]

_NO_HISTORY: History = frozenset()


def graph_of(root: tree.Node, alphabet: Chars) -> State:
    try:
        return _Product(root, alphabet).start
    except RecursionError:
        raise too_deep() from None


class _Product:
    """Makes the graph's states on demand, one for each thread, condition and history."""

    def __init__(self, root: tree.Node, alphabet: Chars) -> None:
        self._threads, self._logic = Threads(root, alphabet), Conditions()
        self._behinds = {
            each for each in root.descendants() if type(each) is tree.Look and each.behind
        }
        self._states: dict[tuple[Thread, Condition, History], State] = {}
        self._ahead = lru_cache(None)(self._ahead_of)
        self._behind = lru_cache(None)(self._behind_of)
        self._steps = lru_cache(None)(self._steps_of)
        self.start = self._state(self._threads.starting(root), TRUE, _NO_HISTORY)

    def _state(self, thread: Thread, condition: Condition, history: History) -> State:
        while thread.rest and not thread.chars and len(thread.moves) == 1:
            [move] = thread.moves
            if move.tag:
                break
            thread, condition = move.target, self._guarded(condition, move.guards, history)
            if condition is FALSE:
                break
        if not thread.rest and condition.when_empty:
            return END
        if not thread.rest or condition is FALSE:
            return State(tuple, least=FALSE.least, exact=True)
        clear = thread.plain and condition is TRUE
        key = thread, condition, _NO_HISTORY if clear else history
        if key not in self._states:
            least = max(thread.least, condition.least)
            exact = clear or least == FALSE.least
            state = State(partial(self._arcs, *key), least=least, exact=exact, clear=clear)
            self._states.setdefault(key, state)
        return self._states[key]

    def _arcs(self, thread: Thread, condition: Condition, history: History) -> Iterator[Arc]:
        if not thread.plain or condition is not TRUE:
            self._logic.renew()
        if not thread.chars:
            for move in thread.moves:
                guarded = self._guarded(condition, move.guards, history)
                yield Arc(move.weight, "", self._state(move.target, guarded, history), move.tag)
            return
        for chars, target in thread.letters:
            if condition is TRUE and (thread.plain or not self._behinds):
                yield Arc(chars.size, chars, self._state(target, TRUE, history))
                continue
            leads: dict[State, list[Chars]] = defaultdict(list)
            for piece, demand, later in self._steps(chars, condition, history):
                leads[self._state(target, demand, later)].append(piece)
            for state, pieces in leads.items():
                merged = reduce(Chars.__or__, pieces)
                yield Arc(merged.size, merged, state)

    def _steps_of(
        self, chars: Chars, condition: Condition, history: History
    ) -> list[tuple[Chars, Condition, History]]:
        """Splits the characters into sets, by the condition and the history that follow each."""
        running = [
            (look, thread, demand)
            for look in self._behinds
            for thread, demand in self._behind(look, history).items()
            if thread.chars
        ]
        watching = threads_in(condition) | {thread for _look, thread, _demand in running}
        watching = watching.union(*(threads_in(demand) for _look, _thread, demand in running))
        letters: list[tuple[Chars, tuple[Thread, Thread] | None]] = [(chars, None)]
        letters += [(each, (thread, to)) for thread in watching for each, to in thread.letters]
        steps = []
        for piece, takers in partition(letters):
            if None in takers:
                moved = dict(filter(None, takers))
                later = frozenset(
                    (look, moved[thread], self._advanced(demand, moved))
                    for look, thread, demand in running
                    if thread in moved
                )
                steps.append((piece, self._opened(self._advanced(condition, moved), later), later))
        return steps

    def _advanced(self, condition: Condition, moved: dict[Thread, Thread]) -> Condition:
        """Returns the condition after a character that advances the `moved` threads.

        All other threads fail on that character.
        """
        return self._logic.rewritten(
            condition,
            lambda thread: self._logic.matches(moved[thread]) if thread in moved else FALSE,
        )

    def _opened(self, condition: Condition, history: History) -> Condition:
        """Returns an equivalent condition in which each thread needs a character next."""
        return self._logic.rewritten(condition, lambda thread: self._ahead(thread, history))

    def _ahead_of(self, start: Thread, history: History) -> Condition:
        """Returns the condition that `start` matches from the current position."""
        condition = FALSE
        for thread, demand in self._spread({start: TRUE}, history).items():
            going_on = self._logic.matches(thread) if thread.rest else TRUE
            condition = self._logic.either(self._logic.both(demand, going_on), condition)
        return condition

    def _behind_of(self, look: tree.Look, history: History) -> Reached:
        """Returns the threads of a lookbehind's body that are under way, with their conditions."""
        starts = {self._threads.starting(look.body): TRUE}
        for its_look, thread, demand in history:
            if its_look is look:
                opened = self._opened(demand, history)
                starts[thread] = self._logic.either(starts.get(thread, FALSE), opened)
        return self._spread(starts, history)

    def _spread(self, starts: Reached, history: History) -> Reached:
        """Follows moves from `starts` until each thread is finished or needs a character.

        Returns those threads, each with the condition under which it is reached.
        """
        meter = Meter(_("Compiling a lookaround"))
        reached, waiting = dict(starts), list(starts)
        for thread in waiting:
            meter.spend()
            for move in thread.moves if thread.rest and not thread.chars else ():
                before = reached.get(move.target, FALSE)
                demand = self._guarded(reached[thread], move.guards, history)
                if (demand := self._logic.either(before, demand)) is not before:
                    reached[move.target] = demand
                    waiting.append(move.target)
        return {each: demand for each, demand in reached.items() if each.chars or not each.rest}

    def _guarded(
        self, condition: Condition, guards: Iterable[Guard], history: History
    ) -> Condition:
        """Returns the condition that both `condition` and all the guards hold."""
        for subject, positive in guards:
            if isinstance(subject, Thread):
                test = self._ahead(subject, history)
            else:
                test = self._behind(subject, history).get(self._threads.starting(tree.EMPTY), FALSE)
            condition = self._logic.pick(
                test, *((condition, FALSE) if positive else (FALSE, condition))
            )
        return condition
