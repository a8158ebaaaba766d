"""The ways to match a pattern, as a nondeterministic automaton that is built on demand.

A thread here is not an operating-system thread. It is what remains to be matched, together with the
texts captured so far. Each thread holds its own repeat counts, so {1,65535} costs nothing until a
walk goes that far.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import count
from math import inf
from typing import NamedTuple

from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.combining import keenness
from puzzlehall.strings.graph import Branch
from puzzlehall.strings.regex import tree
from puzzlehall.strings.regex.tree import Node
from puzzlehall.strings.steering import Leaving

# Each pair is a group's number and its text. The number is negated while the group is open.
Captures = frozenset[tuple[int, str]]
NO_CAPTURES: Captures = frozenset()

_CLOSING = -1  # This value of `done` means that the node's body has been matched.
_PADDING_ODDS = 2  # These are lower than a repeat's, so that the match stands out.


class Rest:
    """A stack of nodes still to match, with `node` on top and `then` below it.

    `done` is the number of turns that a repeat has had so far, or _CLOSING.
    """

    __slots__ = ("atomic", "done", "least", "node", "plain", "reads", "then")

    def __init__(self, node: Node, done: int, then: "Rest | None") -> None:
        self.node, self.done, self.then = node, done, then
        self.least: float = node.least
        self.plain, self.reads = node.plain, node.reads
        # If true, this is within an atomic group.
        self.atomic: bool = then is not None and then.atomic
        if done == _CLOSING:
            self.least, self.reads = 0, frozenset()
            self.atomic |= isinstance(node, tree.Atomic)
        elif isinstance(node, tree.Repeat):
            self.least = max(0, node.fewest - done) * node.body.least if node.least else 0
        if then:
            self.least += then.least
            self.plain &= then.plain
            self.reads = self.reads | then.reads if self.reads else then.reads


class Guard(NamedTuple):
    """A test that a thread matches from here on, or that a lookbehind's body has just matched.

    If `positive` is false, the test is that it does not.
    """

    subject: "Thread | tree.Look"
    positive: bool


class Move(NamedTuple):
    """A step from one thread to another that takes no character, allowed if its guards pass."""

    target: "Thread"
    weight: int = 1
    guards: tuple[Guard, ...] = ()
    tag: object = None


class Thread:
    def __init__(self, threads: "Threads", rest: Rest | None, captures: Captures) -> None:
        self._threads, self.rest, self.captures = threads, rest, captures
        self.serial = next(threads.serials)
        self.least = rest.least if rest else 0
        self.plain = rest.plain if rest else True
        self.chars = rest.node.chars if rest and isinstance(rest.node, tree.Letter) else None

    @cached_property
    def moves(self) -> list[Move]:
        """The steps that take no character. The thread must not be finished or need a character."""
        return self._threads.moves_of(self)

    @cached_property
    def letters(self) -> list[tuple[Chars, "Thread"]]:
        return list(self._threads.letters_of(self))


class Threads:
    """Makes the threads of one pattern, reusing the same object for equal ones."""

    def __init__(self, root: Node, alphabet: Chars) -> None:
        self.serials = count()
        self._alphabet = alphabet
        self._copied = {each.number for each in root.descendants() if type(each) is tree.Reference}
        self._rests: dict[tuple[Node, int, Rest | None], Rest] = {}
        self._threads: dict[tuple[Rest | None, Captures], Thread] = {}
        self._copy = lru_cache(None)(self._new_copy)
        self._shared_letter = lru_cache(None)(tree.letter)

    def starting(self, node: Node, captures: Captures = NO_CAPTURES) -> Thread:
        return self._thread(self._push(node, None), captures)

    def letters_of(self, thread: Thread) -> Iterator[tuple[Chars, Thread]]:
        assert thread.rest
        assert thread.chars
        recording = {(n, text) for n, text in thread.captures if -n in self._copied}
        if not recording:
            yield thread.chars, self._thread(thread.rest.then, thread.captures)
            return
        for char in thread.chars:
            longer = {(number, text + char) for number, text in recording}
            yield (
                chars_in(char),
                self._thread(thread.rest.then, thread.captures - recording | longer),
            )

    def moves_of(self, thread: Thread) -> list[Move]:
        assert thread.rest
        rest, captures = thread.rest, thread.captures
        node, then = rest.node, rest.then
        held = dict(captures)

        def into(part: Node, after: Rest | None = then) -> Thread:
            return self._thread(self._push(part, after), captures)

        match node:
            case tree.Conditional():
                return [Move(into(node.parts[node.number not in held]))]
            case tree.Choice():
                moves = [
                    Move(into(part), tag=Branch(node, way)) for way, part in enumerate(node.parts)
                ]
                return self._in_order(moves, rest)
            case tree.Repeat():
                # Past its minimum, an endless repeat is the same however many turns it has had.
                done = rest.done + (node.most < inf or rest.done < node.fewest)
                after = self._rest(node, done, then) if done < node.most else then
                again = self._thread(self._push(node.body, after), _without(captures, node.forgets))
                if rest.done < node.fewest:
                    return [Move(again)]
                weight = keenness(node.most - rest.done, nests=node.nests)
                if isinstance(node, tree.Padding):
                    weight = _PADDING_ODDS
                moves = [
                    Move(again, weight, tag=Branch(node, done == node.most)),
                    Move(into(tree.EMPTY), tag=Leaving((node, then))),
                ]
                return self._in_order(moves[::-1] if node.lazy else moves, rest)
            case tree.Look():
                subject = node if node.behind else self.starting(node.body, captures)
                return [Move(into(tree.EMPTY), guards=(Guard(subject, node.positive),))]
            case tree.Group() if rest.done == _CLOSING:
                held[node.number] = held.pop(-node.number)
                return [Move(self._thread(then, frozenset(held.items())))]
            case tree.Group() if then and node.number in then.reads:
                captures |= {(-node.number, "")}
                return [Move(into(node.body, self._rest(node, _CLOSING, then)))]
            case tree.Reference() if node.number in held:
                return [Move(into(self._copy(held[node.number], node.alike, node.optional)))]
            case tree.Reference():
                return [Move(into(tree.EMPTY))] if node.optional else []
            case tree.Atomic() if rest.done != _CLOSING:
                return [Move(into(node.body, self._rest(node, _CLOSING, then)))]
            case tree.Mark():
                return [Move(into(tree.EMPTY), tag=node.tag)]
            case tree.Group():  # Nothing later refers to this group, so its text is not kept.
                return [Move(into(node.body))]
        return [Move(into(tree.EMPTY))]  # This is the end of an atomic group.

    def _in_order(self, moves: list[Move], rest: Rest) -> list[Move]:
        """Within an atomic group, allows each move only if no earlier one can finish the group.

        Outside such a group, the moves are returned unchanged.
        """
        if not rest.atomic:
            return moves
        earlier: tuple[Guard, ...] = ()
        guarded = []
        for move in moves:
            guarded.append(move._replace(guards=earlier))
            earlier += (Guard(self._up_to(move.target, rest), False),)
        return guarded

    def _up_to(self, thread: Thread, within: Rest) -> Thread:
        """Returns the thread cut off at the end of the atomic group that `within` is in."""
        end = within.then
        while end and not (end.done == _CLOSING and isinstance(end.node, tree.Atomic)):
            end = end.then
        frames, rest = [], thread.rest
        while rest and rest is not end:
            frames.append(rest)
            rest = rest.then
        rest = None
        for frame in reversed(frames):
            rest = self._rest(frame.node, frame.done, rest)
        return self._thread(rest, thread.captures)

    def _push(self, node: Node, then: Rest | None) -> Rest | None:
        if isinstance(node, tree.Sequence):
            for part in reversed(node.parts):
                then = self._push(part, then)
            return then
        return self._rest(node, 0, then)

    def _rest(self, node: Node, done: int, then: Rest | None) -> Rest:
        key = node, done, then
        return self._rests.get(key) or self._rests.setdefault(key, Rest(*key))

    def _thread(self, rest: Rest | None, captures: Captures) -> Thread:
        if captures:
            reads = rest.reads if rest else ()
            captures = frozenset(each for each in captures if each[0] < 0 or each[0] in reads)
        key = rest, captures
        return self._threads.get(key) or self._threads.setdefault(key, Thread(self, *key))

    def _new_copy(self, text: str, alike: Callable[[str], Chars] | None, shared: bool) -> Node:
        """Returns the node that a backreference stands for once its group has captured `text`.

        If `shared`, copies that end alike share their last states. Python's do not, because more
        of its patterns would then be exact, and their seeds would give other strings.
        """
        sets = (alike(char) & self._alphabet if alike else chars_in(char) for char in text)
        return tree.sequence(map(self._shared_letter if shared else tree.letter, sets))


def _without(captures: Captures, groups: frozenset[int]) -> Captures:
    return frozenset(each for each in captures if each[0] not in groups) if groups else captures
