"""A pattern as a tree of nodes, with its flags applied and its anchors written as lookarounds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from math import inf

from puzzlehall.strings.chars import Chars


@dataclass(eq=False)
class Node:
    parts: tuple["Node", ...] = field(default=(), kw_only=True)
    least: float = field(init=False)  # A match has at least this many characters.
    plain: bool = field(init=False)  # If true, nothing in it can fail, so `least` is exact.
    reads: frozenset[int] = field(init=False)  # These are the groups that it refers to.

    def __post_init__(self) -> None:
        self.least = sum(part.least for part in self.parts)
        self.plain = all(part.plain for part in self.parts)
        self.reads = frozenset().union(*(part.reads for part in self.parts))

    @property
    def body(self) -> "Node":
        return self.parts[0]

    def descendants(self) -> Iterator["Node"]:
        """Yields this node and every node within it."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.parts


class Sequence(Node):
    pass


@dataclass(eq=False)
class Letter(Node):
    chars: Chars

    def __post_init__(self) -> None:
        self.least, self.plain, self.reads = 1, True, frozenset()


class Choice(Node):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.least = min((part.least for part in self.parts), default=inf)
        self.plain &= bool(self.parts)


@dataclass(eq=False)
class Repeat(Node):
    fewest: int
    most: float
    lazy: bool
    forgets: frozenset[int] = frozenset()  # Each turn starts with these groups unset.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.least = self.fewest and self.fewest * self.body.least
        self.nests = any(
            isinstance(node, Repeat) and node.most - node.fewest > 1
            for node in self.body.descendants()
        )


class Padding(Repeat):
    """The text on one side of the match that a search finds."""


@dataclass(eq=False)
class Look(Node):
    behind: bool
    positive: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        self.least, self.plain = 0, False


class Atomic(Node):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.plain = False


@dataclass(eq=False)
class Group(Node):
    number: int


@dataclass(eq=False)
class Reference(Node):
    number: int
    alike: Callable[[str], Chars] | None  # If case is ignored, this gives a character's cases.
    width: tuple[int, float]  # These are the group's least and greatest lengths.
    optional: bool = False  # If true, an unset group stands for the empty string.

    def __post_init__(self) -> None:
        self.least, self.plain, self.reads = self.width[0], False, frozenset([self.number])


@dataclass(eq=False)
class Conditional(Choice):
    """Matches its first part if group `number` has matched, and otherwise its second."""

    number: int

    def __post_init__(self) -> None:
        super().__post_init__()
        self.plain, self.reads = False, self.reads | {self.number}


@dataclass(eq=False)
class Mark(Node):
    """Matches the empty string, and puts its tag on the resulting arc."""

    tag: object


EMPTY, NOTHING = Sequence(), Choice()


def letter(chars: Chars) -> Node:
    return Letter(chars) if chars else NOTHING


def sequence(parts: Iterable[Node]) -> Node:
    kept = tuple(part for part in parts if part is not EMPTY)
    if NOTHING in kept:
        return NOTHING
    return Sequence(parts=kept) if len(kept) > 1 else (*kept, EMPTY)[0]


def choice(parts: Iterable[Node]) -> Node:
    kept = tuple(part for part in parts if part is not NOTHING)
    return Choice(parts=kept) if len(kept) > 1 else (*kept, NOTHING)[0]


def repeat(
    body: Node, fewest: int, most: float, lazy: bool = False, forgets: frozenset[int] = frozenset()
) -> Node:
    if body is EMPTY or not most:
        return EMPTY
    if body is NOTHING:
        return NOTHING if fewest else EMPTY
    return Repeat(fewest, most, lazy, forgets, parts=(body,))


def look(body: Node, *, behind: bool = False, positive: bool = True) -> Node:
    if body is EMPTY or body is NOTHING:
        return EMPTY if (body is EMPTY) == positive else NOTHING
    return Look(behind, positive, parts=(body,))


def boundary(word: Node, *, differ: bool) -> Node:
    """Returns \\b if the two sides must `differ` in being a `word` character, and else \\B."""
    return choice(
        sequence([look(word, behind=True, positive=side), look(word, positive=side != differ)])
        for side in (True, False)
    )
